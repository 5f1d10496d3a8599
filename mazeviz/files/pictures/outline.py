"""Finds the maze among all the squares of a picture: inside its margin and frame, and apart from its title."""

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.files.entrances import border, gaps
from mazeviz.files.pictures.boxes import Box, bounds, extent, margins_of, shifted, whole

MOST_GAPS = 4  # in a border
MOST_FRAMES = 3  # one inside another
MOSTLY = 0.6  # of a line of squares
FRAME = 0.8  # of a line of squares, if it is a frame
LEAST_RIVAL = 0.25  # of the maze's corners: a part with as many is not a title


def maze_box(walls: Mask, frames: int = MOST_FRAMES) -> Box:
    box = busiest(walls, whole(walls))
    within = peeled(walls, box)
    if frames and within != box and walls[within].any():
        inner = maze_box_in(walls, within, frames - 1)
        if stands_clear(walls, inner) and is_enclosed(walls[inner]) and holds_most(walls[inner], walls[within]):
            return inner
    return without_stubs(walls, box)


def holds_most(part: Mask, walls: Mask) -> bool:
    return bool(part[1:-1, 1:-1].any()) and corners(np.pad(part, 1)) > MOSTLY * corners(walls)


def maze_box_in(walls: Mask, box: Box, frames: int) -> Box:
    """Only a part with a clear moat is looked into, since a frame has one and a maze's own border has not."""
    inner = busiest(walls, box)
    return inner if inner == box else shifted(maze_box(walls[inner], frames), inner)


def stands_clear(walls: Mask, box: Box) -> bool:
    """Whether the lines just outside the box have little wall, and its sides do not run on through them."""
    return not any(line.mean() > 1 - MOSTLY or (line[0] and line[-1]) for line in lines_outside(walls, box))


def lines_outside(mask: Mask, box: Box) -> tuple[Mask, ...]:
    rows, columns = box
    around = np.pad(mask, 1)[rows.start : rows.stop + 2, columns.start : columns.stop + 2]
    return around[0, 1:-1], around[-1, 1:-1], around[1:-1, 0], around[1:-1, -1]


def busiest(walls: Mask, box: Box) -> Box:
    """Cut along blank rows and columns, and keep the parts with many corners."""
    while True:
        box = shifted(bounds(walls[box]), box)
        part = walls[box]
        if is_enclosed(part, 2):  # a blank line is then a straight way through
            return box
        rows, columns = busiest_rows(part), busiest_rows(part.T)
        smaller = shifted((rows, columns if rows == whole(part)[0] else whole(part)[1]), box)
        if smaller == box:
            return box
        box = smaller


def busiest_rows(walls: Mask) -> slice:
    bands = np.flatnonzero(np.diff(walls.any(axis=1), prepend=False, append=False)).reshape(-1, 2).tolist()
    if len(bands) > 1:
        counts = [corners(walls[start:stop]) for start, stop in bands]
        least = LEAST_RIVAL * max(counts)
        bands = [band for band, count in zip(bands, counts, strict=True) if count >= least]
    return slice(bands[0][0], bands[-1][1]) if bands else slice(0, len(walls))


def corners(walls: Mask) -> int:
    """A maze has many, and a bar or a frame few."""
    return int(np.count_nonzero(walls[1:, 1:] ^ walls[1:, :-1] ^ walls[:-1, 1:] ^ walls[:-1, :-1]))


def peeled(walls: Mask, box: Box) -> Box:
    """Without the outer lines that may be a frame: those that are mostly wall, and the outermost in any case."""
    loose = [walls[box].mean(axis=axis) < FRAME for axis in (1, 0)]
    for lines in loose:
        lines[[0, -1]] = False
    return shifted((extent(loose[0]), extent(loose[1])), box)


def without_stubs(walls: Mask, box: Box) -> Box:
    """Without arrows and clip art that touch the border."""
    part = walls[box]
    rows, columns = (extent(counts >= MOSTLY * counts.max()) for counts in (part.sum(axis=1), part.sum(axis=0)))
    is_maze = is_enclosed(part[rows, columns], 2) and stands_clear(part, (rows, columns))
    return shifted((rows, columns), box) if is_maze else box


def without_solid_margin(walls: Mask) -> tuple[Box, bool]:
    """Keep one square of a margin that is the colour of the walls. Also says whether two entrances notch it."""
    rows, columns = bounds(~walls)
    (rows, row_notches), (columns, column_notches) = bordered(walls, rows), bordered(walls.T, columns)
    notches = np.array([row_notches, column_notches])
    cut = margins_of((rows, columns), walls) > 0
    # Where only the notched sides are thick, the notches are dead ends.
    return (rows, columns), bool(notches.sum() == 2 and (cut.all() or not cut[notches].all()))


def bordered(walls: Mask, rows: slice) -> tuple[slice, list[bool]]:
    """These rows with one row of border at each end, and whether each of those holds an entrance."""
    first, last = rows.start, rows.stop - 1
    notched = [bool(np.count_nonzero(~walls[row]) == 1) for row in (first, last)]
    while notched[0] and first < last and np.array_equal(walls[first], walls[first + 1]):
        first += 1
    while notched[1] and first < last and np.array_equal(walls[last], walls[last - 1]):
        last -= 1
    return slice(max(first - (not notched[0]), 0), min(last + 1 + (not notched[1]), len(walls))), notched


def is_enclosed(walls: Mask, most_gaps: int = MOST_GAPS) -> bool:
    if min(walls.shape) < 3:
        return False
    sides = walls[0], walls[-1], walls[:, 0], walls[:, -1]
    count = gap_count(walls)
    return count <= most_gaps and int((~border(walls)).sum()) <= 3 * count and all(side.mean() > 0.5 for side in sides)


def gap_count(walls: Mask) -> int:
    ring = border(walls)
    return len(gaps(np.roll(ring, -ring.argmax())))
