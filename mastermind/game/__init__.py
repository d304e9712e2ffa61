"""`Game` and `SelfGame`, with their state history.

The `compat_` modules exist only for programs written for pymastermind, which override methods,
subclass `Code`, or edit a game's lists. Below this package, all that serves them is the `pool`
argument: the guesses of an edited `combinations`.
"""
