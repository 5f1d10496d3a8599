"""Where squares have room, each shows one number, its cost so far, and an arrow to its parent."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from mazeviz.engine.arrays import Floats, Ints, Mask
from mazeviz.engine.search_tree import EAST, MOVES
from mazeviz.model.moment import Phase
from mazeviz.model.tracks.search import SearchTrack
from mazeviz.view.graphics.canvas import SMOOTH, oversized, rounded, shrunk
from mazeviz.view.graphics.colour import blend, ramp, rgb
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.graphics.letters import lettering, text_width
from mazeviz.view.layers.board_context import BoardContext
from mazeviz.view.scene import Scene
from mazeviz.view.search.branches import Explored, centres_of, in_view, path_to_cursor
from mazeviz.view.search.tree_colours import TreeColours

# In design pixels a square. A grown maze is first of all a picture, so it shows numbers later.
MIN_SCALE, MIN_SCALE_IF_GROWN = 19, 28
BRIGHT_ARROWS, FAINT_ARROWS = (28, 38), (38, 50)  # they fade in; any smaller, they would read as decimal points
MIN_TYPE = 9  # pixels
BADGE = 0.66  # of a square: the disc under a number on the route or the frontier


def number_size(scene: Scene, search: SearchTrack, unit: float) -> int:
    """The size of type in pixels, or 0 if the board shows no numbers."""
    scale, grown = scene.camera.scale, scene.board.is_grown
    if not search.knows_parents or scale < unit * (MIN_SCALE_IF_GROWN if grown else MIN_SCALE):
        return 0
    if grown and scene.unattended and not scene.caption:  # the loop is there to be looked at, not read
        return 0
    size = int(min(0.36 * scale + 2, 1.3 * scale / digits_of(search)))
    return size if size >= MIN_TYPE else 0


def digits_of(search: SearchTrack) -> int:
    """Of the last square's cost so far, which is about as large as any."""
    return len(str(search.cost_at(search.steps)))


def draw_arrows(context: BoardContext, search: SearchTrack, explored: Explored, colours: TreeColours) -> None:
    """The tree, with room left for the numbers. Arrows on the way to the frontier are bright."""
    theme, unit, scale, indices = context.canvas.theme, context.canvas.unit, context.camera.scale, explored.indices
    moves, centres = search.tree.came_from.take(indices), context.camera.centres(explored.squares)
    living = search.history.until.take(indices) >= int(colours.now)
    bright, faint = 0.9 * ramp(scale / unit, *BRIGHT_ARROWS), 0.3 * ramp(scale / unit, *FAINT_ARROWS)
    for chosen, opacity in (living, faint + (bright - faint) * (1 - colours.settled)), (~living, faint):
        for move, (dx, dy) in enumerate(MOVES, EAST) if opacity > 0.05 else ():
            sprite = arrow(round(0.24 * scale), (-dx, -dy), theme.text, round(opacity, 1))
            context.canvas.stamp_all(sprite, centres[chosen & (moves == move)] - (dx * scale / 2, dy * scale / 2))


