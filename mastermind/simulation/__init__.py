"""`simulate`, the record of moves, frames, comparisons and reviews."""
