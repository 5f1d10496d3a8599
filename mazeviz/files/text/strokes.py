"""The characters that lines are drawn with, and the ways in which each reaches out."""

import unicodedata

BOX = [chr(code) for code in range(0x2500, 0x2580)]


def reaching(*words: str) -> str:
    """The box-drawing characters with one of these words in their names, such as LIGHT DOWN AND RIGHT."""
    names = {character: set(unicodedata.name(character).split()) for character in BOX}
    return "".join(character for character, name in names.items() if name & set(words) and "DIAGONAL" not in name)


LEFT, RIGHT = reaching("LEFT", "HORIZONTAL"), reaching("RIGHT", "HORIZONTAL")
UP, DOWN = reaching("UP", "VERTICAL"), reaching("DOWN", "VERTICAL")

DASHES = "-=\N{EM DASH}\N{EN DASH}" + "".join(set(LEFT) & set(RIGHT) - set(UP + DOWN))
BARS = "|¦" + "".join(set(UP) & set(DOWN) - set(LEFT + RIGHT))
JOINTS = "".join(set(LEFT + RIGHT + UP + DOWN) - set(DASHES + BARS))  # corners, forks and the ends of lines

ARROWS = "^V<>←↑→↓"
