"""A list of rows, as JSON or a program writes it."""

import json
import re
from itertools import islice

from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_SQUARES
from mazeviz.files.text.sheet import TOO_LONG, Line

BRACKETED = re.compile(r"\[([^\[\]]++)\]")
QUOTED = re.compile(r"""["']([^"'\n]++)["']""")
ONE_STRING = re.compile(r"""\s*["']([^"'\n]{2,}+)["']\s*""")
OPENING = re.compile(r"""\[\s*(\[|["']|\S+[,\s]\s*\S+[,\s])""")
OBJECT = re.compile(r'\{\s*"[^"\n]*"\s*:')
BRACED_ROW = re.compile(r"\{\s*(([^\s{},:]{1,5},\s*){3}|\"[^\"\n]{3,}\",)")  # as C and Java write it
DIMENSION = re.compile(r"\[\w*\]")
LONGEST_ROW = 32 * MAX_SQUARES  # characters, which leaves room for an indented line for each square
MAX_VALUES = (MAX_SQUARES + 1) ** 2  # in a JSON object: the largest maze, and a few fields beside it
HEAD = 4096  # the characters in which a list must open


def unlisted(text: str) -> list[Line]:
    """A line for each row, or none if the text is no list.

    >>> [line.text for line in unlisted('maze = [[1, 0], [1, 1]]') + unlisted('["#S", "#G"]')]
    ['1, 0', '1, 1', '#S', '#G']
    """
    if fields := OBJECT.search(text, 0, HEAD):
        text = json.dumps(grid_in(text, fields.start()), ensure_ascii=False)
    elif BRACED_ROW.search(text, 0, HEAD):
        text = DIMENSION.sub("", text).replace("{", "[").replace("}", "]")
    if not OPENING.search(text, 0, HEAD):
        return []
    opened, closed = text.count("["), text.count("]")
    found = list(islice((QUOTED if opened == 1 else BRACKETED).finditer(text), MAX_SQUARES + 1))
    if len(found) > MAX_SQUARES or any(len(row[0]) > LONGEST_ROW for row in found):
        raise BadInput(TOO_LONG)
    if 3 * sum(len(row[0]) for row in found) < len(text) - text.count(" "):
        return []  # the brackets are only in a title
    if opened != closed:
        raise BadInput("its brackets do not pair up, so the list may have been cut short")
    lines, number, counted = [], 1, 0
    for row in found:
        number += text.count("\n", counted, row.start())
        counted = row.start()
        lines.append(Line(number, row[1] if opened == 1 else cells_of(row[1])))
    return lines


def grid_in(text: str, start: int) -> object:
    """The one list of rows in a JSON object. Lists of pairs are positions."""
    if text.count(",") > MAX_VALUES:
        raise BadInput(TOO_LONG)
    grids: list[object] = []

    def look_for_grids(fields: dict[str, object]) -> None:
        for rows in fields.values():
            if isinstance(rows, list) and len(rows) > 2 and all(map(is_row, rows)) and len(set(map(len, rows))) == 1:
                grids.append(rows)

    try:
        json.JSONDecoder(object_hook=look_for_grids).raw_decode(text, start)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"its JSON is damaged: {error}") from error
    if len(grids) != 1:
        raise BadInput(f"it is no saved show, and holds {len(grids) or 'no'} lists of rows; a JSON maze has one")
    return grids[0]


def is_row(value: object) -> bool:
    return isinstance(value, list | str) and len(value) > 2


def cells_of(row: str) -> str:
    if string := ONE_STRING.fullmatch(row):
        return string[1]
    return row.replace("\n", " ").replace("\t", " ").strip().removesuffix(",")
