"""Finds the grids that a picture's ink may be drawn on, from the rhythm of its edges."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from mazeviz.engine.arrays import Floats, Ints
from mazeviz.engine.maze import MAX_SQUARES
from mazeviz.files.image.edges import Edges
from mazeviz.files.image.grid import Axis, Grid, blocks_at
from mazeviz.files.image.stretching import stretched_grid

FINENESS = 32  # steps of frequency between one count of lines and the next
MIN_RHYTHM = 0.4  # 1 if every edge is in step
MIN_PITCH = 1.99  # pixels; only an exact grid is finer
MIN_REPEATS = 0.9  # of a pitch, from the first edge to the last
MIN_FIT = 0.55  # the share of edges that are on the grid; the rest may be a drawn route
CLOSE_FIT = 0.9  # squares of a few pixels fit by chance, so more is asked of them
FEW_PIXELS = 6
PLAY = 0.11  # how far an edge may be from its place, as a share of the pitch
MAX_PITCHES = 32
FEW_SQUARES = 250_000
MIN_DENSITY = 0.02  # edges a square, in a larger exact grid
FULL_USE, GOOD_USE = 0.9, 0.65  # of the lines of an exact grid; a stretched one is less likely to fit by chance
MAX_GRIDS = 8
MAX_OBLONG = 4
SLIVER = 0.7  # of a block or a room
THIN = 0.4  # a wall's largest share of the pitch, if it is a line


def grids_of(edges: tuple[Edges, Edges]) -> list[Grid]:
    grids = [
        Grid(rows, columns)
        for rows, columns in product(*map(axes_of, edges))
        if rows.lines.any() == columns.lines.any() and 1 / MAX_OBLONG < rows.pitch / columns.pitch < MAX_OBLONG
    ]
    grids.sort(key=precedence, reverse=True)
    exact = exact_grid(edges)
    squares = len(exact.rows.lines) * len(exact.columns.lines)
    is_sparse = sum(each.rising.sum() for each in edges) < MIN_DENSITY * exact.pitch * squares
    is_too_large = any(each.places.size and np.ptp(each.places) > MAX_SQUARES * exact.pitch for each in edges)
    if is_too_large or (squares > FEW_SQUARES and is_sparse):
        return grids[:MAX_GRIDS]
    axes = zip(edges, (exact.rows, exact.columns), strict=True)
    is_full = all(each.use_of(axis.pitch) > (FULL_USE if axis.pitch % 1 == 0 else GOOD_USE) for each, axis in axes)
    return [*grids[:MAX_GRIDS], replace(exact, is_certain=is_full)]


def exact_grid(edges: tuple[Edges, Edges]) -> Grid:
    """The largest blocks that have every edge between them: of a whole number of pixels, or stretched evenly."""
    scale = int(np.gcd.reduce(np.concatenate([np.diff(each.places) for each in edges]))) or 1
    if scale == 1 and (stretched := stretched_grid(edges)):
        return stretched

    def axis_of(each: Edges) -> Axis:
        first = each.places[0] % scale if each.places.size else 0
        return whole_blocks(np.arange(first - scale, each.length + scale, scale), each.length, scale)

    return Grid(axis_of(edges[0]), axis_of(edges[1]))


def precedence(grid: Grid) -> float:
    """The coarsest go first: thin walls before blocks the size of their rooms, and thick walls before like blocks."""
    if grid.is_certain:
        return np.inf
    return grid.rows.pitch * grid.columns.pitch * (4.4 if grid.thin else 1 if grid.blocks else 1.1)


def axes_of(edges: Edges) -> Iterator[Axis]:
    length = edges.length
    for pitch in pitches(edges):
        least = MIN_FIT if pitch > FEW_PIXELS else CLOSE_FIT
        both = edges.rising + edges.falling
        cuts, fit = comb(both, pitch, phase(both, pitch))
        if fit > least and (pitch > FEW_PIXELS / 2 or np.ptp(np.diff(cuts)) <= 1):
            yield whole_blocks(cuts, length, pitch)

        first = phase(edges.rising, pitch)
        thickness = (phase(edges.falling, pitch) - first) % pitch
        starts, fit_of_starts = comb(edges.rising, pitch, first)
        stops, fit_of_stops = comb(edges.falling, pitch, first + thickness)
        if min(fit_of_starts, fit_of_stops) > least and 0.5 < thickness < pitch - 0.5:
            yield lines_at(starts, np.maximum(stops, starts + 1), length, pitch, thickness < THIN * pitch)


def pitches(edges: Edges) -> list[float]:
    """The distances at which edges repeat, the longest first."""
    places = edges.places
    if len(places) < 2:
        return []
    size = 1 << int(FINENESS * len(edges.rising)).bit_length()
    strength = abs(np.fft.fft(edges.rising, size)) + abs(np.fft.fft(edges.falling, size))
    peaks = (strength > np.roll(strength, 1)) & (strength >= np.roll(strength, -1))
    frequencies = np.flatnonzero(peaks & (strength > MIN_RHYTHM * strength[0]))[1:]

    def is_outdone(frequency: int) -> bool:
        """By a finer rhythm that is no harmonic of this one. A few lines fall in step with many rhythms by chance."""
        finer = strength[frequency : int(1.8 * frequency)]
        return bool(finer.max(initial=0) > 1.02 * strength[frequency])

    repeating = frequencies[(frequencies * np.ptp(places) > MIN_REPEATS * size) & (size / frequencies >= MIN_PITCH)]
    return [size / each for each in repeating[:MAX_PITCHES].tolist() if not is_outdone(each)]


def phase(counts: Floats, pitch: float) -> float:
    """Where in each pitch the edges gather."""
    turns = np.exp(2j * np.pi * np.arange(len(counts)) / pitch)
    rough = counts @ turns
    near = abs(np.angle(turns * rough.conjugate())) < np.pi / 2  # so that strays do not pull it aside
    return float(np.angle(counts[near] @ turns[near]) / (2 * np.pi) % 1 * pitch)


def comb(counts: Floats, pitch: float, first: float) -> tuple[Ints, float]:
    """Even places, each moved to the strongest edge near it, and the share of edges that are near one."""
    places = first + pitch * np.arange(-2, len(counts) / pitch + 1)
    play = max(PLAY * pitch, np.clip(pitch / 3.2, 0.5, 1))  # edges are rounded to whole pixels
    steps = np.arange(-int(play) - 1, int(play) + 2)
    near = places.round().astype(int)[:, None] + steps[np.argsort(abs(steps))]
    valid = (abs(near - places[:, None]) <= play) & (near >= 0) & (near < len(counts))
    found = counts.take(near, mode="clip") * valid
    return near[np.arange(len(near)), found.argmax(axis=1)], float(found.sum() / max(counts.sum(), 1))


def whole_blocks(cuts: Ints, length: int, pitch: float) -> Axis:
    """Without the slivers that the edge of the picture leaves."""
    cuts = np.unique(cuts.clip(0, length))
    wide = np.flatnonzero(np.diff(cuts) >= min(int(SLIVER * pitch), np.diff(cuts).max()))
    return blocks_at(cuts[wide[0] : wide[-1] + 2], pitch)


def lines_at(starts: Ints, stops: Ints, length: int, pitch: float, thin: bool) -> Axis:
    cuts = np.maximum.accumulate(np.column_stack([starts, stops]).ravel())
    lines = np.arange(len(cuts) - 1) % 2 == 0
    whole, shown = np.diff(cuts), np.diff(cuts.clip(0, length))
    is_just_beyond = thin & (np.minimum(cuts[1:], length - cuts[:-1]) >= -max(PLAY * pitch / 3, 1))
    seen = np.flatnonzero(np.where(lines, (shown > 0) | is_just_beyond, shown >= SLIVER * whole))
    kept = slice(seen[0], seen[-1] + 1) if len(seen) else slice(0, len(lines))
    return Axis(cuts[kept.start : kept.stop + 1].clip(0, length), pitch / 2, lines[kept], thin)
