"""The tree close up: a line from each square to its parent, wider for a heavier branch."""

from typing import NamedTuple
import numpy as np
from pygame import Rect
from mazeviz.engine.arrays import Ints, Mask
from mazeviz.engine.search.tree import EAST, NORTH, SOUTH, WEST
from mazeviz.model.tracks.search import SearchTrack
from mazeviz.view.board_context import BoardContext
from mazeviz.view.colour import Pixels, blend, mix, ramp, sheer
from mazeviz.view.ground import ground
from mazeviz.view.paths import brightness
from mazeviz.view.phases.search.glow import TreeColours
from mazeviz.view.pixels import tinted, window
from mazeviz.view.stretch import stretch

HERE = np.s_[1:-1, 1:-1]  # in an array with a frame of one square round the view
# For each arm of a square: the neighbour there, the move by which it would be the parent, and the child.
LEFT, RIGHT = (np.s_[1:-1, :-2], EAST, WEST), (np.s_[1:-1, 2:], WEST, EAST)
UP, DOWN = (np.s_[:-2, 1:-1], SOUTH, NORTH), (np.s_[2:, 1:-1], NORTH, SOUTH)


class Lines(NamedTuple):
    """For the squares in view and their frame. A link has the colour and gauge of the child."""

    came_from: Ints  # 0 where there is no tree yet
    colours: Pixels
    gauges: Ints  # an index into the widths, plus one; 0 for none


def link_widths(scale: float) -> list[int]:
    """In pixels, from a twig's to a trunk's. They are all odd or all even, so that they share a middle."""
    twig = max(round(0.16 * scale), 2)
    growth = 2 * max(round(0.055 * scale), 1)
    return [twig + gauge * growth for gauge in range(1 if scale < 9 else 2 if scale < 14 else 3)]


def draw_branches(context: BoardContext, walls: Mask, search: SearchTrack, colours_: TreeColours) -> Lines:
    scene, viewport, theme, scale = context.scene, context.viewport, context.canvas.theme, context.camera.scale
    crop, tree, widths = viewport.crop, search.tree, link_widths(scale)
    framed = window(Rect(crop.x, crop.y, crop.w + 2, crop.h + 2))
    joined, until, came_from = (
        flat.reshape(-1, tree.stride)[framed] for flat in (search.history.joined, search.history.until, tree.came_from)
    )
    held = (joined > 0) & (joined <= int(colours_.now))
    if len(waiting := search.still_to_join(scene.moment)):
        x, y = (tree.squares(waiting) - crop.topleft + 1).T
        inside = (x >= 0) & (y >= 0) & (x < crop.w + 2) & (y < crop.h + 2)
        held[y[inside], x[inside]] = False

    indices = np.flatnonzero(held)
    burn = colours_.burn(joined.take(indices), until.take(indices))
    lines = Lines(came_from * held, np.zeros(held.shape, np.uint32), np.zeros(held.shape, np.uint8))
    lines.colours.put(indices, mix(colours_.floor, burn.colour, burn.strength))
    lines.gauges.put(indices, 1 + np.minimum(burn.heft * (1.2 + burn.life) * (len(widths) - 0.4), len(widths) - 1))
    # The floor takes some of a branch's light: nearly all where lines first appear, so that they do not pop.
    spill = np.zeros(held.shape, np.uint32)
    spill.put(indices, sheer(burn.colour, burn.strength**2 * (0.1 + 0.55 * (1 - ramp(scale, 6, 13)))))
    floor = colours_.ground_wash().take(viewport.shades(walls))
    floor = tinted(tinted(ground(context, walls), floor) if colours_.cover < 1 else floor, spill[HERE])

    answer = scene.board.answer
    if scene.all_routes and answer and answer.shares.result:
        share = answer.shares.result.grid[window(crop)]
        strength = brightness(share) * (1 if scene.overlays.route is None else 0.3)
        floor = np.where(share > 0, mix(floor, theme.route, strength), floor)
        lines.came_from[HERE][share > 0] = 0
    for x, y in scene.walker.visited if scene.walker else ():
        if crop.collidepoint(x, y):
            floor[y - crop.y, x - crop.x] = blend(colours_.floor, theme.trail, 0.38)
    stretch(context.canvas.surface, context.camera, crop, strips(floor, lines, len(widths)), widths[::-1])
    return lines


def strips(floor: Pixels, lines: Lines, gauges: int) -> Pixels:
    """Each square is cut into 2 × gauges + 1 strips each way: from its edges, through ever narrower bands."""
    came_from, own = lines.came_from[HERE], lines.gauges[HERE] * (lines.came_from[HERE] > 0)

    def arm(neighbour: tuple[slice, slice], to_here: int, from_here: int) -> tuple[Pixels, Ints]:
        to_child = lines.came_from[neighbour] == from_here
        gauge = np.where(to_child, lines.gauges[neighbour], own * (came_from == to_here))
        return np.where(to_child, lines.colours[neighbour], lines.colours[HERE]), gauge

    left, right, up, down = (arm(*side) for side in (LEFT, RIGHT, UP, DOWN))
    size = 2 * gauges + 1
    cut = np.empty((size, size, *floor.shape), np.uint32)
    cut[:] = floor
    for gauge in range(gauges, 0, -1):
        band, before, after = slice(gauges - gauge + 1, gauges + gauge), slice(0, gauges), slice(gauges + 1, size)
        for (colours, gauged), rows, columns in (
            (left, band, before),
            (right, band, after),
            (up, before, band),
            (down, after, band),
        ):
            np.copyto(cut[rows, columns], colours, where=gauged == gauge)
    for gauge in range(gauges, 0, -1):
        band = slice(gauges - gauge + 1, gauges + gauge)
        np.copyto(cut[band, band], lines.colours[HERE], where=own == gauge)
    return cut.transpose(2, 0, 3, 1).reshape(len(floor) * size, -1)
