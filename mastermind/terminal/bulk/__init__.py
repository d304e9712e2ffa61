"""The commands for bulk work: `simulate` and `tree`."""
