"""The line console: the game as printed lines and typed answers. Start at `session`."""
