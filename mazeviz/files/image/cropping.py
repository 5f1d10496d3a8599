"""Finds the maze among the squares of a whole picture, which may also hold margins, a frame, titles and arrows."""

from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from mazeviz.engine.arrays import Mask, Position
from mazeviz.files.plausibility import border, border_gaps, doorstep, narrow_share
from mazeviz.files.regions import Slices, boxes, neighbours, positions_in, regions

MAX_GAPS = 4  # in an outer wall
MIN_SHARE = 0.4  # of the outline of all walls, that must lie in the maze
MIN_SHAPE = 9  # squares a side
FRAME = 2  # squares, with the margin inside it
MAX_OPEN = 0.2  # the share of an outer wall that its gaps may take
MIN_THIN = 0.8  # the share of the walls that are one square thick; with less, a map has solid obstacles


@dataclass(frozen=True)
class Crop:
    """A maze with an outer wall. If its outline is no rectangle, `outside` is the floor round it."""

    box: Slices
    gaps: tuple[Position, ...]
    outside: Mask | None = None
    is_framed: bool = False
    has_thick_wall: bool = False  # or a margin in the colour of the walls, which `box` may leave out


def find_enclosed(walls: Mask) -> Crop | None:
    """The main group of walls, or else all the large groups together, if an outer wall runs round."""
    outline = walls & grown(~walls)
    for whole in group_boxes(walls):
        inner = peeled(walls, whole)
        is_map = narrow_share(walls[inner]) < MIN_THIN and np.count_nonzero(walls[whole]) == np.count_nonzero(walls)
        box = whole if is_map else inner  # an obstacle may run along a whole side
        is_main = np.count_nonzero(outline[box]) > np.count_nonzero(outline) * MIN_SHARE
        if is_main and (crop := as_rectangle(walls, box) or as_shape(walls, box)):
            return inside_frame(walls, crop) or replace(crop, has_thick_wall=inner != whole)
    return None


def bounds(mask: Mask) -> Slices:
    ys, xs = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return slice(int(ys[0]), int(ys[-1]) + 1), slice(int(xs[0]), int(xs[-1]) + 1)


def grown(mask: Mask) -> Mask:
    """The mask, and all the squares that touch it."""
    padded = np.pad(mask, 1)
    rows = padded[:-2] | padded[1:-1] | padded[2:]
    return rows[:, :-2] | rows[:, 1:-1] | rows[:, 2:]


def group_boxes(walls: Mask) -> list[Slices]:
    """Round the wall with the longest outline and those that interlock with it, and then round ever more walls."""
    if not walls.any():
        return []
    labels, sizes = regions(walls, corners=True)
    is_large = np.insert(sizes >= np.sqrt(sizes.max()), 0, False)  # letters and arrows are not
    labels = (np.cumsum(is_large, dtype=np.int32) * is_large)[labels]
    spans = np.array([(ys.start, xs.start, ys.stop, xs.stop) for ys, xs in boxes(labels)])
    starts, stops = spans[:, :2], spans[:, 2:]
    main = np.bincount(labels[grown(~walls)], minlength=2)[1:].argmax()
    overlaps = ((starts < stops[main]) & (stops > starts[main])).all(axis=1)
    encloses = ((starts < starts[main]) & (stops > stops[main])).all(axis=1)
    # A corridor that runs straight from gap to gap parts the walls into two of one length, a square apart.
    is_near = ((starts <= stops[main] + 1) & (stops >= starts[main] - 1)).all(axis=1)
    overlaps |= is_near & ((starts == starts[main]) & (stops == stops[main])).any(axis=1)
    found: list[Slices] = []
    for group in overlaps & ~encloses, ~encloses, overlaps:
        (top, left), (bottom, right) = starts[group].min(axis=0).tolist(), stops[group].max(axis=0).tolist()
        if (box := (slice(top, bottom), slice(left, right))) not in found:
            found.append(box)
    return found


def peeled(walls: Mask, box: Slices) -> Slices:
    """The box without solid margins, and without a bar that lies against the outer wall."""
    inside = walls[box]
    top, bottom, left, right = (spare_lines(each) for each in (inside, inside[::-1], inside.T, inside.T[::-1]))
    box = within(box, (slice(top, len(inside) - bottom), slice(left, inside.shape[1] - right)))
    return within(box, bounds(walls[box])) if walls[box].any() else box


def within(outer: Slices, inner: Slices) -> Slices:
    """A box that is relative to `outer`, made absolute."""
    ys, xs = (slice(a.start + b.start, a.start + b.stop) for a, b in zip(outer, inner, strict=True))
    return ys, xs


def spare_lines(lines: Mask) -> int:
    """How many solid lines lie before the outer wall, which is the first line with gaps or else the last without."""
    first = int(lines.all(axis=1).argmin())
    in_use = lines[first:].any(axis=0) & ~lines[first:].all(axis=0)
    has_gaps = int(np.count_nonzero(~lines[first] & in_use)) <= min(2, int(in_use.sum()) // 4)
    return first if has_gaps else max(first - 1, 0)


def as_rectangle(walls: Mask, box: Slices) -> Crop | None:
    inside = walls[box]
    if min(inside.shape) < 3 or inside.all() or 1 - border(inside).mean() > MAX_OPEN:
        return None
    gaps = border_gaps(inside)
    corners = set(product((0, inside.shape[1] - 1), (0, len(inside) - 1)))
    has_notch = any(len(gap) > 2 and corners.intersection(gap) for gap in gaps)
    if len(gaps) > MAX_GAPS or (has_notch and as_shape(walls, box)):
        return None
    return Crop(box, tuple(doorstep(gap, inside) for gap in gaps))


def as_shape(walls: Mask, box: Slices) -> Crop | None:
    """The outside is the floor that a brush of 3×3 squares can reach from beyond the box."""
    if min(walls[box].shape) < MIN_SHAPE:
        return None
    floor = np.pad(~walls[box], 3, constant_values=True)
    labels, _ = regions(~grown(~floor))
    outside = grown(labels == labels[0, 0])
    inside = floor & ~outside
    gaps = (inside & (neighbours(outside) > 0))[3:-3, 3:-3]
    if np.count_nonzero(gaps) > 2 or np.count_nonzero(inside) < gaps.size / 8:
        return None
    return Crop(box, tuple(positions_in(gaps)), outside[3:-3, 3:-3])


def inside_frame(walls: Mask, crop: Crop) -> Crop | None:
    """The maze inside, if `crop` is only a frame round it."""
    rows, columns = crop.box
    interior = slice(rows.start + FRAME, rows.stop - FRAME), slice(columns.start + FRAME, columns.stop - FRAME)
    framed = walls[interior]
    if crop.gaps or crop.outside is not None or min(framed.shape) < 5:
        return None
    first_ring = walls[crop.box][1:-1, 1:-1]
    if border(first_ring).any() and border(framed).any():  # no margin parts the frame from what it holds
        return None
    for box in group_boxes(framed):
        inner = as_rectangle(framed, peeled(framed, box))
        if inner and len(inner.gaps) <= 2 and framed[inner.box].sum() > framed.sum() / 2:
            return Crop(within(interior, inner.box), inner.gaps, is_framed=True)
    return None
