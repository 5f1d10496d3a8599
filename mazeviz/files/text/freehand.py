"""Lines that mark out no rooms: they are the walls of a grid, as in the map of a game, or a frame round one."""

import re

from mazeviz.files.text.sheet import SAMPLE_COLUMNS, SAMPLE_LINES, Line, sample
from mazeviz.files.text.strokes import BARS, DASHES
from mazeviz.files.text.symbols import LINES

BAR = re.compile(f"[{re.escape(BARS)}]")
LEVEL_WALL = re.compile(f"[{re.escape(DASHES)}]{{2}}")
MAX_SLIPS = 1  # in a drawing of rooms
FEWEST_SYMBOLS = 6  # in a frame: fewer label the cell of a table


def is_freehand(rows: list[Line]) -> bool:
    """Whether walls often run in neighbouring rows or columns, which leaves no place for rooms between them."""
    texts = [row.text[:SAMPLE_COLUMNS] for row in rows if not row.blank][:SAMPLE_LINES]
    if any("__" in text for text in texts):  # an underscore shares its square with floor
        return False
    upright = {bar.start() for text in texts for bar in BAR.finditer(text)}
    level = {y for y, text in enumerate(texts) if LEVEL_WALL.search(text)}
    return sum(place + 1 in places for places in (upright, level) for place in places) > MAX_SLIPS


def is_frame(rows: list[Line]) -> bool:
    inside = "".join(text[1:-1] for text in sample(rows[1:-1])).replace(" ", "")
    is_filled = any(inside.count(symbol) >= FEWEST_SYMBOLS for symbol in set(inside))
    return is_filled and not set(inside) & set(LINES + "_")
