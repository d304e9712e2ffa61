"""Codes, responses, clues, word lists and logs as people write them.

The readers accept stated forms only. Where a text has two readings, they raise a `ValueError` that
shows both and says what to add.

| module | job |
| --- | --- |
| `decoding` | the bytes of a file as text |
| `table` | that text as a header and rows, for every kind of file |
| `codes`, `responses` | one code, and one response in any of the `notations` |
| `line` | the grammar of a line that holds a clue |
| `clues`, `lists`, `logs` | the three kinds of file |
| `writing` | the forms in which the package itself writes codes and clues |
| `columns` | the same for the whole columns of a frame |
"""
