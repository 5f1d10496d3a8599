"""The start and goal of a maze in a picture, and the marks in it that they do not explain."""

from dataclasses import dataclass
from math import dist

import numpy as np

from mazeviz.engine.arrays import Floats, Mask, Picture, Position
from mazeviz.engine.maze import Maze
from mazeviz.files.image.cropping import grown
from mazeviz.files.image.fitting import MARKED, GridFit
from mazeviz.files.image.sampling import STRONG, pixels_at, points
from mazeviz.files.plausibility import entrances, reading_order
from mazeviz.files.regions import boxes, neighbours, positions_in, regions

MAX_SPOT = 3  # squares a side: a longer mark is a route
MAX_PATCHES = 100  # of one colour: more are a pattern
NEAR = 2  # squares: a mark this near to an end belongs to it
REACH = 3  # squares beyond the maze, within which paint may belong to it
POINTS = 8  # along each side of a square, at which paint beyond the maze is looked for
MIN_SPOT, MIN_BLOCK = 0.1, 0.6  # of a square: less paint is a blur, and more is no arrow
HUES = {"green": (75, 165), "red": (-25, 20), "blue": (-170, -100)}  # degrees


@dataclass(frozen=True)
class Spot:
    """A small mark. Its colour is one of HUES, "other", or "ink" if it is in the colour of the walls."""

    square: Position
    colour: str


@dataclass(frozen=True)
class Ends:
    """`doubtful` holds the candidates, if the picture does not say which of them are the ends."""

    start: Position | None = None
    goal: Position | None = None
    doubtful: tuple[Position, ...] = ()


def find_ends(pixels: Picture, fit: GridFit) -> Ends:
    """A green and a red spot, or else two gaps in the outer wall, or else whatever spots, gaps and route there are."""
    spots = find_spots(pixels, fit)
    green, red = ([spot.square for spot in spots if spot.colour == colour] for colour in ("green", "red"))
    if len(green) == len(red) == 1:
        return Ends(green[0], red[0])
    if len(spots) > 2:  # the dots of a route, or coins
        spots = []
    gaps = list(fit.crop.gaps) if fit.crop else []
    inner = [spot.square for spot in spots if all(dist(spot.square, gap) > NEAR for gap in gaps)]
    have_roles = all(spot.colour in ("green", "red", "ink") for spot in spots)  # beside blue, red may be the start
    if len(gaps) == 2:
        pair = in_order(gaps, spots)
        is_told = not inner and (have_roles or pair == in_order(gaps, []))
        return Ends(*pair, doubtful=() if is_told else (*gaps, *inner))
    if len(gaps) == len(inner) == 1:
        pair = in_order(gaps + inner, spots)
        return Ends(*pair, doubtful=() if have_roles else pair)

    maze = Maze(fit.walls)
    if len(spots) == 2:
        pair = in_order([spot.square for spot in spots], spots)
        return Ends(*pair, doubtful=() if pair == (maze.default_start, maze.default_goal) else pair)
    if tips := route_tips(fit.marked):
        stops_in_doorway = fit.grid.has_lines and any((x + y) % 2 and (x, y) not in gaps for x, y in tips)
        return Ends(*in_order(tips, spots), doubtful=tuple(tips) if stops_in_doorway else ())

    start, goal = entrances(fit.walls)
    taken = start or maze.default_start, goal or maze.default_goal
    if len(inner) == 1 and not gaps and np.count_nonzero(fit.marked) <= MAX_SPOT**2:
        if not have_roles and np.count_nonzero(fit.marked) > 1:  # it may be a short route
            return Ends(doubtful=(inner[0],))
        if inner[0] == taken[0]:
            return Ends(start=inner[0])
        return Ends(goal=inner[0], doubtful=() if inner[0] == taken[1] or red else (inner[0],))
    # Marks show the ends somehow. Unless they lie on the ends that are taken, those are in doubt.
    # A route that runs on through a corner does not end there.
    passes_corner = not (start or goal) and any(neighbours(fit.marked)[y, x] > 1 for x, y in taken)
    is_told = not fit.marked.any() or (all(fit.marked[y, x] for x, y in taken) and not passes_corner)
    if is_told and (len(gaps) < 2 or (start and goal)):
        return Ends(start, goal)
    return Ends(start, goal, (*gaps, *inner) or taken)


