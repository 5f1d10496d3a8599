"""Looks for a maze of blocks on one grid."""

from dataclasses import replace

from PIL import Image

from mazeviz.files.image.blocks.guessing import Guess, guesses_of
from mazeviz.files.image.blocks.judging import squares_of
from mazeviz.files.image.blocks.likeness import is_like_a_maze, is_too_fine
from mazeviz.files.image.blocks.rules import has_thin_walls
from mazeviz.files.image.boxes import whole
from mazeviz.files.image.edges import Edges, holds_most
from mazeviz.files.image.found import Found
from mazeviz.files.image.grid import Grid
from mazeviz.files.image.paint import runs_on_in_paint, with_paint_judged
from mazeviz.files.image.shaped import shape_of
from mazeviz.files.image.tones import inking_of
from mazeviz.files.plausibility import has_lattice

MIN_LEAD = 1.5  # in merit


def maze_of_blocks(image: Image.Image, grid: Grid, edges: tuple[Edges, Edges]) -> Found | None:
    if not grid.blocks and grid.has_hairlines:
        return None
    guesses = [guess for guess in guesses_of(image, grid, edges) if holds_most(edges, grid, guess.place.box)]
    if not guesses:
        return None
    best, *others = sorted(guesses, key=lambda guess: -guess.score)
    found = checked(best, image, grid)
    rival = next((guess for guess in others if guess.differs_from(best)), None)
    if not (found and rival):
        return found
    is_close = best.score - rival.score < MIN_LEAD
    if is_close or found.has_light_walls:
        return replace(found, rival=checked(rival, image, grid), is_close=is_close)
    return found


def checked(guess: Guess, image: Image.Image, grid: Grid) -> Found | None:
    """The maze, if a look at all of its pixels bears the guess out."""
    place, box = guess.place, guess.place.box
    if is_too_fine(guess.walls[box], place, grid):
        return None
    if not has_lattice(guess.walls[box]) and has_thin_walls(image, grid, box, guess.walls[box]):
        return None
    inking = inking_of(image, guess.wall, guess.floor, guess.paints, grid.pitch)
    squares = squares_of(inking, grid)
    inside = squares[box]
    shape = place.shape and shape_of(inside.walls)
    inside = with_paint_judged(replace(inside, walls=shape.walls) if shape else inside)
    if not inside.fit_the_picture or runs_on_in_paint(squares, box):
        return None
    bare = box == whole(squares.walls) and (place.is_enclosed or grid.fills(image.size))
    if not is_like_a_maze(inside, grid, place, bare=bare):
        return None
    return Found(grid, box, inside, inking, shape.doors if shape else ())
