"""`Tree`, building it, its files and checkpoints."""
