"""Parsing of everything that users type: codes, responses, clues, and files of them.

The parsers accept the notations in which people commonly write these things. When a text could mean
two things, they raise a `ValueError` that names both instead of choosing.

The text of a clue file becomes clues in these steps:

1. `support.decoding` decodes the bytes. `strings` splits the text into lines and normalizes them.
2. `clues` drops comments and markup, and passes on each remaining line.
3. `table` recognizes a header line, and uses it to rewrite later rows as `guess=response`.
4. `line` tries every split of a line into a label, a guess, a response and a remark. It asks
   `codes` to parse the guess, and `responses` to parse the response in each notation that
   `vocabulary` lists. The result is a list of possible meanings, since `2b` is two blacks in one
   notation and two whites in another.
5. If a line has no meaning, `diagnosis` decides whether it is prose, which is skipped, or a
   mistyped clue, and then builds the error.
6. `clues` picks one meaning for each line: the one whose notation fits the other lines.

Lists of words and codes are read by `lists`, and with their weights by `weights`. Only the command
line imports these two.
"""

from .clues import Sheet, parse_clue, parse_clues
from .codes import parse_code, parse_colors
from .responses import parse_response

__all__ = ["Sheet", "parse_clue", "parse_clues", "parse_code", "parse_colors", "parse_response"]
