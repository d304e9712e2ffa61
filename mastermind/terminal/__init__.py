"""The command line and the two front ends: a line console and a full-screen board.

`model` holds the game and everything that is said about it. `console` and `board` only read input
and draw. `commands` parses the flags and starts one of them, or runs a command that is no game.
"""
