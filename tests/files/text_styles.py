"""Known mazes, and the many ways in which people write one down."""

import json
import unicodedata

import numpy as np

SIDES = {"UP": (0, -1), "DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0)}
SYMBOLS = [
    "# ",
    "#.",
    "█ ",
    "10",
    "01",
    "XO",
    "X ",
    "x.",
    "* ",
    "*.",
    "+ ",
    "@.",
    "W ",
    "#0",
    "#-",
    "▓░",
    "⬛⬜",
    "wc",
    "H ",
]
ENDS = ["SG", "SE", "AB", "SF", "sg"]
UNUSUAL_ENDS = ["ST", "PE", "23", "me"]  # which a drawing with gaps in its border takes for floor
TITLES = ["", "Maze\n", "# A maze for week 3\n\n", "12 7\n", "7\n1,1\n", "Лабиринт 10x10\n----\n", "// level one\n"]


def known_maze(chance, with_gaps, rooms=None):
    """The walls of a maze with a few loops, and its two ends in reading order."""
    width, height = rooms or (chance.randint(3, 12), chance.randint(3, 9))
    walls, path = np.ones((2 * height + 1, 2 * width + 1), bool), [(1, 1)]
    walls[1, 1] = False
    while path:
        x, y = path[-1]
        inside = [(dx, dy) for dx, dy in SIDES.values() if 0 < x + 2 * dx < 2 * width and 0 < y + 2 * dy < 2 * height]
        if ways := [(dx, dy) for dx, dy in inside if walls[y + 2 * dy, x + 2 * dx]]:
            dx, dy = chance.choice(ways)
            walls[y + dy, x + dx] = walls[y + 2 * dy, x + 2 * dx] = False
            path.append((x + 2 * dx, y + 2 * dy))
        else:
            path.pop()
    for _ in range(chance.randint(0, 2)):
        walls[chance.randrange(1, 2 * height, 2), chance.randrange(2, 2 * width, 2)] = False
    xs, ys = range(1, 2 * width, 2), range(1, 2 * height, 2)
    gaps = [(x, y) for x in xs for y in (0, 2 * height)] + [(x, y) for x in (0, 2 * width) for y in ys]
    ends = chance.sample(gaps if with_gaps else [(x, y) for x in xs for y in ys], 2)
    for x, y in ends:
        walls[y, x] = False
    return walls, sorted(ends, key=lambda end: end[::-1])


def as_grid(chance, walls, marks):
    wall, floor = chance.choice(SYMBOLS)
    rows = [[marks.get((x, y), wall if solid else floor) for x, solid in enumerate(row)] for y, row in enumerate(walls)]
    between = chance.choice(["", "", " ", "  ", ",", ", ", ";", "\t"])
    if between in ",;" and between:
        rows = [[cell.strip() for cell in row] for row in rows]
    return [between.join(row) for row in rows]


def as_list(chance, walls, marks):
    wall, floor = chance.choice([(1, 0), (0, 1), (True, False), ("#", " "), ("#", "."), (1.0, 0.0)])
    rows = [[marks.get((x, y), wall if solid else floor) for x, solid in enumerate(row)] for y, row in enumerate(walls)]
    if wall == "#" and chance.random() < 0.5:
        rows = ["".join(row) for row in rows]
    forms = [json.dumps(rows), json.dumps(rows, indent=2), f"maze = {rows}", "\n".join(map(str, rows))]
    return chance.choice(forms).split("\n")


def drawn(chance, walls, marks, post_at, dash, bar):
    wide, tall = chance.randint(1, 4), chance.choice([1, 1, 1, 2])
    lines = []
    for y, row in enumerate(walls):
        for repeat in range(tall if y % 2 else 1):
            line = ""
            for x, solid in enumerate(row):
                mark = " " if repeat else marks.get((x, y), " ")
                if x % 2:
                    line += dash * wide if solid else mark.center(wide)
                else:
                    line += (bar if solid else mark) if y % 2 else post_at(x, y)
            lines.append(line)
    return lines


def as_lines(chance, walls, marks):
    post = chance.choice("++o*.")
    return drawn(chance, walls, marks, lambda x, y: post, chance.choice("--="), "|")


def joint(walls, x, y):
    height, width = walls.shape
    arms = [
        name
        for name, (dx, dy) in SIDES.items()
        if 0 <= x + dx < width and 0 <= y + dy < height and walls[y + dy, x + dx]
    ]
    name = " AND ".join(arms).replace("UP AND DOWN", "VERTICAL").replace("LEFT AND RIGHT", "HORIZONTAL")
    return unicodedata.lookup(f"BOX DRAWINGS LIGHT {name}") if arms else " "


def as_box(chance, walls, marks):
    return drawn(chance, walls, marks, lambda x, y: joint(walls, x, y), "─", "│")


def as_compact_box(chance, walls, marks):
    wide = chance.randint(0, 3)
    return [
        "".join((" ─"[int(solid)] * wide if x % 2 else joint(walls, x, y)) for x, solid in enumerate(walls[y]))
        for y in range(0, len(walls), 2)
    ]


def as_underscores(chance, walls, marks):
    wide, post = chance.randint(1, 3), chance.choice(" _.")
    return [
        "".join(
            " _"[int(solid)] * wide if x % 2 else "|" if y and walls[y - 1, x] else post
            for x, solid in enumerate(walls[y])
        )
        for y in range(0, len(walls), 2)
    ]


def as_saved(chance, lines):
    """With a title, indentation, trimmed lines and line ends of any kind."""
    indent, trim = chance.choice(["", "", "    "]), chance.choice([str, str.rstrip])
    text = (
        chance.choice(TITLES) + "".join(trim(indent + line) + "\n" for line in lines) + chance.choice(["", "\nThe end"])
    )
    return text.replace("\n", chance.choice(["\n", "\r\n"])).encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"]))
