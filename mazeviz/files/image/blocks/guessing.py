"""Tries each main tone of the blocks as the wall, and scores the maze that it makes."""

from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

import numpy as np
from PIL import Image

from mazeviz.engine.arrays import Floats, Mask
from mazeviz.files.image.blocks.colours import colours_of
from mazeviz.files.image.blocks.judging import TINY
from mazeviz.files.image.blocks.placing import Place, place_of
from mazeviz.files.image.boxes import overlap
from mazeviz.files.image.edges import Edges, middle_of
from mazeviz.files.image.grid import Grid
from mazeviz.files.image.patterns import MIN_SIDE, has_moat
from mazeviz.files.image.sides import has_open_side
from mazeviz.files.image.tones import FULL, LUMA, SAME, inking_of
from mazeviz.files.plausibility import border, gap_count, wall_score

MIN_AREA = 0.4  # of the largest guess with an outer wall: a smaller one is a detail of it
WELL_BETWEEN = 0.33  # of the way from one tone to the other, on either side of the middle


@dataclass(frozen=True)
class Guess:
    """A tone for wall and one for floor, with the maze that the blocks then make."""

    wall: Floats
    floor: Floats
    paints: list[Floats]
    walls: Mask
    paint: Mask
    place: Place
    is_on_a_page: bool

    @cached_property
    def score(self) -> float:
        """Its merit, with the signs that only a picture has."""
        place, walls = self.place, self.walls[self.place.box]
        is_large = min(walls.shape) >= MIN_SIDE
        is_enclosed, has_three_sides = is_large and place.is_enclosed, is_large and has_open_side(walls)
        signs = [
            (3, max((self.floor - self.wall) @ LUMA / FULL, 0)),  # walls are usually the darker
            (2, is_enclosed and gap_count(walls) <= 2),
            (2, is_enclosed and gap_count(walls) == 2),
            (4, is_enclosed and self.is_on_a_page),
            (4, has_three_sides and not is_enclosed),
            (6, place.shape is not None),  # a closed outline is no chance
            (-4, is_enclosed and has_moat(walls)),
        ]
        return wall_score(self.walls[place.core], self.paint[place.core]) + sum(weight * sign for weight, sign in signs)

    def differs_from(self, other: "Guess") -> bool:
        box = overlap(self.place.box, other.place.box)
        return not np.array_equal(self.walls[box], other.walls[box])


def guesses_of(image: Image.Image, grid: Grid, edges: tuple[Edges, Edges]) -> list[Guess]:
    colours = colours_of(image, grid, edges)
    if len(colours.tones) < 2:
        return []
    field, middle = colours.field(), middle_of(edges, grid)
    guesses: list[Guess] = []
    pairs = sorted(permutations(colours.main_tones, 2), key=lambda pair: -np.linalg.norm(pair[0] - pair[1]))
    may_be_blurred = grid.pitch < TINY  # so that a third tone means nothing
    for wall, floor in pairs[:2] if may_be_blurred else pairs:
        paints = [] if may_be_blurred else [tone for tone, _ in colours.tones if lies_between(tone, wall, floor)]
        inking = inking_of(colours.blocks, wall, floor, paints, grid.pitch)
        walls = inking.shade > FULL / 2
        if walls[field].any() and not any(np.array_equal(walls, guess.walls) for guess in guesses):
            place = place_of(walls, inking.paint, field, middle, grid, image)
            if place.shape:
                walls[place.box] = place.shape.walls
            guesses.append(
                Guess(wall, floor, paints, walls, inking.paint, place, is_on_a_page(image, grid, place, floor))
            )
    walled = [guess for guess in guesses if guess.place.is_enclosed and not guess.place.bleeds]
    largest = max((guess.walls[guess.place.box].size for guess in walled), default=0)
    return [guess for guess in guesses if guess.walls[guess.place.box].size >= MIN_AREA * largest]


def is_on_a_page(image: Image.Image, grid: Grid, place: Place, floor: Floats) -> bool:
    """Whether the picture's rim has the tone of the floor. A margin of just one block may as well be an outer wall."""
    rim = np.median(border(np.asarray(image)), axis=0)
    rows, columns = grid.rows.pixels(place.box[0]), grid.columns.pixels(place.box[1])
    margins = np.array([[rows.start, image.height - rows.stop], [columns.start, image.width - columns.stop]])
    is_one_block = np.allclose(margins.T / [grid.rows.pitch, grid.columns.pitch], 1, atol=0.2)
    return bool(abs(rim - floor).max() < SAME) and not is_one_block


def lies_between(tone: Floats, one: Floats, other: Floats) -> bool:
    way = other - one
    return bool(abs((tone - one) @ way / (way @ way) - 0.5) < WELL_BETWEEN)
