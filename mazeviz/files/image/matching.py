"""Chooses among the grids that a picture may have, by one check: how many of its edges each reading accounts for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from mazeviz.engine.arrays import Mask, Picture
from mazeviz.engine.maze import MAX_SQUARES, check_size
from mazeviz.files.image.colours import BLACK_ON_WHITE, MIN_STEP, ColourPair, likely_colours, some_rows
from mazeviz.files.image.cropping import bounds
from mazeviz.files.image.few_rooms import ROOMS, few_room_grids
from mazeviz.files.image.fitting import GridFit, fit_grid
from mazeviz.files.image.pitch import SAMPLED_ROWS, PixelGrid, even_axis, even_lines, find_edges, propose_grids
from mazeviz.files.image.sampling import sample_squares

MIN_MATCH = 0.3  # with less, a grid shows no maze
MAX_MISFIT, MAX_WEAK_MISFIT = 0.3, 0.05  # nor with more; the second is for a fine grid, or a board with no outer wall
MIN_INSIDE, MIN_INSIDE_FINE = 0.6, 0.75  # with less, the picture holds much else; the second is for a fine grid
MAX_TRIED = MAX_SQUARES**2 * 3 // 4  # squares, so that no picture takes much longer than the largest maze
LINE_SHARES = 0.1, 0.25  # of a period: the thicknesses that are tried on a given grid
MAX_BETTER = 2.5  # times as well as a maze's own lines, that a grid may match by taking in routes, frames and titles
MIN_LEAD = 0.2  # in score, of the colour that is taken for wall


@dataclass(frozen=True)
class Match:
    """Shares of all the edges in the picture."""

    on_walls: float  # where the reading has the side of a wall
    on_grid: float  # between any two squares of the maze, as rules are too
    inside: float  # anywhere in the maze, as a drawn route is too


@dataclass(frozen=True)
class Candidate:
    """The likelier fit on one grid. `rival` has the other colour for wall."""

    fit: GridFit
    rival: GridFit | None
    match: Match

    @property
    def quality(self) -> float:
        return (2 * self.match.on_walls + self.match.on_grid) / 3 * (1 - 2 * self.fit.misfit)

    @property
    def is_close(self) -> bool:
        if self.rival and self.fit.has_light_walls and (self.fit.resembles_negative or self.rival.resembles_negative):
            return True
        return self.rival is not None and self.fit.score - self.rival.score < MIN_LEAD

    @property
    def leaves_much_out(self) -> bool:
        return self.match.inside < (MIN_INSIDE_FINE if self.fit.grid.is_fine else MIN_INSIDE)

    @property
    def inverse(self) -> GridFit:
        """A close rival has edges of its own. Otherwise the same squares swap wall and floor."""
        if self.rival and self.is_close:
            return self.rival
        fit = self.fit
        return replace(fit, walls=~fit.walls, squares=fit.squares.swapped(), crop=None, rooms=None)


class EdgeCheck:
    """Holds the strength of the edges between each two rows and columns of pixels, whatever their colours."""

    def __init__(self, pixels: Picture) -> None:
        self.profiles, self.weights = [], []
        for turned in pixels.swapaxes(0, 1), pixels:
            channels = abs(np.diff(some_rows(turned, SAMPLED_ROWS).astype(np.int16), axis=1))
            steps = np.maximum.reduce([channels[..., channel] for channel in range(3)])
            is_edge = steps > MIN_STEP
            self.profiles.append(np.pad((steps * is_edge).mean(axis=0) * len(turned), 1))
            self.weights.append(np.pad(1.1 - is_edge.mean(axis=0), 1))  # frames and bars count for little

    def match(self, grid: PixelGrid, walls: Mask) -> Match:
        contrast = abs(grid.colours.ink - grid.colours.paper).max()
        directions = (grid.rows, grid.columns, walls), (grid.columns, grid.rows, walls.T)
        on_walls, on_grid, inside = [], [], []
        for profile, weights, (axis, across, lines) in zip(self.profiles, self.weights, directions, strict=True):
            sides = np.diff(lines, axis=0, prepend=False, append=False)
            expected = contrast * np.einsum("ij,j", sides, across.sizes)
            on_walls.append(np.minimum(axis.near_cuts(profile), expected).sum() / (profile.sum() or 1))
            shares = profile * weights / (profile @ weights or 1)
            on_grid.append(axis.near_cuts(shares).sum())
            start, stop = axis.extent
            inside.append(shares[max(round(start) - 1, 0) : round(stop) + 2].sum())
        return Match(float(np.mean(on_walls)), float(min(on_grid)), float(min(inside)))


def best_candidate(pixels: Picture) -> Candidate | None:
    """The best grid that the edges repeat on, unless the picture is a maze of too few rooms to show that."""
    check, pairs = EdgeCheck(pixels), likely_colours(pixels)
    best = best_periodic(pixels, pairs, check)
    if best and best.fit.has_corridors and min(best.fit.walls.shape) > 2 * ROOMS.stop:
        return best
    for grid in (grid for colours in pairs for grid in few_room_grids(pixels, colours)):
        traced = try_grid(pixels, grid, check)
        if traced and not grid.is_fine and traced.fit.crop and len(traced.fit.crop.gaps) <= 2:
            return best if best and is_better_than(best, traced) else traced
    return best


def is_better_than(periodic: Candidate, traced: Candidate) -> bool:
    """Whether the other grid holds all the traced rooms, or these are only a detail of the picture."""
    fit, rooms = periodic.fit, traced.fit
    is_as_coarse = fit.grid.square_area > 0.75 * rooms.grid.square_area
    if is_as_coarse and not fit.grid.has_lines and fit.crop:
        if fit.has_light_walls != rooms.has_light_walls:  # a thin margin and the floor of blocks may pass for lines
            return fit.score > rooms.score
        return periodic.quality > handicap(fit.grid, rooms) * traced.quality
    if is_as_coarse and fit.grid.has_lines and not fit.is_inverse:
        return fit.walls.size >= rooms.walls.size
    return periodic.quality > MAX_BETTER * traced.quality


def best_periodic(pixels: Picture, pairs: list[ColourPair], check: EdgeCheck) -> Candidate | None:
    """The likeliest colours and coarsest grid, unless others match the picture clearly better."""
    best, squares_tried = None, 0
    for colours in pairs:
        for grid in propose_grids(find_edges(pixels, colours), colours):
            needed = best.quality * handicap(grid, best.fit) if best else 0
            if needed >= 1 or not all(3 <= len(axis) <= MAX_SQUARES for axis in (grid.rows, grid.columns)):
                continue
            if (candidate := try_grid(pixels, grid, check)) and candidate.quality > needed:
                best = candidate
            squares_tried += len(grid.rows) * len(grid.columns)
            if squares_tried >= MAX_TRIED:
                return best
        if best and best.quality * handicap(best.fit.grid, best.fit) >= 1:
            break
    return best


def handicap(grid: PixelGrid, leader: GridFit) -> float:
    """How many times better a grid must match than the leader. A finer grid also accounts for routes and titles."""
    if leader.is_stretched_map:
        return 0.99  # any grid that matches as well is likelier
    if leader.grid.is_fine or not (leader.grid.has_lines or leader.has_corridors):
        return 1.03
    if grid.square_area < 0.75 * leader.grid.square_area:
        return 1.7
    return 1 if leader.misfit > 0.01 else 1.15


def try_grid(pixels: Picture, grid: PixelGrid, check: EdgeCheck) -> Candidate | None:
    """The reading on this grid, if it looks like a maze and roughly matches the picture."""
    squares = sample_squares(pixels, grid)
    inverses = (False,) if grid.is_traced else (False, True)
    fits = [each for inverse in inverses if (each := fit_grid(pixels, grid, squares, inverse=inverse))]
    if not fits:
        return None
    fit, *rivals = sorted(fits, key=lambda each: each.score, reverse=True)
    max_misfit = MAX_MISFIT if fit.crop and not grid.is_fine else MAX_WEAK_MISFIT
    if not fit.is_like_a_maze or fit.misfit > max_misfit:
        return None
    match = check.match(fit.grid, fit.walls)
    if (match.on_walls + match.on_grid) / 2 < MIN_MATCH:
        return None
    return Candidate(fit, rivals[0] if rivals else None, match)


def on_given_grid(pixels: Picture, size: tuple[int, int], found: Candidate | None) -> Candidate:
    """The best way to spread the user's columns and rows over the picture. Its darker colour is wall."""
    check_size(*size)
    check = EdgeCheck(pixels)

    def candidate(grid: PixelGrid) -> Candidate:
        squares = sample_squares(pixels, grid)
        walls = squares.ink > np.maximum(squares.paper, squares.paint)
        fit = GridFit(grid, squares, walls, has_light_walls=not grid.colours.is_ink_dark)
        return Candidate(fit, None, check.match(grid, walls))

    return max(map(candidate, given_grids(pixels, size, found)), key=lambda each: each.quality)


