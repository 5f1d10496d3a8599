"""File names and captions may hold anything. Fonts, titles and terminals cannot."""


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(char if char.isprintable() else " " for char in text)
