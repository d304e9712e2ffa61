"""The command line, the line console and the full-screen board, all on one model of play."""
