"""Tries tones and grids on a picture until one gives a maze that accounts for it."""

from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from mazeviz.engine.arrays import Floats, Mask, Position
from mazeviz.engine.errors import BadInput
from mazeviz.files.entrances import gaps
from mazeviz.files.pictures.edges import Edges, edges_of
from mazeviz.files.pictures.grid import Grid, grids_of
from mazeviz.files.pictures.likeness import has_moat, is_like_a_maze, is_one_region, region_share
from mazeviz.files.pictures.outline import is_enclosed, maze_box, shifted, whole, without_solid_margin
from mazeviz.files.pictures.regions import Box
from mazeviz.files.pictures.shapes import without_outside
from mazeviz.files.pictures.squares import INK, PART, Squares, squares_of
from mazeviz.files.pictures.tones import FULL, Inking, inking_of, tone_pairs

ACCEPTED = "a picture must show one upright maze on a square grid, in two tones"
MOST_MISFIT = 0.2 * FULL
LEAST_EDGES = 0.6  # of those in the picture, in the rows and in the columns of the maze
FEW_DOUBTS = 0.03  # of the squares: with more, the grid is wrong; with fewer, the picture is unclear


@dataclass(frozen=True)
class Found:
    """A maze in a picture. `box` is its place on the grid; `bleeds` if its border runs on into the margin."""

    grid: Grid
    box: Box
    squares: Squares
    inking: Inking
    floor: Floats
    bleeds: bool
    doors: tuple[Position, ...] = ()
    light: bool = False

    @property
    def middles(self) -> tuple[Floats, Floats]:
        """Of its rows and of its columns, in pixels."""
        return self.grid.rows.middles[self.box[0]], self.grid.columns.middles[self.box[1]]

    @property
    def merit(self) -> int:
        """How many signs there are that this tone is the wall."""
        walls = self.squares.walls
        return (
            2 * is_enclosed(walls) + is_one_region(walls) + self.grid.thin + (not has_moat(walls)) + (not self.bleeds)
        )


def mazes_in(image: Image.Image) -> list[Found]:
    """The likeliest reading, and then the one with wall and floor swapped if that is a maze too."""
    pairs = tone_pairs(image)
    if not pairs:
        raise BadInput(f"it is all of one shade: {ACCEPTED}")
    unclear: list[Found] = []
    for dark, light in pairs:
        inking = inking_of(image, dark, light)
        found = [maze_in(inking, light)]
        if (swapped := maze_in(inking.swapped(), dark)) and is_negative(swapped):
            found.append(replace(swapped, light=True))
        ranked = sorted(filter(None, found), key=lambda each: -each.merit)
        if ranked and not ranked[0].squares.doubtful.any() and (not unclear or settles(ranked[0], unclear[0])):
            return [each for each in ranked if not each.squares.doubtful.any()]
        unclear += ranked
    if unclear:
        raise BadInput(f"it is not clear whether there is a wall near pixel {doubt_in(unclear[0])}: {ACCEPTED}")
    raise BadInput(f"no square grid of walls was found in it: {ACCEPTED}")


def settles(found: Found, unclear: Found) -> bool:
    """Other tones may settle a doubt, if they give the same maze but for that, and seal none of it off."""
    walls, before = found.squares.walls, unclear.squares
    if walls.shape != before.walls.shape:
        return False
    same = (walls == before.walls) | before.doubtful | found.grid.posts[found.box]
    return bool(same.all()) and region_share(walls) == 1


def is_negative(found: Found) -> bool:
    """Light walls are the less usual, so they must make a good maze."""
    walls = found.squares.walls
    return is_enclosed(walls) and not has_moat(walls) and (found.grid.thin or not found.bleeds or is_one_region(walls))


def doubt_in(found: Found) -> str:
    y, x = np.argwhere(found.squares.doubtful)[0]
    rows, columns = found.middles
    return f"{columns[x]:.0f},{rows[y]:.0f}"


def maze_in(inking: Inking, floor: Floats) -> Found | None:
    edges = edges_of(inking.shade > INK)
    for grid in grids_of(edges):
        squares = squares_of(inking, grid)
        box, bleeds = placed(squares, grid)
        inside = with_painted_gaps(squares[box])
        if inside.doubtful.mean() > FEW_DOUBTS or inside.misfit.mean() > MOST_MISFIT:
            continue
        if share_of_edges(edges, grid, box) < LEAST_EDGES:
            continue
        doors: tuple[Position, ...] = ()
        if not grid.blocks and (shape := without_outside(inside.walls)):
            walls, doors = shape
            inside = replace(inside, walls=walls)
        if is_like_a_maze(inside, grid, bare=box == whole(squares.walls), bleeds=bleeds):
            return Found(grid, box, inside, inking, floor, bleeds, doors)
    return None


def share_of_edges(edges: tuple[Edges, Edges], grid: Grid, box: Box) -> float:
    axes = zip(edges, (grid.rows, grid.columns), box, strict=True)
    return min(each.share_between(*axis.cuts[[span.start, span.stop]]) for each, axis, span in axes)


def with_painted_gaps(squares: Squares) -> Squares:
    """A bar of another colour is in doubt inside the maze, but in its border it marks an end."""
    doubtful = squares.doubtful & (squares.paint < PART)
    doubtful[1:-1, 1:-1] = squares.doubtful[1:-1, 1:-1]
    return replace(squares, doubtful=doubtful)


def placed(squares: Squares, grid: Grid) -> tuple[Box, bool]:
    """The maze's box, and whether its border runs on into the margin."""
    walls = squares.walls
    box = maze_box(walls | squares.doubtful) if grid.thin else maze_box(walls)
    if not is_enclosed(walls[box]):
        return with_open_sides(walls, box), False
    inner, notched = without_solid_margin(walls[box])
    inner = shifted(inner, box)
    axes = grid.rows, grid.columns
    widths = [np.diff(axis.cuts)[span][[0, -1]] / axis.pitch for axis, span in zip(axes, box, strict=True)]
    in_step = grid.blocks and bool((abs(np.array(widths) - 1) < 0.3).all())
    thick = [a.start > b.start or a.stop < b.stop for a, b in zip(inner, box, strict=True)]
    if in_step and not notched:  # thick walls may be part of a maze of blocks
        return box, all(thick)
    return inner, any(thick) or (not in_step and not grid.thin and box == whole(walls) and grid.blocks)


def with_open_sides(walls: Mask, box: Box) -> Box:
    """A blank strip one square wide, on a side that has no wall of its own, is that side's floor."""
    margins = np.array([[span.start, length - span.stop] for span, length in zip(box, walls.shape, strict=True)])
    if margins.all():
        return box
    part = walls[box]
    is_open = np.array([[len(gaps(side)) > 1 for side in pair] for pair in (part[[0, -1]], part.T[[0, -1]])])
    (top, bottom), (left, right) = ((margins == 1) & is_open).astype(int).tolist()
    return slice(box[0].start - top, box[0].stop + bottom), slice(box[1].start - left, box[1].stop + right)
