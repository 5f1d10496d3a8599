"""Counts the edges of a picture's ink in each row and column, leaving out those of titles and frames."""

from dataclasses import dataclass

import numpy as np

from mazeviz.engine.arrays import Floats, Ints, Mask
from mazeviz.files.image.grid import Grid
from mazeviz.files.regions import Box, boxes, regions

MIN_LENGTH = 0.12  # of the longest outline, for an outline to count
MIN_WINDING = 0.2  # of all outlines: with less, the walls are separate tiles
MAX_PIXELS = 16_000_000  # to bound the memory for labels
MIN_EDGES = 0.6  # of those in the picture, in the rows and in the columns of a maze
MAX_DENSITY = 0.3  # of outline: so many walls outweigh all else


@dataclass(frozen=True)
class Edges:
    """How much ink begins (`rising`) and ends (`falling`) just before each pixel of an axis."""

    rising: Floats
    falling: Floats

    @property
    def length(self) -> int:
        return len(self.rising) - 1

    @property
    def places(self) -> Ints:
        return np.flatnonzero(self.rising + self.falling)

    def use_of(self, pitch: float) -> float:
        """The share of the lines at this pitch, from the first edge to the last, that have an edge."""
        return len(self.places) / float(np.ptp(self.places) / pitch + 1) if self.places.size else 0

    def stretch(self, share: float) -> Ints:
        """The first and the last pixel of the stretch that holds this middle share of the edges."""
        so_far = np.cumsum(self.rising + self.falling)
        return np.asarray(np.searchsorted(so_far, so_far[-1] * np.array([1 - share, 1 + share]) / 2))

    def share_in(self, pixels: slice) -> float:
        counts = self.rising + self.falling
        return float(counts[pixels.start : pixels.stop + 1].sum() / max(counts.sum(), 1))


def edges_of(ink: Mask) -> tuple[Edges, Edges]:
    """Along the rows, and along the columns."""
    wanted = winding_outlines(ink) if ink.size <= MAX_PIXELS else np.broadcast_to(True, ink.shape)
    return counted(ink, wanted), counted(ink.T, wanted.T)


def middle_of(edges: tuple[Edges, Edges], grid: Grid, share: float = 0.5) -> Box:
    """The squares that hold this middle share of the edges."""
    top, bottom = grid.rows.square_at(edges[0].stretch(share)).tolist()
    left, right = grid.columns.square_at(edges[1].stretch(share)).tolist()
    return slice(top, max(bottom, top + 1)), slice(left, max(right, left + 1))


def holds_most(edges: tuple[Edges, Edges], grid: Grid, box: Box) -> bool:
    axes = zip(edges, (grid.rows, grid.columns), box, strict=True)
    return all(each.share_in(axis.pixels(span)) >= MIN_EDGES for each, axis, span in axes)


def counted(ink: Mask, wanted: Mask) -> Edges:
    def count(edge: Mask) -> Floats:
        return np.pad(np.count_nonzero(edge & wanted[1:], axis=1), 1).astype(float)

    return Edges(count(ink[1:] > ink[:-1]), count(ink[1:] < ink[:-1]))


def winding_outlines(ink: Mask) -> Mask:
    """The outlines that are much longer than the way round them: those of walls, not of letters or frames."""
    outlines = np.zeros_like(ink)
    outlines[1:] = ink[1:] != ink[:-1]
    outlines[:, 1:] |= ink[:, 1:] != ink[:, :-1]
    if np.count_nonzero(outlines) > MAX_DENSITY * outlines.size:
        return outlines
    labels, lengths = regions(outlines, corners=True)
    winding = np.zeros(len(lengths) + 1)
    for label, (rows, columns) in enumerate(boxes(labels), 1):
        excess = lengths[label - 1] - 2 * (rows.stop - rows.start + columns.stop - columns.start)
        if excess > 0 and (labels[middle(rows), middle(columns)] == label).any():  # a frame is hollow
            winding[label] = excess
    wanted: Mask = (winding >= MIN_LENGTH * winding.max())[labels]
    return wanted if np.count_nonzero(wanted) > MIN_WINDING * lengths.sum() else outlines


def middle(span: slice) -> slice:
    quarter = (span.stop - span.start) // 4
    return slice(span.start + quarter, span.stop - quarter)
