"""File names and captions may hold anything. Fonts, titles and terminals cannot."""

from unicodedata import category

JOINERS = "\u200c\u200d"  # part of the spelling of Persian words and of many emoji
UNASSIGNED = "Cn"  # as far as this Python knows: fonts may be newer


def printable(text: str) -> str:
    """One line, with a space for each control character. To keep line breaks, give `wrapped` the raw text."""
    if text.isprintable():
        return text
    return "".join(char if is_harmless(char) else " " for char in text)


def is_harmless(char: str) -> bool:
    return char.isprintable() or char in JOINERS or category(char) == UNASSIGNED
