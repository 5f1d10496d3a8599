"""Proposes grids for a picture, from the rhythm of its edges.

Along each axis, ink begins at one phase of a period and ends at another. If the phases agree, the picture is made of
blocks. If they differ, it is made of lines with rooms between them.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from statistics import median

import numpy as np
from PIL import Image, ImageStat

from mazeviz.engine.arrays import Floats, Ints, Picture
from mazeviz.files.image.colours import FULL, ColourPair, some_rows
from mazeviz.files.regions import Slices

SAMPLED_ROWS = 600
NOISE = 40  # levels this near to ink or paper count as the colour itself
PAINT_WEIGHT = 0.2  # of an edge of paint, which may be a rule or a route
MIN_COHERENCE = 0.25  # of the edges with a period, from 0 to 1
RIVAL = 0.5  # a period is tried if it has this share of the best coherence
BETTER = 1.05  # as a ratio of coherences
MAX_PERIODS = 4
SMALL = 128  # squares a side
BUSY = 0.1  # edges for each square
MAX_DRIFT = 2  # pixels, between the edges of an enlarged picture and even ones
MAX_OBLONG = 1.7  # the ratio of a square's sides
FAINT_LINE, BOLD_LINE = 64, 170  # levels: a thin line may be smoothed to grey, but so may squared paper be
MAX_TILT, TILT_STEP = 3, 0.05  # degrees


@dataclass(frozen=True)
class Edges:
    """How much ink begins and ends at each boundary between two columns, as a share of the picture's height."""

    rising: Floats
    falling: Floats

    @property
    def both(self) -> Floats:
        return self.rising + self.falling

    @property
    def length(self) -> int:
        """Of the axis, in pixels."""
        return len(self.rising) - 1

    def swapped(self) -> "Edges":
        return Edges(self.falling, self.rising)


@dataclass(frozen=True)
class GridAxis:
    """The middles and sizes, in pixels, of the columns or the rows of a grid."""

    middles: Floats
    sizes: Floats

    def __len__(self) -> int:
        return len(self.middles)

    def __getitem__(self, span: slice) -> "GridAxis":
        return GridAxis(self.middles[span], self.sizes[span])

    @property
    def pitch(self) -> float:
        """From one square to the next."""
        return float(np.ptp(self.middles) / (len(self) - 1) if len(self) > 1 else self.sizes[0])

    @property
    def cuts(self) -> Floats:
        """The boundaries of the squares, the outer two included."""
        return np.append(self.middles - self.sizes / 2, self.middles[-1] + self.sizes[-1] / 2)

    @property
    def extent(self) -> tuple[float, float]:
        """Where even squares with these middles would begin and end."""
        return float(self.middles[0] - self.pitch / 2), float(self.middles[-1] + self.pitch / 2)

    def near_cuts(self, profile: Floats) -> Floats:
        """The sum of a profile, which has a value for each boundary of pixels, round each of the cuts."""
        reach = max(self.pitch / 4, min(1.5, self.pitch / 3))
        starts = np.maximum(self.cuts - reach, np.insert(self.middles, 0, -np.inf))
        stops = np.minimum(self.cuts + reach, np.append(self.middles, np.inf))
        totals = np.insert(profile.cumsum(), 0, 0)
        first, last = (np.ceil(each).astype(int).clip(0, len(profile)) for each in (starts, stops))
        return np.asarray(totals[last] - totals[first])


@dataclass(frozen=True, eq=False)
class PixelGrid:
    """In a grid of lines, even rows and columns are lines of ink, and odd ones are rooms."""

    rows: GridAxis
    columns: GridAxis
    colours: ColourPair
    has_lines: bool = False
    line_level: int = FAINT_LINE  # how far a line must stand out from the rooms beside it
    is_traced: bool = False  # it was laid along a maze's own lines, so they are its walls and no coarser grid fits

    @property
    def square_area(self) -> float:
        return self.rows.pitch * self.columns.pitch

    @property
    def is_fine(self) -> bool:
        """A grid so fine has a boundary near every edge, and so fits any crisp picture."""
        return self.square_area < 9

    def __getitem__(self, box: Slices) -> "PixelGrid":
        return replace(self, rows=self.rows[box[0]], columns=self.columns[box[1]])


