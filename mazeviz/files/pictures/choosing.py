"""Tries the likely tones of a picture as wall and floor, and chooses a maze or refuses."""

from dataclasses import replace

import numpy as np
from PIL import Image

from mazeviz.engine.arrays import Floats
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MOST_SQUARES
from mazeviz.files.pictures.finding import maze_in
from mazeviz.files.pictures.found import Found
from mazeviz.files.pictures.likeness import LEAST_REGION
from mazeviz.files.pictures.outline import gap_count, is_enclosed
from mazeviz.files.pictures.patterns import LEAST_POSTS, has_moat, is_margin
from mazeviz.files.pictures.tones import inking_of, tone_pairs

ACCEPTED = "a picture must show one upright maze on a square grid, in two tones"
MOST_SPREAD = 40  # of grey, among walls of one tone
GOOD = 4  # a merit


def mazes_in(image: Image.Image) -> list[Found]:
    """The likeliest reading, and then the one with wall and floor swapped if that is a maze too."""
    pairs = tone_pairs(image)
    if not pairs:
        raise BadInput(f"it is all of one shade: {ACCEPTED}")
    ranked = mazes_in_tones(image, *pairs[0])
    for dark, light in pairs[1:]:
        if ranked and ranked[0].is_clear and ranked[0].merit >= GOOD:
            break
        others = mazes_in_tones(image, dark, light)
        if others and is_flawless(others[0]) and (not ranked or overrules(others[0], ranked[0])):
            ranked = others
    if not ranked:
        limit = f", with up to {MOST_SQUARES:,} squares a side" if max(image.size) > MOST_SQUARES else ""
        raise BadInput(f"no square grid of walls was found in it: {ACCEPTED}{limit}")
    if not ranked[0].is_clear:
        raise BadInput(f"it is not clear whether there is a wall near pixel {doubt_in(ranked[0])}: {ACCEPTED}")
    return [found for found in ranked if found.is_clear]


def mazes_in_tones(image: Image.Image, dark: Floats, light: Floats) -> list[Found]:
    inking = inking_of(image, dark, light)
    found = [maze_in(inking, light)]
    is_certain = found[0] and found[0].merit > GOOD
    if not is_certain and (swapped := maze_in(inking.swapped(), dark)) and is_negative(swapped):
        found.append(replace(swapped, light=True))
    ranked = sorted(filter(None, found), key=lambda each: -each.merit)
    return [] if ranked and is_blocked(image, ranked[0]) else ranked


def is_blocked(image: Image.Image, found: Found) -> bool:
    """Whether the floor is cut up by something else that passed for wall, such as a grey route."""
    walls = found.squares.walls
    if found.region_share == 1:
        return False
    if found.grid.thin:
        return bool((walls & found.grid.rooms[found.box]).any())
    rows, columns = (middles.astype(int) for middles in found.middles)
    greys = np.asarray(image.convert("L"))[np.ix_(rows, columns)][walls]
    return bool(np.ptp(np.percentile(greys, [1, 99])) > MOST_SPREAD)


def is_flawless(found: Found) -> bool:
    """Unlikely tones may hide or add walls, so they must give one region, two gaps or none, and no stray free post."""
    walls = found.squares.walls
    whole = is_enclosed(walls) and gap_count(walls) in (0, 2) and found.region_share == 1
    return whole and not LEAST_POSTS < walls[::2, ::2].mean() < 1


def overrules(found: Found, likelier: Found) -> bool:
    """Less likely tones may replace a poor maze. They may settle a good one's doubts, but change nothing else."""
    walls, before = found.squares.walls, likelier.squares
    if likelier.merit < GOOD:
        return found.merit >= GOOD
    if not found.is_clear or walls.shape != before.walls.shape or before.paint[before.doubtful].any():
        return False
    return bool(((walls == before.walls) | before.doubtful | found.grid.posts[found.box]).all())


def is_negative(found: Found) -> bool:
    """Light walls are the less usual, so they must make a good maze."""
    walls = found.squares.walls
    if not is_enclosed(walls) or found.bleeds or has_moat(walls) or (is_margin(walls) and not found.grid.thin):
        return False
    return found.merit >= GOOD and found.region_share > LEAST_REGION


def doubt_in(found: Found) -> str:
    y, x = np.argwhere(found.squares.doubtful)[0]
    rows, columns = found.middles
    return f"{columns[x]:.0f},{rows[y]:.0f}"
