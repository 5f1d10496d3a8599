"""Finds where a maze of blocks ends: at its outer wall, or else at a drawn outline or the edge of its field."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from mazeviz.engine.arrays import Mask
from mazeviz.files.image.blocks.margins import without_solid_margin
from mazeviz.files.image.blocks.rules import is_ruled, outline_along
from mazeviz.files.image.boxes import bounds, grown, margins_of, shifted, whole
from mazeviz.files.image.grid import Grid
from mazeviz.files.image.outline import walled_box
from mazeviz.files.image.parts import busiest
from mazeviz.files.image.shaped import Shape, shape_of
from mazeviz.files.image.sides import MOSTLY, has_open_side, is_enclosed, lines_outside, sides_of
from mazeviz.files.plausibility import gaps
from mazeviz.files.regions import Box


class Place(NamedTuple):
    """`core` is the box without any margin that passes for its outer wall, and so it `bleeds` if the two differ.

    `is_bounded` if it is plain where an open maze ends. It has a `shape` if its outline is no rectangle.
    """

    box: Box
    core: Box
    is_enclosed: bool
    is_bounded: bool = True
    is_ruled: bool = False
    shape: Shape | None = None

    @property
    def bleeds(self) -> bool:
        return self.box != self.core


def place_of(walls: Mask, paint: Mask, field: Box, middle: Box, grid: Grid, image: Image.Image) -> Place:
    in_field = np.zeros_like(walls)
    in_field[field] = True
    box = box_of(walls & in_field, middle)
    if not is_enclosed(walls[box]) and (shape := shape_of(walls[box])):
        return Place(box, box, True, shape=shape)
    if not is_enclosed(walls[box]) or walls[box].all():
        return open_place(walls, paint & in_field, box, field, grid, image)
    inner, notched = without_solid_margin(walls[box])
    thick = margins_of(inner, walls[box]) > 0
    inner = shifted(inner, box)
    in_step = box != whole(walls) or grid.fills(image.size)  # a margin need not be whole blocks
    if not (grid.blocks and in_step and not notched):  # or else thick walls may be part of a maze of blocks
        box = inner
    is_margin = thick.sum() > 2 and min(walls[inner].shape) > 2
    core = grown(inner, np.full((2, 2), -1)) if is_margin else box
    return Place(box, core, True, is_ruled=is_ruled(image, grid, core, walls[core]))


def box_of(walls: Mask, middle: Box) -> Box:
    """Where blocks fill the picture, only a frame is cut off. One with an open side must stand well clear."""
    drawn, walled = bounds(walls), walled_box(walls, middle)
    if (margins_of(drawn, walls) > 1).any():
        return walled or busiest(walls)
    if walled and has_open_side(walls[drawn]) and any(line.any() for line in lines_outside(walls, walled, 2)):
        return drawn
    return walled or drawn


def open_place(walls: Mask, paint: Mask, box: Box, field: Box, grid: Grid, image: Image.Image) -> Place:
    """Blank rows on a side that has no wall of its own are floor, as far as something shows that they go."""
    box = grown(box, np.reshape([line.any() for line in lines_outside(paint, box)], (2, 2)).astype(int))
    pixels, ruled = np.asarray(image), is_ruled(image, grid, box, walls[box])
    outlines = [
        outline_along(pixels[:, grid.columns.pixels(box[1])], grid.rows, box[0], field[0], ruled=ruled),
        outline_along(pixels[grid.rows.pixels(box[0])].swapaxes(0, 1), grid.columns, box[1], field[1], ruled=ruled),
    ]
    margins = margins_of(box, walls) - margins_of(field, walls)
    is_open = np.reshape([len(gaps(side)) > 1 or side.mean() < MOSTLY for side in sides_of(walls[box])], (2, 2))
    has_outline = np.array(outlines) >= 0
    ends_with_field = (margins <= 1) & (not margins.all())  # a margin on all four sides is a page
    blank_rows = np.select([has_outline, ends_with_field], [outlines, margins])
    box = grown(box, blank_rows * (is_open | ruled))
    return Place(box, box, False, bool((has_outline | ends_with_field)[is_open].all()), ruled)
