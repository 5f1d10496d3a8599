"""A maze as a worksheet: walls as thin rounded strokes, and markers that survive a black-and-white printer.

The unit is a square, and whole coordinates are the middles of squares.
"""

from collections.abc import Iterator, Sequence
from html import escape
from typing import BinaryIO

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, Position
from mazeviz.engine.maze import Maze
from mazeviz.engine.terrain import MUD, WATER
from mazeviz.files.formats import inks
from mazeviz.files.regions import neighbours

WALL_WIDTH = 0.5  # thinner than on screen, to save ink
NECK_WIDTH = 0.14
MAX_SEGMENTS = 20_000  # in one path: longer ones upset some viewers

# Paths from the middle of a square. Letters are strokes, so that they look the same without any font.
DOT = "m-.25 0a.25.25 0 0 0 .5 0a.25.25 0 0 0-.5 0m.25 0"  # a lone wall: some viewers drop a stroke of no length
DISC = "m-.4 0a.4.4 0 0 0 .8 0a.4.4 0 0 0-.8 0z"
BOX = "m-.2-.38h.4q.18 0 .18.18v.4q0 .18-.18.18h-.4q-.18 0-.18-.18v-.4q0-.18.18-.18z"
DIAMOND = "m0-.47l.47.47-.47.47-.47-.47z"
OCTAGON = "m-.16-.39h.32l.23.23v.32l-.23.23h-.32l-.23-.23v-.32z"
LEFT_HALF = "m0-.38h-.2q-.18 0-.18.18v.4q0 .18.18.18h.2"
LETTER_S = "m.1-.13c-.04-.1-.21-.08-.21.03c0 .12.22.07.22.2c0 .11-.18.13-.23.03"
LETTER_G = "m.1-.14c-.08-.09-.23-.03-.23.14c0 .23.25.23.25.1v-.08h-.1"
EXCLAMATION = "m0-.2v.24m0 .15v.01"
PATTERNS = {
    MUD: '<path d="M.3.7h.01M.5.5h.01M.7.3h.01" stroke-width=".12"/>',
    WATER: '<path d="M0 .37q.125-.12.25 0t.25 0t.25 0t.25 0M0 .63q.125-.12.25 0t.25 0t.25 0t.25 0"/>',
}
NUMERAL = '<text x=".5" y=".63" font-size=".36" font-family="sans-serif" text-anchor="middle" stroke="none" fill="{}">'


def write_svg(file: BinaryIO, maze: Maze, route: Sequence[Position], scale: int, title: str) -> None:
    width, height = maze.size
    title = "".join(filter(str.isprintable, title))
    file.write(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale}" height="{height * scale}" '
        f'viewBox="0 0 {width} {height}"><title>{escape(title)}</title>\n'
        f"<style>@page{{size:{'landscape' if width > height else 'portrait'};margin:15mm}}"
        "@media print{svg{width:100%;height:100%}}</style>\n"
        f'<path d="M0 0h{width}v{height}H0z" fill="{inks.PAPER}"/>\n'
        '<g transform="translate(.5 .5)" fill="none" stroke-linecap="round" stroke-linejoin="round">\n'.encode()
    )
    for layer in draw_ground(maze), draw_walls(maze), draw_route(route), draw_markers(maze):
        file.writelines(f"{element}\n".encode() for element in layer)
    file.write(b"</g></svg>\n")


def draw_ground(maze: Maze) -> Iterator[str]:
    ground = inks.grounds(maze)
    floor = inks.GROUNDS.index(inks.SHAPE_FLOOR)
    if maze.outside is not None and maze.outside.any():  # up to the middle of the outline, which hides the edge
        yield from fill_between(~maze.outside, inks.SHAPE_FLOOR)
        yield from fill_squares((ground == floor) & ~maze.walls, inks.SHAPE_FLOOR)
    if maze.costs is not None:
        for cost in np.unique(maze.costs[ground > floor]).tolist():
            costly = (maze.costs == cost) & ~maze.walls
            yield from fill_squares(costly, inks.COSTS[min(cost, inks.HIGH_COST)])
            yield (
                f'<pattern id="cost{cost}" y="-.5" width="1" height="1" patternUnits="userSpaceOnUse" '
                f'stroke="{inks.PATTERN}" stroke-width=".05">'
                f"{PATTERNS.get(cost) or f'{NUMERAL.format(inks.PATTERN)}{cost}</text>'}</pattern>"
            )
            yield from fill_squares(costly, f"url(#cost{cost})")
    if inks.is_ruled(maze):
        width, height = maze.size
        rules = "M-.5-.5" + f"h{width}m-{width} 1" * (height + 1) + "M-.5-.5" + f"v{height}m1-{height}" * (width + 1)
        yield f'<path d="{rules}" stroke="{inks.RULE}" stroke-width=".06"/>'