def even_axis(start: float, stop: float, count: int) -> GridAxis:
    size = (stop - start) / count
    return GridAxis(start + size * (np.arange(count) + 0.5), np.full(count, size))


def even_lines(start: float, stop: float, rooms: int, thickness: float) -> GridAxis:
    """Lines and rooms in turn, with a line at each end."""
    middles = np.linspace(start + thickness / 2, stop - thickness / 2, 2 * rooms + 1)
    room = (stop - start - thickness) / rooms - thickness
    return GridAxis(middles, np.resize([thickness, room], len(middles)))


def find_edges(pixels: Picture, colours: ColourPair) -> tuple[Edges, Edges]:
    """The edges between rows, and those between columns."""
    found = []
    for turned in pixels.swapaxes(0, 1), pixels:
        levels, paint = colours.measure(some_rows(turned, SAMPLED_ROWS))
        steps = np.diff(levels.clip(NOISE, FULL - NOISE).astype(np.float32), axis=1) / (FULL - 2 * NOISE)
        steps[paint[:, 1:] | paint[:, :-1]] *= PAINT_WEIGHT
        found.append(Edges(*(np.pad(np.maximum(sign * steps, 0).mean(axis=0), 1) for sign in (1, -1))))
    return found[0], found[1]


def without_frames(edges: Edges) -> Edges:
    """Gives less weight to edges that run the whole way, as those of frames and title bars do."""
    nearby = (np.convolve(each, np.ones(3))[1:-1].clip(0, 0.95) for each in (edges.rising, edges.falling))
    return Edges(edges.rising * (1 - next(nearby)), edges.falling * (1 - next(nearby)))


