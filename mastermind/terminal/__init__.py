"""The command line and the two front ends: a line console and a full-screen board.

`play` holds the game and everything that is said about it. `console` and `screen` only read input
and draw. `cli` parses the flags and starts one of them, or runs a command that is not a game.
"""