def route_tips(marked: Mask) -> list[Position]:
    """The two ends of the marks, if they make one long line with no branch."""
    if np.count_nonzero(marked) <= MAX_SPOT:
        return []
    beside = neighbours(marked) * marked
    tips = positions_in(beside == 1, 3)
    return tips if len(tips) == 2 and beside.max() == 2 and len(regions(marked)[1]) == 1 else []


def in_order(pair: list[Position], spots: list[Spot]) -> tuple[Position, Position]:
    """Green is the start and red the goal. Without those colours, the start comes first in reading order."""

    def has(square: Position, colour: str) -> bool:
        return any(spot.colour == colour and dist(spot.square, square) <= 1 for spot in spots)

    start, goal = sorted(pair, key=lambda square: (not has(square, "green"), has(square, "red"), reading_order(square)))
    return start, goal


def find_spots(pixels: Picture, fit: GridFit) -> list[Spot]:
    if not fit.marked.any():
        return []
    paint, ink = fit.squares.paint * ~fit.walls, fit.squares.ink * ~fit.walls
    hues = paint_hues(pixels, fit, paint > 0)
    masks = {colour: is_hue(hues, colour) for colour in HUES}
    masks["other"] = (paint > 0) & ~np.any(list(masks.values()), axis=0)
    masks["ink"] = (ink > MARKED) & ~grown(paint > 0)
    spots = []
    for colour, mask in masks.items():
        labels, sizes = regions(mask, corners=True)
        patches = boxes(labels) if len(sizes) <= MAX_PATCHES else []
        if any(max(labels[box].shape) > MAX_SPOT for box in patches):
            continue  # the short marks are then dashes of the route
        for label, box in enumerate(patches, 1):
            cover = (ink if colour == "ink" else paint)[box] * (labels[box] == label)
            covers = {(x + box[1].start, y + box[0].start): int(cover[y, x]) for x, y in positions_in(cover > 0)}
            spots.append(Spot(main_square(covers, fit), colour))
    return spots


def main_square(covers: dict[Position, int], fit: GridFit) -> Position:
    """The square that a spot stands for: a gap that it fills, or else the fullest room, nearest to its middle."""
    gaps = fit.crop.gaps if fit.crop else ()
    middle = np.mean(list(covers), axis=0)

    def rank(square: Position) -> tuple[bool, bool, int, float]:
        fills_gap = square in gaps and covers[square] > max(covers.values()) / 2
        is_room = fit.grid.has_lines and square[0] % 2 == square[1] % 2 == 1
        return fills_gap, is_room, covers[square], -dist(square, middle)

    return max(covers, key=rank)


def paint_hues(pixels: Picture, fit: GridFit, painted: Mask) -> Floats:
    """The hue of the paint in each painted square, in degrees from -180 to 180. Elsewhere, and for grey, NaN."""
    hues = np.full(painted.shape, np.nan, np.float32)
    ys, xs = np.nonzero(painted)
    if len(ys):
        rows = points(fit.grid.rows, has_lines=False)[:, ys].clip(0, len(pixels) - 1).astype(int)
        columns = points(fit.grid.columns, has_lines=False)[:, xs].clip(0, pixels.shape[1] - 1).astype(int)
        samples = pixels[rows[:, None], columns[None]].reshape(-1, len(ys), 3)
        _, is_paint = fit.grid.colours.measure(samples)
        hues[ys, xs] = np.where(is_paint.any(axis=0), mean_hue(samples * is_paint[..., None]), np.nan)
    return hues