def given_grids(pixels: Picture, size: tuple[int, int], found: Candidate | None) -> Iterator[PixelGrid]:
    """Blocks or lines, over the whole picture, over all that is drawn, or over the maze that was found."""
    pairs = likely_colours(pixels) or [BLACK_ON_WHITE]
    levels, _ = pairs[0].measure(pixels)
    drawn = (levels > 127) != (levels[0, 0] > 127)
    boxes: list[list[tuple[float, float]]] = [[(0, side) for side in drawn.shape]]
    if drawn.any():
        boxes.append([(span.start, span.stop) for span in bounds(drawn)])
    if found:
        pairs = [found.fit.grid.colours, *pairs]
        boxes.append([(axis.cuts[0], axis.cuts[-1]) for axis in (found.fit.grid.rows, found.fit.grid.columns)])
    width, height = size
    for colours, (down, across) in product(pairs, boxes):
        yield PixelGrid(even_axis(*down, height), even_axis(*across, width), colours)
        for share in LINE_SHARES if width % 2 == height % 2 == 1 and min(size) > 1 else ():
            rows, columns = (
                even_lines(start, stop, rooms, share * (stop - start) / rooms)
                for (start, stop), rooms in ((down, height // 2), (across, width // 2))
            )
            yield PixelGrid(rows, columns, colours, has_lines=True)