def find_periods(edges: Edges) -> list[float]:
    """The periods in pixels with which the edges repeat, plainest first."""
    size = 32 << edges.length.bit_length()  # padding makes the spectrum fine
    spectrum = (abs(np.fft.fft(edges.rising, size)) + abs(np.fft.fft(edges.falling, size))) / (edges.both.sum() or 1)
    # Sharp edges have overtones, which the broad shapes of a page lack.
    frequencies = np.arange(size // 2 + 1)
    coherence = np.mean([spectrum[overtone * frequencies % size] for overtone in (1, 1, 2, 3)], axis=0)
    padded = np.pad(coherence, 1, "reflect")
    peaks = np.flatnonzero((coherence > padded[:-2]) & (coherence >= padded[2:]))
    peaks = peaks[peaks > 1.5 * size / edges.length]
    peaks = peaks[coherence[peaks] >= max(RIVAL * coherence[peaks].max(initial=0), MIN_COHERENCE)]
    kept: list[int] = []
    for peak in peaks.tolist():
        # A finer grid fits whatever a coarser one does, so a harmonic counts only if it fits better.
        lower = [other for other in kept if abs(peak - other * round(peak / other)) < size / edges.length / 2]
        if all(coherence[peak] > BETTER * coherence[other] for other in lower):
            kept.append(peak)
    return [size / peak for peak in sorted(kept, key=lambda peak: -coherence[peak] / peak**0.2)[:MAX_PERIODS]]


def pair_periods(edges: tuple[Edges, Edges]) -> list[tuple[float, float]]:
    """The plainest periods down and across, longest first. One axis may repeat only with every second square."""
    pairs: dict[tuple[float, float], float] = {}
    for (rank, down), (other_rank, across) in product(*(enumerate(find_periods(each)) for each in edges)):
        if abs(max(down, across) / min(down, across) - 2) < 0.05:
            pairs[(down / 2, across) if down > across else (down, across / 2)] = rank + other_rank
        elif max(down, across) < MAX_OBLONG * min(down, across):
            pairs[down, across] = rank + other_rank + abs(down - across) / down
    return sorted(sorted(pairs, key=pairs.__getitem__)[:MAX_PERIODS], key=sum, reverse=True)


def propose_grids(edges: tuple[Edges, Edges], colours: ColourPair) -> list[PixelGrid]:
    """Grids that fit the edges, coarsest first."""
    inner = without_frames(edges[0]), without_frames(edges[1])
    grids = [grid for periods in pair_periods(inner) for grid in periodic_grids(inner, periods, colours)]
    fine = [grid for grid in grids if grid.is_fine and not grid.has_lines]
    divisor = np.gcd.reduce(np.concatenate([np.diff(np.flatnonzero(each.both)) for each in edges]))
    exact = {}  # by size, since both units often give the same grid
    for unit in None, divisor:  # among large obstacles, even the shortest run may be several squares
        rows, columns = axes = [exact_axis(each, unit) for each in edges]
        # Any crisp picture fits the grid of its smallest details, so that is only for a small or a busy one.
        if all(len(axis) <= max(SMALL, each.both.sum() / BUSY) for each, axis in zip(edges, axes, strict=True)):
            exact[len(rows), len(columns)] = PixelGrid(rows, columns, colours)
    return [grid for grid in grids if grid not in fine] + list(exact.values()) + fine


def periodic_grids(
    edges: tuple[Edges, Edges], periods: tuple[float, float], colours: ColourPair
) -> Iterator[PixelGrid]:
    axes = list(zip(edges, periods, strict=True))
    turns = [np.exp(2j * np.pi * (phase(each.falling, period) - phase(each.rising, period))) for each, period in axes]
    width = float(np.angle(sum(turns)) / (2 * np.pi))  # of a line, in periods; negative if the lines are light
    if abs(width) > 0.35:  # lines about as wide as rooms may be blocks
        rows, columns = (block_axis(each, period / 2) for each, period in axes)
        yield PixelGrid(rows, columns, colours)
    if 0.5 / min(periods) < abs(width) < 0.45:
        rows, columns = (line_axis(each if width > 0 else each.swapped(), period) for each, period in axes)
        for level in FAINT_LINE, BOLD_LINE:
            yield PixelGrid(rows, columns, colours if width > 0 else colours.swapped(), True, level)
    if abs(width) < 0.25:  # the lines may be rules between blocks
        rows, columns = (block_axis(each, period) for each, period in axes)
        yield PixelGrid(rows, columns, colours)


def phase(weights: Floats, period: float) -> float:
    """Where in the period the weights gather, as a share of it."""
    return float(np.angle(weights @ np.exp(2j * np.pi * np.arange(len(weights)) / period)) / (2 * np.pi))


def snapped(places: Floats, weights: Floats, period: float) -> Floats:
    """Each place, moved to the middle of the edges near it. Drawn and resized lines are never quite even."""
    reach = min(max(period / 7, 1.5), period / 2)
    totals, moments = np.pad([weights, weights * np.arange(len(weights))], [(0, 0), (1, 0)]).cumsum(axis=1)
    low, high = (np.ceil(places + side).astype(int).clip(0, len(weights)) for side in (-reach, reach))
    mass = totals[high] - totals[low]
    found = mass > 0.05 * mass.max()
    if not found.any():
        return places
    shifts = (moments[high] - moments[low])[found] / mass[found] - places[found]
    return np.asarray(places + np.interp(places, places[found], shifts))


def block_axis(edges: Edges, pitch: float) -> GridAxis:
    """The blocks that are at least half in the picture."""
    cuts = snapped(
        np.arange((phase(edges.both, pitch) % 1 - 1) * pitch, edges.length + pitch, pitch), edges.both, pitch
    )
    middles = (cuts[1:] + cuts[:-1]) / 2
    inside = (middles > 0) & (middles < edges.length)
    return GridAxis(middles[inside], np.diff(cuts)[inside])


def line_axis(edges: Edges, period: float) -> GridAxis:
    """Lines and rooms in turn. The first and last line may lie just beyond the picture."""
    begin, end = phase(edges.rising, period), phase(edges.falling, period)
    width = (end - begin) % 1 * period
    begins = np.arange(begin % 1 * period - period, edges.length + period, period)
    begins = begins[(begins + width > -period / 4) & (begins < edges.length + period / 4)]
    begins, ends = snapped(begins, edges.rising, period), snapped(begins + width, edges.falling, period)
    cuts = np.column_stack([begins, ends]).ravel()
    return GridAxis((cuts[1:] + cuts[:-1]) / 2, np.diff(cuts).clip(1))


def exact_axis(edges: Edges, unit: float | None) -> GridAxis:
    """The squares of a crisp picture, each `unit` pixels long, or else as long as its shortest runs of pixels."""
    runs = np.diff(np.flatnonzero(edges.both), prepend=0, append=edges.length)
    inner = runs[1:-1] if len(runs) > 2 else runs  # the outer two may be margins
    singles = inner[inner <= inner.min() + 1]  # a fractional scale makes squares of two sizes
    is_fractional = not unit and (inner.min() > 1 or is_slightly_enlarged(inner))
    unit = singles.mean() if is_fractional else unit or 1
    counts = np.where(is_fractional & (runs <= singles.max()), 1, np.round(runs / unit)).astype(int).clip(1)
    sizes = np.repeat(runs / counts, counts)
    return GridAxis(sizes.cumsum() - sizes / 2, sizes)


def is_slightly_enlarged(runs: Ints) -> bool:
    """Whether runs of one and two pixels are each one square. Enlarging spreads the two kinds evenly."""
    is_single = runs <= 2
    if np.count_nonzero(is_single) <= max(0.75 * len(runs), 8) or (unit := runs[is_single].mean()) <= 1.15:
        return False
    counts = np.where(is_single, 1, np.round(runs / unit))
    drift = np.cumsum(runs - counts * runs.sum() / counts.sum())
    return bool(np.ptp(drift) < MAX_DRIFT)


def straightened(image: Image.Image) -> Image.Image:
    """The picture, turned level if it was scanned a little askew."""
    small = image.reduce(max(image.size) // 1024 + 1).convert("L")
    if min(small.size) < 48:
        return image
    strips = np.array_split(abs(np.diff(np.asarray(small, np.int16), axis=0)), 16, axis=1)
    profiles = [strip.sum(axis=1) - strip.sum(axis=1).mean() for strip in strips]
    xs, ys = ((np.arange(len(strips)) + 0.5) / len(strips) - 0.5) * small.width, np.arange(small.height - 1)

    def sharpness(tilt: float) -> float:
        """How well the level edges of the upright strips line up along this slope."""
        shifts = xs * np.tan(np.radians(tilt))
        shifted = (np.interp(ys + shift, ys, each, 0, 0) for shift, each in zip(shifts, profiles, strict=True))
        return float(np.var(sum(shifted)))

    scores = {tilt: sharpness(tilt) for tilt in np.arange(-MAX_TILT, MAX_TILT + TILT_STEP, TILT_STEP).tolist()}
    tilt = max(scores, key=scores.__getitem__)
    # Fine detail lines up a little by chance.
    if scores[tilt] <= max(1.1 * sharpness(0), 1.5 * median(scores.values())):
        return image
    paper = tuple(ImageStat.Stat(image.crop((0, 0, image.width, 1))).median)
    return image.reduce(max(image.size) // 4097 + 1).rotate(tilt, Image.Resampling.BICUBIC, True, fillcolor=paper)