def draw_numbers(context: BoardContext, search: SearchTrack, explored: Explored, size: int) -> None:
    """Plain on explored squares, and on a badge for those of the frontier and of a path."""
    theme, tree, moment, scale = context.canvas.theme, search.tree, context.scene.moment, context.camera.scale
    frontier = search.in_order(in_view(context, search, search.frontier(moment)), moment)
    taken = explored.indices[~np.isin(explored.indices, frontier.indices)]
    on_route, path = traced(context, taken), path_to_cursor(context, search)
    on_path = np.isin(taken, [] if path is None else tree.indices(path[context.in_view(path)].tolist()))
    groups: list[tuple[Ints, Ints, int | None]] = [(frontier.indices, frontier.cost_so_far, theme.frontier)]
    for chosen, fill in (~on_route & ~on_path, None), (on_path & ~on_route, theme.trail), (on_route, theme.route):
        groups.append((taken[chosen], tree.cost_so_far.take(taken[chosen]), fill))
    parts_size = priority_size(search, scale)
    for indices, costs, fill in groups:
        if not len(indices):
            continue
        ink, centres = theme.text if fill is None else theme.search_floor, centres_of(context, search, indices)
        if parts_size:  # a disc has no room for a second line
            if fill is not None:
                side = round(0.86 * scale)
                context.canvas.stamp_all(rounded((side, side), side // 6, fill), centres)
            sprites = [number(f"{cost}", size, ink) for cost in costs.tolist()]
            place(context, sprites, centres - np.array([0, 0.15 * scale]))
            draw_priorities(context, search, indices, costs, parts_size, blend(ink, fill or theme.explored, 0.22))
        else:
            badge = round(max(BADGE * scale, 1.7 * size))
            place(context, [number(f"{cost}", size, ink, fill, badge) for cost in costs.tolist()], centres)


def priority_size(search: SearchTrack, scale: float) -> int:
    """The size of type for the other parts of a priority, or 0 if there are none or they have no room."""
    priority = search.solver.priority
    if not priority or not priority.g or not priority.h:
        return 0
    size = int(scale * min(0.21, 0.61 / (1 + digits_of(search))))
    return size if size >= MIN_TYPE else 0


def draw_priorities(
    context: BoardContext, search: SearchTrack, indices: Ints, costs: Ints, size: int, ink: int
) -> None:
    """The rest of A*'s priority, under the cost so far, so that the two lines read as one sum."""
    priority, centres = search.solver.priority, centres_of(context, search, indices)
    assert priority
    guesses = priority.h * search.heuristic(indices)
    sums = zip(guesses.tolist(), (priority.g * costs + guesses).tolist(), strict=True)
    sprites = [number(f"+{guess}={total}", size, ink) for guess, total in sums]
    place(context, sprites, centres + np.array([0, 0.25 * context.camera.scale]))


def place(context: BoardContext, sprites: list[Surface], centres: Floats) -> None:
    sizes = np.array([sprite.size for sprite in sprites]).reshape(-1, 2)
    context.canvas.surface.fblits(list(zip(sprites, np.rint(centres - sizes / 2).tolist(), strict=True)))


def traced(context: BoardContext, indices: Ints) -> Mask:
    """Which of these squares the route has been drawn over."""
    scene, solution = context.scene, context.scene.board.solution
    if not solution or scene.moment.phase != Phase.TRACE or scene.all_routes:
        return np.zeros(len(indices), bool)
    in_order_drawn = solution.indices if solution.legs else solution.indices[::-1]
    return np.isin(indices, in_order_drawn[: int(context.now) + 1])


@lru_cache(2048)
def number(text: str, size: int, ink: int, fill: int | None = None, badge: int = 0) -> Surface:
    """The text alone, or on a disc of the colour `fill`, `badge` pixels across, which widens if it must."""
    width = text_width(text, size, BOLD)
    if fill is None:
        sprite = Surface((width + 2, size + 2), pygame.SRCALPHA)
    else:
        sprite = rounded((max(badge, width + size // 3), badge), badge, fill).copy()
    glyphs, bounds = lettering(text, size, BOLD, ink)
    sprite.blit(glyphs, ((sprite.width - bounds.w) // 2, round(sprite.height / 2 + 0.364 * size) - bounds.y))
    return sprite


@lru_cache(128)
def arrow(side: int, heading: tuple[int, int], colour: int, opacity: float) -> Surface:
    large = oversized((side, side), colour)
    middle, ahead = pygame.Vector2(large.get_rect().center), pygame.Vector2(heading) * side * SMOOTH / 2
    corners = [ahead * 0.55, ahead * -0.45 + ahead.rotate(90) * 0.72, ahead * -0.45 - ahead.rotate(90) * 0.72]
    pygame.draw.polygon(large, (*rgb(colour), round(255 * opacity)), [middle + corner for corner in corners])
    return shrunk(large)
