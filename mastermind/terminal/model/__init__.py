"""What both front ends share: the game, the coach, the player's files and the messages.

Start at `match` for one game, and at `journal` for saving and grading it.
"""
