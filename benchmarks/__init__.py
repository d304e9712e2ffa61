"""The figures in docs/performance.md and docs/strategies.md: `python -m benchmarks --help`."""
