"""The figures in docs/performance.md and docs/algorithms.md: `python -m benchmarks --help`."""