def mean_hue(samples: Picture) -> Floats:
    """In degrees, along the first axis."""
    red, green, blue = samples.sum(axis=0, dtype=np.float32).T
    return np.asarray(np.degrees(np.arctan2(np.sqrt(3) * (green - blue), 2 * red - green - blue)))


def has_spot_outside(pixels: Picture, fit: GridFit, ends: Ends) -> bool:
    """Whether paint beside the maze may be an end. An arrow at the end that its colour suits is none."""
    if all(end and fit.marked[end[::-1]] for end in (ends.start, ends.goal)):
        return False
    axes = fit.grid.rows, fit.grid.columns
    steps = [max(axis.pitch / POINTS, 1) for axis in axes]
    ys, xs = (
        np.arange(max(axis.extent[0] - REACH * axis.pitch, 0), min(axis.extent[1] + REACH * axis.pitch, side), step)
        for axis, side, step in zip(axes, pixels.shape, steps, strict=False)
    )
    rows, columns = ((places - axis.middles[0]) / axis.pitch for places, axis in zip((ys, xs), axes, strict=True))
    samples = pixels_at(pixels, ys, xs)
    paint = fit.grid.colours.measure(samples)[1]
    height, width = fit.walls.shape
    paint[np.ix_((rows > -0.5) & (rows < height - 0.5), (columns > -0.5) & (columns < width - 0.5))] = False
    labels, sizes = regions(paint, corners=True)
    areas = sizes * np.prod(steps) / fit.grid.square_area
    spots = np.flatnonzero(areas > MIN_SPOT)
    for at in spots if len(spots) <= 2 else ():  # more are letters or ornaments
        down, across = np.nonzero(labels == at + 1)
        if max(np.ptp(rows[down]), np.ptp(columns[across])) > MAX_SPOT:
            continue  # a title bar, a frame or clip art
        hue = mean_hue(samples[down, across])
        suited = [end for end, other in ((ends.start, "red"), (ends.goal, "green")) if end and not is_hue(hue, other)]
        is_at_end = any(dist(end, (columns[across].mean(), rows[down].mean())) <= REACH for end in suited)
        is_block = not fit.grid.has_lines and areas[at] > MIN_BLOCK
        if is_block or not is_at_end:
            return True
    return False


def painted_outer_wall(pixels: Picture, fit: GridFit) -> Mask:
    """The squares of an outer wall in lines that are paint in the middle, as an end that fills a gap is."""
    painted = np.zeros_like(fit.walls)
    grid = fit.grid
    for side in (np.s_[[0, -1], 1::2], np.s_[1::2, [0, -1]]) if grid.has_lines and fit.crop else ():
        levels, paint = grid.colours.measure(
            pixels_at(pixels, grid.rows.middles[side[0]], grid.columns.middles[side[1]])
        )
        painted[side] = paint & (levels < STRONG)
    return painted & fit.walls


def is_hue(hues: Floats, colour: str) -> Mask:
    low, high = HUES[colour]
    return (low < hues) & (hues < high)


def unexplained_marks(fit: GridFit, ends: list[Position]) -> Mask:
    """The marks that might be walls or costs. An end, or a narrow route that leads from one, is neither."""
    floor, squares = ~fit.walls, fit.squares
    stained = floor & (squares.ink > MARKED)
    filled = floor & (squares.paint > 50) & (squares.paper <= MARKED)
    if not fit.marked.any():
        return np.zeros_like(floor)
    at_ends = np.zeros_like(floor)
    for x, y in ends:
        at_ends[y, x] = True
    at_ends = grown(at_ends)
    labels, _ = regions(fit.marked | at_ends & floor)
    from_ends = np.isin(labels, labels[at_ends & floor])
    wide = np.pad(filled[1:, 1:] & filled[1:, :-1] & filled[:-1, 1:] & filled[:-1, :-1], [(0, 1), (0, 1)])
    return np.asarray((stained | filled) & ~from_ends | grown(wide) & filled & ~grown(at_ends))
