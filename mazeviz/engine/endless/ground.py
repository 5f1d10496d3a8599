"""The true history of a window of the plane, for drawing."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, Sets
from mazeviz.engine.chance import draw
from mazeviz.engine.endless.box import Box
from mazeviz.engine.endless.chunks import MARGIN, chunks_round, with_doors
from mazeviz.engine.endless.plane import field_for, schedule
from mazeviz.engine.growth.colonies import ColonyGrowth
from mazeviz.engine.growth.tiles import ALL, flatten


@dataclass(frozen=True, eq=False)
class Ground:
    """Arrays [y, x]: the last two by square, the others by cell. Steps count every sweep and collapse from 1."""

    touched: Ints
    decided: Ints  # the same step as `touched` for a spark
    sets: Sets  # what the cell held in between; all eight tiles for a spark
    tiles: Sets  # as `Endless.cells`
    colonies: Ints  # a hash below 2**32, the same in every window
    founded: Ints  # the step in which the cell's colony began
    walls: Mask  # with the doors open
    doors: Mask


def ground_of(box: Box, seed: int, depth: int) -> Generator[None, None, Ground]:
    """With a pause after each step."""
    chunks, rounds = chunks_round(box), len(schedule(depth))
    # A collapse carries no tile to a neighbour, but it does carry a colony.
    outer = chunks.widened(rounds * depth + max(rounds, MARGIN))
    field = field_for(outer, depth)
    growth = ColonyGrowth(field, seed, schedule(depth))
    touched, decided = np.zeros((2, field.flat.size), np.int16)
    sets = np.full(field.flat.size, ALL, np.uint8)
    hashes, founded = [], []  # of the colonies, in order of founding
    known = 0
    for number, step in enumerate(growth.steps(), 1):
        places = field.place(step.x, step.y)
        if step.kind == "adjust":
            touched[places], sets[places] = number, step.sets
        else:
            decided[places] = number
            founders, known = growth.colony.take(places) >= known, growth.founded
            hashes.append(draw(seed, "colony", step.x[founders], step.y[founders]).astype(np.uint32))
            founded.append(np.full(hashes[-1].size, number, np.int16))
        yield

    window = field.place(np.arange(box.x, box.x + box.width), np.arange(box.y, box.y + box.height)[:, None])
    tiles, colonies = field.flat.take(window), growth.colony.take(window)
    walls = with_doors(field.cells[chunks.widened(MARGIN).inside(outer)], chunks, seed)
    walls = walls[box.scaled(2).inside(chunks.scaled(2))].copy()
    return Ground(
        touched=np.where(touched, touched, decided).take(window),
        decided=decided.take(window),
        sets=sets.take(window),
        tiles=tiles,
        colonies=np.concatenate(hashes).take(colonies),
        founded=np.concatenate(founded).take(colonies),
        walls=walls,
        doors=flatten(tiles)[1:-1, 1:-1] & ~walls,
    )
