"""Reads the key that a title or a comment may hold: what it says that the symbols of the maze mean."""

import re
from collections.abc import Container

from mazeviz.files.reading import Meaning

WORDS: dict[Meaning, str] = {  # how the words for each meaning begin
    "wall": "wall|block|obstacle|barrier|outside",
    "floor": "floor|open|free|empty|clear|path|passa|corridor|walkable|space|route|solution",
    "start": "start|begin|source|entr|origin",
    "goal": "goal|end|exit|finish|target|dest",
    "treasure": "treasure",
    "hazard": "hazard",
}
SYMBOL = r"""(?<![\w'"-])['"]?(?P<symbol>space|-?\d{1,3}|[^\s'"=:,;])['"]?"""
ENTRY_END = r"[ \t]*(?:\.?$|[,;)}|/](?! *\d))"  # as opposed to the rest of a position, or of a name
ANY_WORD = r"""['"]?(?:(?:an?|the) )?(?P<word>[^\W\d_]{2,}|\d{1,3}\b(?![,; ]+(?:y *= *)?\d))"""
KNOWN_WORD = rf"\b(?:(?:an?|the) )?(?P<word>(?:{'|'.join(WORDS.values())})\w*)"
NO_LABEL = r"(?<![\w=] )"  # as in "Maze 1: walls", or in a program's "== 1: return"
ENTRIES = [
    re.compile(pattern, re.IGNORECASE | re.MULTILINE)
    for pattern in (
        rf"{SYMBOL} *(?:=>?|->|→) *{ANY_WORD}",
        rf"{NO_LABEL}{SYMBOL} *(?::| [-–] | is | means | marks | represents ) *{ANY_WORD}",
        rf"{SYMBOL} +(?:is|means|marks|for|represents) +{KNOWN_WORD}",
        rf"""{KNOWN_WORD}['"]? *(?:[=:(]| is | at ) *{SYMBOL}(?={ENTRY_END}|\.? +[^\W\d]{{2}})""",
        # After an unknown word, a number is likelier to be a level or a size.
        rf"""\b(?P<word>[^\W\d_]{{2,}}) *[=:] *(?!['"]?-?\d){SYMBOL}(?={ENTRY_END}| +\w\w+ *[=:])""",
    )
]


def key_entries(header: str, symbols: Container[str]) -> set[tuple[str, Meaning | None]]:
    """Each of the symbols that the header gives a meaning, with that meaning, or None if its word is unknown.

    >>> sorted(key_entries("Level 1: 'X' is a wall, E = salida, START: 2", {"1", "2", "E", "x"}))
    [('2', 'start'), ('E', None), ('x', 'wall')]
    """
    entries = set()
    for match in (match for entry in ENTRIES for match in entry.finditer(header)):
        name = " " if match["symbol"].lower() == "space" else match["symbol"]
        if (symbol := name if name in symbols else name.swapcase()) in symbols:
            entries.add((symbol, meaning_of(match["word"])))
    return entries


def is_same(said: Meaning | None, taken: Meaning) -> bool:
    return said == taken or {said, taken} == {"floor", 1}


def meaning_of(word: str) -> Meaning | None:
    if word.isdecimal():
        return int(word)
    return next((meaning for meaning, words in WORDS.items() if re.match(words, word.lower())), None)
