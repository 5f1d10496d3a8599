"""The symbols that people commonly use in text mazes."""

import re
import unicodedata

SOLID = "#█▓▒■▇▉⬛🧱%"
BLANK = " .·"
MARKS = "SG$!"  # the markers that mazeviz writes
ARROWS = "^vV<>←↑→↓"
MARKED_COST = re.compile(r"([SG$!*])([1-9][0-9]{0,2})")  # a marker or the route, on a square with a cost
GOAL_ON_START = "S = start and goal"  # one square cannot show both symbols, so an export ends with this line
SPACE_IS_OUTSIDE = "space = outside"  # the export of a shaped maze ends with this line
COVERED = "{} also at {}"  # an export lists the treasures or hazards that share their squares with other markers
COVERED_LINE = re.compile(r'(?im)^[ \t"]*(treasure|hazard) also at (?=\W*\d)(.*)$')
END_WORDS = {
    **dict.fromkeys(["start", "entrance", "entry", "in", "ss"], "S"),
    **dict.fromkeys(["goal", "end", "finish", "exit", "out", "gg", "ee"], "G"),
}


def box_characters(*words: str) -> str:
    """The box-drawing characters with one of the words in their names, such as LIGHT DOWN AND RIGHT."""
    names = {chr(code): set(unicodedata.name(chr(code)).split()) for code in range(0x2500, 0x2580)}
    return "".join(character for character, name in names.items() if name & set(words) and "DIAGONAL" not in name)


LEFT, RIGHT = box_characters("LEFT", "HORIZONTAL"), box_characters("RIGHT", "HORIZONTAL")
UP, DOWN = box_characters("UP", "VERTICAL"), box_characters("DOWN", "VERTICAL")
DASHES = "-=\N{EM DASH}\N{EN DASH}" + "".join(set(LEFT) & set(RIGHT) - set(UP + DOWN))
BARS = "|¦" + "".join(set(UP) & set(DOWN) - set(LEFT + RIGHT))
JOINTS = "".join(set(LEFT + RIGHT + UP + DOWN) - set(DASHES + BARS))  # corners, forks and the ends of lines
LINES = BARS + DASHES + JOINTS + "+"

# From the most like floor to the most like wall. Any other symbol comes between the third group and the fourth.
FLOOR_LIKE = [set(BLANK), set("_░□⬜"), set("0Oo")]
WALL_LIKE = [set("1*"), {"-1"}, set("XxWw|"), set(SOLID)]


def wall_likeness(symbol: str) -> int:
    """Above zero for a symbol that is usually wall, and below zero for one that is usually floor."""
    groups = [*FLOOR_LIKE, set(), *WALL_LIKE]
    return next((rank - len(FLOOR_LIKE) for rank, group in enumerate(groups) if symbol in group), 0)