def draw_walls(maze: Maze) -> Iterator[str]:
    walls = maze.walls if maze.outside is None else maze.walls & ~maze.outside
    across, down = walls[:, 1:] & walls[:, :-1], walls[1:] & walls[:-1]
    alone = walls & (neighbours(walls) == 0)
    stroke = f'stroke="{inks.STROKE_WALL}" stroke-width="{WALL_WIDTH}"'
    yield from fill_between(walls, inks.STROKE_WALL)
    yield from draw_runs(across, stroke)
    ys, xs, lengths = runs(down.T)
    yield from paths("v%d", stroke, np.column_stack([ys, xs]), (0, 1), lengths)
    yield from paths(DOT, f'fill="{inks.STROKE_WALL}"', places(alone), (0, 0))

    # Nothing passes between walls that touch only at a corner, so a neck joins them.
    neck = f'stroke="{inks.STROKE_WALL}" stroke-width="{NECK_WIDTH}"'
    top_left, top_right, bottom_left, bottom_right = walls[:-1, :-1], walls[:-1, 1:], walls[1:, :-1], walls[1:, 1:]
    falling = top_left & bottom_right & ~top_right & ~bottom_left
    rising = top_right & bottom_left & ~top_left & ~bottom_right
    yield from paths("l1 1", neck, places(falling), (1, 1))
    yield from paths("l1-1", neck, places(rising) + np.array([0, 1]), (1, -1))


def draw_route(route: Sequence[Position]) -> Iterator[str]:
    if len(route) > 1:
        points = np.array(route)
        moves = np.diff(points, axis=0)
        corners = points[np.concatenate([[True], (moves[1:] != moves[:-1]).any(axis=1), [True]])]
        path = "".join(f"h{dx}" if dx else f"v{dy}" for dx, dy in np.diff(corners, axis=0).tolist())
        x, y = route[0]
        yield f'<path id="route" d="M{x} {y}{path}" stroke="{inks.MARKS["route"]}" stroke-width=".4"/>'


def draw_markers(maze: Maze) -> Iterator[str]:
    start = [maze.start] if maze.start else []
    both = [goal for goal in maze.goals if goal == maze.start]
    kinds = [
        (maze.treasures, inks.MARKS["treasure"], DIAMOND, ""),
        (maze.hazards, inks.MARKS["hazard"], OCTAGON, EXCLAMATION),
        ([goal for goal in maze.goals if goal not in both], inks.MARKS["goal"], BOX, LETTER_G),
        (both, inks.MARKS["goal"], BOX, ""),
        (start, inks.MARKS["start"], LEFT_HALF if both else DISC, LETTER_S),
    ]
    for squares, colour, outline, letter in kinds:
        for shape, fill, width in (outline, colour, 0.04), (letter, "none", 0.07):
            if squares and shape:
                path = "".join(f"M{x} {y}{shape}" for x, y in squares)
                yield f'<path d="{path}" fill="{fill}" stroke="{inks.STROKE_WALL}" stroke-width="{width}"/>'


def fill_squares(mask: Mask, paint: str) -> Iterator[str]:
    yield from draw_runs(mask, band(paint, "-.5 0"))


def fill_between(mask: Mask, paint: str) -> Iterator[str]:
    """Fills the space between the middles of each 2×2 squares that are all in the mask."""
    yield from draw_runs(mask[1:, 1:] & mask[1:, :-1] & mask[:-1, 1:] & mask[:-1, :-1], band(paint, "0 .5"))


def band(paint: str, offset: str) -> str:
    """The attributes of a stroke one square thick, which is shorter to write than a rectangle."""
    return f'stroke="{paint}" stroke-linecap="butt" shape-rendering="crispEdges" transform="translate({offset})"'


def draw_runs(mask: Mask, attributes: str) -> Iterator[str]:
    ys, xs, lengths = runs(mask)
    yield from paths("h%d", attributes, np.column_stack([xs, ys]), (1, 0), lengths)


def runs(mask: Mask) -> tuple[Ints, Ints, Ints]:
    """The row, first column and length of each run along the rows of a mask."""
    rows, columns = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    return rows[::2], columns[::2], columns[1::2] - columns[::2]


def places(mask: Mask) -> Ints:
    return np.argwhere(mask)[:, ::-1]


def paths(command: str, attributes: str, starts: Ints, step: Position, lengths: Ints | None = None) -> Iterator[str]:
    """Paths that repeat `command` at each start. It moves the pen by `step`, times its length if it has one."""
    ends = starts + (step if lengths is None else np.outer(lengths, step))
    for first in range(0, len(starts), MAX_SEGMENTS):
        part = slice(first, first + MAX_SEGMENTS)
        moves = starts[part].copy()
        moves[1:] -= ends[part][:-1]
        numbers = moves if lengths is None else np.column_stack([moves, lengths[part]])
        path = f"m%d %d{command}" * len(moves) % tuple(numbers.ravel().tolist())
        yield f'<path d="{path.replace(" -", "-")}" {attributes}/>'
