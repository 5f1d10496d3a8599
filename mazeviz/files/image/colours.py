"""Markers that are shown by colour: the inks of our own exports, and other people's coloured ends."""

import numpy as np
from PIL import Image, ImageColor

from mazeviz.engine.arrays import Floats, Ints, Mask, Position
from mazeviz.files.image.found import Found
from mazeviz.files.image.squares import PART
from mazeviz.files.regions import boxes, positions, regions

Marks = dict[str, list[Position]]
NEAR = 45  # a distance in RGB
HUES = {"red": 0, "orange": 35, "yellow": 60, "green": 125, "blue": 215, "purple": 295}  # degrees
FRINGE = 0.3  # of the strongest patch: a weaker one is a fringe that JPEG left
STANDS_OUT = 1.5  # times the paint of a route of the same hue
MAX_SPOT = 3  # squares a side: more is a route
MIN_PAINT, MIN_SPOT, PAINTED = 6, 18, 30  # of a square's 255


def own_marks(image: Image.Image, found: Found, inks: dict[str, str]) -> Marks:
    """The painted squares, by the name of the ink that is nearest in hue."""
    ys, xs = np.nonzero((found.squares.paint > PAINTED) & ~found.squares.walls)
    hues = hue_of(np.array([ImageColor.getrgb(ink) for ink in inks.values()]))
    nearest = nearest_hue(colours_at(image, found, xs, ys), hues)
    return {name: positions(xs[nearest == at], ys[nearest == at]) for at, name in enumerate(inks) if name != "route"}


def are_inked(image: Image.Image, found: Found, squares: list[Position], ink: str) -> bool:
    xs, ys = np.array(squares, int).reshape(-1, 2).T
    return bool((np.linalg.norm(colours_at(image, found, xs, ys) - ImageColor.getrgb(ink), axis=1) < NEAR).all())


def colours_at(image: Image.Image, found: Found, xs: Ints, ys: Ints) -> Floats:
    """Of the pixels in the middles of these squares."""
    if not len(xs):
        return np.empty((0, 3))
    rows, columns = found.middles
    return np.asarray(np.asarray(image)[rows[ys].astype(int), columns[xs].astype(int)], np.float32)


def spots(image: Image.Image, found: Found) -> list[tuple[str, Position]]:
    """The hue and square of each small patch of paint, but for the pieces of a route."""
    paint = found.squares.paint * ~found.squares.walls
    if paint.max() < MIN_PAINT:
        return []
    hues = hue_of_squares(image, found)
    on_border = np.ones(paint.shape, bool)
    on_border[1:-1, 1:-1] = False
    rooms = found.grid.rooms[found.box]
    patches, routes = [], dict.fromkeys(HUES, 0.0)
    for at, name in enumerate(HUES):
        labels, _ = regions((paint >= MIN_PAINT) & (hues == at))
        for rows, columns in boxes(labels):
            if max(rows.stop - rows.start, columns.stop - columns.start) > MAX_SPOT:
                routes[name] = max(routes[name], float(np.median(paint[rows, columns][labels[rows, columns] > 0])))
                continue
            y, x = heart(paint[rows, columns], rooms[rows, columns], on_border[rows, columns])
            patches.append((name, (columns.start + x, rows.start + y)))
    strongest = max((int(paint[y, x]) for _, (x, y) in patches), default=0)
    least = max(FRINGE * strongest, MIN_SPOT)
    return [(name, (x, y)) for name, (x, y) in patches if paint[y, x] > max(least, STANDS_OUT * routes[name])]


def stands_out(found: Found, square: Position) -> bool:
    """Whether a spot has more paint than a route, if there is one. JPEG gives pieces of a route other hues."""
    paint = found.squares.paint * ~found.squares.walls
    painted = paint[paint >= MIN_PAINT]
    return len(painted) <= 2 * MAX_SPOT**2 or bool(paint[square[::-1]] > min(STANDS_OUT * np.median(painted), PART))


def heart(paint: Ints, rooms: Mask, on_border: Mask) -> tuple[int, int]:
    """The square that a patch stands for: a gap that it is in, or else its fullest room."""
    for choice in on_border & (paint > paint.max() / 2), rooms & (paint > 0), paint > 0:
        if choice.any():
            break
    y, x = np.unravel_index((paint * choice).argmax(), paint.shape)
    return int(y), int(x)


def hue_of_squares(image: Image.Image, found: Found) -> Ints:
    """For each square, the place in HUES of its paint's mean colour."""
    step = max(int(found.grid.pitch) // 8, 1)
    ys, xs = (step * axis for axis in np.nonzero(found.inking.paint[::step, ::step]))
    rows, columns = found.grid.rows, found.grid.columns
    shape = len(rows.lines), len(columns.lines)
    squares = np.ravel_multi_index((rows.square_at(ys), columns.square_at(xs)), shape)
    painted, which = np.unique(squares, return_inverse=True)
    sums = np.column_stack([np.bincount(which, channel) for channel in np.asarray(image)[ys, xs].T])
    hues = np.full(shape, -1, np.int8)
    hues.flat[painted] = nearest_hue(sums.astype(float), np.array(list(HUES.values())))
    return hues[found.box]


def hue_of(colours: Floats) -> Floats:
    red, green, blue = colours.T
    return np.asarray(np.degrees(np.arctan2(np.sqrt(3) * (green - blue), 2 * red - green - blue)))


def nearest_hue(colours: Floats, hues: Floats) -> Ints:
    return np.asarray(np.cos(np.radians(hue_of(colours)[:, None] - hues)).argmax(axis=1))
