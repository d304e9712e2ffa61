"""The words and signs in which people write clues, as regular expressions over case-folded text.

To support another notation for responses, add a row to `KEY_PEGS` or `MARKS`. Words from the
translations (Czech, Dutch, Persian), and German ones, are always accepted, because a file need not
be in the player's language.
"""

from typing import NamedTuple

_NEVER = "(?!)"  # matches nothing
_NOTHING = "0|(?:none|nothing|no)(?: right| correct)?|zero|nil|out|miss|bagels?|nic|niets|geen|هیچ"


class Notation(NamedTuple):
    """One notation for responses. Its fields are patterns for the words and signs that it uses.

    Such a term either takes a count (`2 white`) or is repeated (`ww`).
    """

    black: str  # right color and slot
    white: str  # right color only
    blank: str = _NEVER  # neither; if blanks are written, the three counts add up to the slots
    total: str = _NEVER  # blacks and whites together
    nothing: str = _NOTHING  # a complete response that means no key pegs
    filler: str = _NEVER  # words that are ignored in this notation
    repeats: bool = True  # a term may be repeated instead of counted
    preferred: bool = False  # the first preferred row that fits the file resolves an ambiguity


_BLACK_SIGNS, _WHITE_SIGNS = "[●⚫⬤•⬛■◼◾▪🖤]", "[○⚪◯◦⬜□◻◽▫🤍]"
SIGNS = "[●○⚫⚪⬛⬜■□🟩🟨]"
_HOLES = "[-._·]"
_BLACK = r"blacks?|bulls?|reds?|[cč]ern\w+|zwarte?|schwarze?|سیاه\w*"
_WHITE = r"whites?|cows?|b[ií]l[aáeéyý]\w*|wit|witte|weisse?|سفید\w*"
_BLACK_AND_WHITE = Notation(
    f"b|r|{_BLACK}|{_BLACK_SIGNS}|[🔴🟥🐂]", f"w|c|{_WHITE}|{_WHITE_SIGNS}|[🐄🐮]", total="total"
)

# The pieces of sentences such as "one digit is right but in the wrong place".
_RIGHT = "(?:right|correct|good)"
_WRONG = "(?:wrong|wrongly|incorrect|incorrectly|badly|different|another|other)"
_PLACE = "(?:place[ds]?|placement|position(?:s|ed)?|pos|spots?|slots?|locations?|order)"
_NOT = "(?:not|out|(?:isn|aren) t)"
_IN_PLACE = f"(?:(?:{_RIGHT}|well|correctly|rightly|properly) {_PLACE}|{_PLACE} correctly|place)"
_PLACED = f"(?:{_RIGHT} )?{_IN_PLACE}|exact|perfect"
_MISPLACED = (
    f"(?:{_RIGHT} )?(?:misplaced|elsewhere|{_WRONG} {_PLACE}|{_PLACE} {_WRONG}|{_NOT} {_IN_PLACE})"
    "|partial"
)
_SENTENCE = Notation(_PLACED, f"{_MISPLACED}|close|near", "wrong|incorrect|absent", repeats=False)

_TILES = Notation(
    black="g|greens?|[🟩🟢💚🟧]",
    white="y|yellows?|[🟨🟡💛🟦🟪🟣💜]",
    blank=f"[bwx⬛⬜⚫⚪🖤🤍]|gr[ae]ys?|black|{_HOLES}",
)

# Notations for (blacks, whites).
KEY_PEGS = (
    Notation(r"\+", "-", preferred=True),
    _BLACK_AND_WHITE._replace(preferred=True),
    # Together with b and w, a dash may mean a white (as it does with +) or an empty hole.
    Notation(f"b|r|{_BLACK}", f"w|c|{_WHITE}|-"),
    _BLACK_AND_WHITE._replace(blank=_HOLES, nothing=f"-|{_NOTHING}"),
    Notation("a", "b", repeats=False, preferred=True),
    Notation("s|strikes?", "b|balls?", blank="o|outs?", preferred=True),
    Notation("h|hits?", "b|blows?"),
    Notation(
        "f|fermis?", "p|pic[oa]s?", blank="b|bagels?", nothing=f"b|{_NOTHING}", preferred=True
    ),
    _TILES,
    # Programs disagree on whether X or O is the black.
    Notation("x", "o", blank=_HOLES),
    Notation("o", "x", blank=_HOLES),
    # In lock puzzles a bare "2 correct" may count the blacks, the whites, or both.
    _SENTENCE._replace(black=f"{_PLACED}|{_RIGHT}"),
    _SENTENCE._replace(white=f"{_SENTENCE.white}|{_RIGHT}"),
    _SENTENCE._replace(total=_RIGHT, filler="only|just|them|which|these|those"),
)

