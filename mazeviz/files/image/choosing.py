"""Tries the likely tones and grids of a picture, and chooses a maze or refuses."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from mazeviz.engine.arrays import Floats
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_SQUARES
from mazeviz.files.image.blocks.finding import maze_of_blocks
from mazeviz.files.image.edges import edges_of
from mazeviz.files.image.fitting import grids_of, precedence
from mazeviz.files.image.found import Found
from mazeviz.files.image.squares import INK, TRACE
from mazeviz.files.image.thin.finding import maze_of_lines
from mazeviz.files.image.tones import MIN_CONTRAST, inking_of, tone_pairs
from mazeviz.files.plausibility import gap_count, holds_border
from mazeviz.files.regions import main_share

ACCEPTED = "a picture must show one upright maze on a square grid, in two tones"
FEW_STAINS = 0.02  # of the squares


def maze_in(image: Image.Image) -> Found:
    pairs = tone_pairs(image)
    if not pairs:
        raise BadInput(f"it is all of one shade: {ACCEPTED}")
    found = maze_in_tones(image, *pairs[0])
    for dark, light in pairs[1:]:
        if found and found.is_clear:
            break
        other = maze_in_tones(image, dark, light)
        if other and (settles(other, found) if found else is_whole(other)):
            found = other
    if not found:
        limit = f", with up to {MAX_SQUARES:,} squares a side" if max(image.size) > MAX_SQUARES else ""
        raise BadInput(f"no square grid of walls was found in it: {ACCEPTED}{limit}")
    if not found.is_clear:
        raise BadInput(
            f"it is not clear whether there is a wall near pixel {doubt_in(found)}, so clean it there: {ACCEPTED}"
        )
    return found


def maze_in_tones(image: Image.Image, dark: Floats, light: Floats) -> Found | None:
    """The maze on the coarsest grid, unless much of its floor is stained and a finer grid shows those to be walls."""
    mazes = filter(None, attempts(image, dark, light))
    first = next(mazes, None)
    if first and (first.squares.stained | first.squares.doubtful).mean() > FEW_STAINS:
        return next((found for found in mazes if found.squares.is_clean), first)
    return first


def attempts(image: Image.Image, dark: Floats, light: Floats) -> Iterator[Found | None]:
    """Thin walls may be of either tone. Blocks are weighed both ways round at once."""
    inking = inking_of(image, dark, light)
    edges = edges_of(inking.shade > INK)
    trials = [(grid, inking, edges) for grid in grids_of(edges)]
    middle = tuple(slice(first, last + 1) for first, last in (each.stretch(0.5) for each in edges))
    if inking.depth[middle].sum() > INK * inking.depth[middle].size:  # thin walls leave most of it to the floor
        swapped = inking.swapped()
        light_edges = edges_of(swapped.shade > INK)
        trials += [(grid, swapped, light_edges) for grid in grids_of(light_edges) if grid.thin]
    for grid, inking, edges in sorted(trials, key=lambda trial: -precedence(trial[0])):
        yield maze_of_lines(inking, grid, edges) if grid.thin else maze_of_blocks(image, grid, edges)


def is_whole(found: Found) -> bool:
    """Unlikely tones may add or hide walls, so they must leave the floor in one piece, and two gaps or none."""
    walls = found.squares.walls
    are_close = np.linalg.norm(found.inking.wall - found.inking.floor) < 2 * MIN_CONTRAST
    if are_close and found.squares.misfit.mean() > TRACE / 2:  # they are shades of a texture
        return False
    return main_share(~walls) == 1 and (gap_count(walls) in (0, 2) or not (found.grid.thin or holds_border(walls)))


def settles(found: Found, likelier: Found) -> bool:
    """Less likely tones may settle a maze's doubts, but change nothing else."""
    walls, before = found.squares.walls, likelier.squares
    if not found.is_clear or walls.shape != before.walls.shape or before.paint[before.doubtful].any():
        return False
    return is_whole(found) and bool(((walls == before.walls) | before.doubtful).all())


def doubt_in(found: Found) -> str:
    y, x = np.argwhere(found.squares.doubtful)[0]
    rows, columns = found.middles
    return f"{columns[x]:.0f},{rows[y]:.0f}"
