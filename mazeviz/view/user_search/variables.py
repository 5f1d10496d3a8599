"""Reads the recorded text of a search's variables: the squares that they name, and how they fit into rows."""

import re
from functools import lru_cache
from typing import NamedTuple

from mazeviz.engine.arrays import Position
from mazeviz.engine.solvers import Task
from mazeviz.view.graphics.monospace import fitting, shortened

NAME_COLUMNS, GUTTER = 10, 3  # the gutter is between two variables in one row
LONGEST_VALUE = 5000  # characters that are read
SQUARE = re.compile(r"\((\d+), (\d+)\)")
LOOP = re.compile(r" *for (.{1,80}?) in\b")


class VariableText(NamedTuple):
    """A variable, or a further row of a long one."""

    column: int
    name: str
    value: str


def without_start_and_goal(variables: dict[str, str], task: Task) -> dict[str, str]:
    """Leaves out the variables that only say what the S and the G on the board do."""
    given = ("start", str(task.start)), ("goal", str(task.goals[0]))
    return {name: value for name, value in variables.items() if (name, value) not in given}


def square_in(value: str) -> Position | None:
    found = SQUARE.fullmatch(value[:24])
    return (int(found[1]), int(found[2])) if found else None


@lru_cache(64)
def stale_loop_variables(source: str, line: int) -> set[str]:
    """The variables of those `for` loops in a line's function that the line is not inside.

    >>> source = "def f():\\n    for near in x:\\n        a\\n    b"
    >>> [stale_loop_variables(source, line) for line in (2, 3, 4)]
    [{'near'}, set(), {'near'}]
    """
    outside, inside = set[str](), set[str]()
    loops: list[tuple[int, list[str]]] = []  # round the present line: the indent of each, and its variables
    for number, text in enumerate(source.expandtabs(4).split("\n"), 1):
        if not (code := text.lstrip()) or code.startswith("#"):
            continue
        if code.startswith("def "):
            if number > line:
                break
            outside.clear()
        indent = len(text) - len(code)
        loops = [loop for loop in loops if loop[0] < indent]
        if number == line:
            inside = {name for _, names in loops for name in names}
        if found := LOOP.match(text):
            loops.append((indent, re.findall(r"\w+", found[1])))
            outside.update(loops[-1][1])
    return outside - inside


def items_of(value: str) -> list[str]:
    """Split at the commas between a container's own items. Joined by spaces, they give the value again.

    >>> items_of("[(1, 2), (3, 4)]"), items_of("list of 1,000")
    (['[(1, 2),', '(3, 4)]'], ['list of 1,000'])
    """
    items, depth = [""], 0
    for word in value[:LONGEST_VALUE].split(" "):
        items[-1] += f" {word}" if items[-1] else word
        depth += word.count("(") - word.count(")")
        if not depth and word.endswith(","):
            items.append("")
    return items


def entries_for(square: Position, variables: dict[str, str]) -> list[str]:
    """What each dict, list and set that was recorded in detail holds for a square.

    >>> entries_for((1, 2), {"a": "{(0, 2): (1, 2), (1, 2): None}", "b": "[(7, (1, 2)), (7, (1, 21))]", "c": "(1, 2)"})
    ['a[(1, 2)] = None', 'b has (7, (1, 2))']
    """
    entries = []
    for name, value in variables.items():
        for item in items_of(value[1:-1]) if value.startswith(("[", "{")) else ():
            key, colon, held = item.removesuffix(",").partition(": ")
            if str(square) in key:
                entries.append(f"{name}[{key}] = {held}" if colon else f"{name} has {key}")
    return entries


@lru_cache(8)
def rows_of_variables(variables: tuple[tuple[str, str], ...], columns: int) -> list[list[VariableText]]:
    """Short variables go two to a row, and the long ones follow, whole."""
    half, room = (columns + GUTTER) // 2, max(columns - NAME_COLUMNS, 4)
    items = [(shortened(name, NAME_COLUMNS - 1), value) for name, value in variables]
    short = [item for item in items if fitting(item[1], half - NAME_COLUMNS - GUTTER) == len(item[1])]
    texts = [VariableText(place % 2 * half, *item) for place, item in enumerate(short)]
    rows = [texts[first : first + 2] for first in range(0, len(texts), 2)]
    for name, value in (item for item in items if item not in short):
        for place, text in enumerate(wrapped_items(value, room)):
            rows.append([VariableText(0, "" if place else name, text)])
    return rows


def wrapped_items(value: str, columns: int) -> list[str]:
    """An item is broken only if it is longer than a row.

    >>> wrapped_items("[(1, 2), (3, 4), 5]", 12), wrapped_items("abcdef", 4)
    (['[(1, 2),', '(3, 4), 5]'], ['abcd', 'ef'])
    """
    rows: list[str] = []
    for item in items_of(value):
        if rows and fitting(joined := f"{rows[-1]} {item}", columns) == len(joined):
            rows[-1] = joined
            continue
        while item:
            end = fitting(item, columns)
            rows.append(item[:end])
            item = item[end:]
    return rows