# Notations for a mark in each slot: `black` is 2, `white` is 1 and `blank` is 0.
MARKS = (
    Notation("2", "1", blank="0"),
    _TILES._replace(preferred=True),
    Notation(f"b|{_BLACK_SIGNS}", f"w|{_WHITE_SIGNS}", blank=_HOLES),
    Notation(r"\+", "[?~]", blank="-"),
    Notation(r"\+", "-", blank="[._·]"),
    Notation("correct|right", "present|elsewhere|misplaced", blank="absent"),
)

# The words that name a black or a white in any notation.
BLACK_NAME = f"{_BLACK}|{_PLACED}|strikes?|hits?|fermis?"
WHITE_NAME = f"{_WHITE}|{_MISPLACED}|balls?|blows?|pic[oa]s?"

# Blacks alone, as in "4" and "4/6 correct". The group is their number.
BLACKS_ALONE = rf"(\d\d?)(?: ?(?:/|(?:out )?of) ?{{slots}}(?: {_RIGHT})?)?"

_SPELLED = "zero one two three four five six seven eight nine ten"
NUMBERS = {word: count for count, word in enumerate(_SPELLED.split())}
NUMBERS |= dict.fromkeys(("no", "none", "neither"), 0)

# Words that add nothing to a response.
FILLER = (
    "and|but|with|is|are|was|were|it|its|s(?= in )|they|their|the|in a|in|at|of|both|also|en|و"
    "|exactly|there|(?:key )?pegs?|pins?|digits?|numbers?|colou?rs?|letters?|values?|match(?:es)?"
)

# The names of columns, which also serve as labels.
GUESS = "guess(?:es)?|code|word|gok|versuch|tip|حدس"
RESPONSE = "responses?|reply|feedback|scores?|results?|marks|pattern|antwoord|odpověď|پاسخ"
COUNTS = {"blacks": BLACK_NAME, "whites": WHITE_NAME}
ROW = "#|no|nr|n|id|index|rank|row|turn|round|move|step|try|attempt|clue|hint|rij|řádek|ردیف"

# The words of a label such as "my 2nd try was".
LABEL = (
    rf"(?!#)(?:{GUESS}|{ROW})|my|i|is|was|guessed|played|tried"
    r"|first|second|third|\d+(?:st|nd|rd|th)"
)

# Words that a title puts before a number, as in "Game 12" and "Feb 3". They are not read as a
# mistyped guess. A month needs its capital, since "dec 1 0" is a clue that lacks a peg.
BEFORE_A_NUMBER = (
    r"\b(?:(?i:game|puzzle|day|week|level|stage|part|page|case|test)"
    r"|Jan|Feb|March|April|May|June|July|Aug|Sept?|Oct|Nov|Dec)(?: \d\d?)?$"
)

# Words that lead from a guess to its response, as in "aabb gets 1 black".
LEAD_IN = (
    f"{RESPONSE}|and|(?:i )?(?:gets?|got|gives?|gave|scored?|has|had|is|was)|hint|clue|answer|pegs"
)

# A count of possibilities in a remark, as the line console writes it after a row.
REMAINING = r"\d[\d ,]* (?:possib|left|remain|codes|možnost|mogelijk|حالت)\w*"

DATE_OR_TIME = (
    r"(?<![\d-])(?:(?:19|20)\d\d([-/.])[01]\d\1[0-3]\d|\d\d?([-/.])\d\d?\2(?:19|20)\d\d"
    r"|\d\d?:\d\d:\d\d)(?!\d)"
)
