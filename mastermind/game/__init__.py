"""`Game` and `SelfGame`, with their state history.

The `compat_` modules exist only for programs written for pymastermind, which override methods,
subclass `Code`, or edit a game's lists. Nothing below this package knows about such programs.
"""
