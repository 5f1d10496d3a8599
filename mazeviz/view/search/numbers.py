"""Where squares have room, each shows one number, its cost so far, and an arrow to its parent."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from mazeviz.engine.arrays import Floats, Ints, Mask
from mazeviz.engine.search_tree import EAST, MOVES
from mazeviz.model.moment import Phase
from mazeviz.model.tracks.search import SearchTrack
from mazeviz.view.board_context import BoardContext
from mazeviz.view.canvas import LEFT, RIGHT, SMOOTH, oversized, rounded
from mazeviz.view.colour import blend, rgb
from mazeviz.view.scene import Scene
from mazeviz.view.search.branches import Explored
from mazeviz.view.search.colours import TreeColours
from mazeviz.view.search.frontier import centres_of, in_view, stamp_all
from mazeviz.view.text.fonts import BOLD, MEDIUM
from mazeviz.view.text.letters import lettering, text_width

# In design pixels a square. A grown maze is first of all a picture, so it shows numbers later.
MIN_SCALE, MIN_SCALE_IF_GROWN = 19, 28
MIN_TYPE = 9  # pixels
BADGE = 0.66  # of a square: the disc under a number on the route or the frontier


def number_size(scene: Scene, search: SearchTrack, unit: float) -> int:
    """The size of type in pixels, or 0 if the board shows no numbers."""
    scale, grown = scene.camera.scale, scene.board.chapter.settings or scene.board.chapter.plane
    if scale < unit * (MIN_SCALE_IF_GROWN if grown else MIN_SCALE):
        return 0
    if grown and scene.unattended and not scene.caption:  # the loop is there to be looked at, not read
        return 0
    largest = search.tree.cost_so_far[search.tree.order[search.size - 1]]
    size = int(min(0.36 * scale + 2, 1.3 * scale / len(str(largest))))
    return size if size >= MIN_TYPE else 0


def draw_arrows(context: BoardContext, search: SearchTrack, explored: Explored, colours: TreeColours) -> None:
    """The tree, with room left for the numbers. Arrows on the way to the frontier are bright."""
    theme, scale, indices = context.canvas.theme, context.camera.scale, explored.indices
    moves, centres = search.tree.came_from.take(indices), context.camera.centres(explored.squares)
    living = search.history.until.take(indices) >= int(colours.now)
    for chosen, opacity in (living, 0.3 + 0.7 * (1 - colours.settled)), (~living, 0.3):
        for move, (dx, dy) in enumerate(MOVES, EAST):
            sprite = arrow(round(0.24 * scale), (-dx, -dy), theme.text, round(opacity, 1))
            stamp_all(context, sprite, centres[chosen & (moves == move)] - (dx * scale / 2, dy * scale / 2))


def draw_numbers(context: BoardContext, search: SearchTrack, explored: Explored, size: int) -> None:
    """Plain on explored squares, and on a disc for those of the frontier and the route."""
    theme, tree, moment = context.canvas.theme, search.tree, context.scene.moment
    frontier = search.in_order(in_view(context, search, search.frontier(moment)), moment)
    taken = explored.indices[~np.isin(explored.indices, frontier.indices)]
    on_route = traced(context, taken)
    groups = [
        (taken[~on_route], tree.cost_so_far.take(taken[~on_route]), None),
        (frontier.indices, frontier.cost_so_far, theme.frontier),
        (taken[on_route], tree.cost_so_far.take(taken[on_route]), theme.route),
    ]
    priority = search.task.algorithm.priority
    for indices, costs, paper in groups:
        ink = blend(theme.text, theme.explored, 0.12) if paper is None else theme.search_floor
        badge = 0 if paper is None else round(max(BADGE * context.camera.scale, 1.7 * size))
        sprites = [number(f"{cost}", size, ink, paper, badge) for cost in costs.tolist()]
        place(context, sprites, centres_of(context, search, indices))
        if priority and all(priority):
            draw_priorities(context, search, indices, costs)


def draw_priorities(context: BoardContext, search: SearchTrack, indices: Ints, costs: Ints) -> None:
    """The rest of A*'s priority, in a square's top corners: the heuristic, and the sum."""
    scale, theme, priority = context.camera.scale, context.canvas.theme, search.task.algorithm.priority
    assert priority
    guesses = priority.h * search.heuristic(indices)
    sums = priority.g * costs + guesses
    size = int(scale * min(0.2, 0.62 / (1 + len(str(sums.max(initial=0))))))
    if size < MIN_TYPE:
        return
    centres, ink = centres_of(context, search, indices), blend(theme.text, theme.explored, 0.3)
    for sign, values, side, align in ("+", guesses, -1, LEFT), ("=", sums, 1, RIGHT):
        sprites = [number(f"{sign}{value}", size, ink) for value in values.tolist()]
        place(context, sprites, centres + np.multiply((side * 0.45, -0.35), scale), align)


def place(context: BoardContext, sprites: list[Surface], anchors: Floats, align: float = 0.5) -> None:
    sizes = np.array([sprite.size for sprite in sprites]).reshape(-1, 2)
    corners = np.rint(anchors - sizes * (align, 0.5)).tolist()
    context.canvas.surface.fblits(list(zip(sprites, corners, strict=True)))


def traced(context: BoardContext, indices: Ints) -> Mask:
    """Which of these squares the route has been drawn over."""
    scene, solution = context.scene, context.scene.board.solution
    if not solution or scene.moment.phase != Phase.TRACE or scene.all_routes:
        return np.zeros(len(indices), bool)
    in_order_drawn = solution.indices if solution.legs else solution.indices[::-1]
    return np.isin(indices, in_order_drawn[: int(context.now) + 1])


@lru_cache(2048)
def number(text: str, size: int, ink: int, paper: int | None = None, badge: int = 0) -> Surface:
    """The text alone, or on a disc of the colour `paper`, `badge` pixels across, which widens if it must."""
    weight = MEDIUM if paper is None else BOLD
    width = text_width(text, size, weight)
    if paper is None:
        sprite = Surface((width + 2, size + 2), pygame.SRCALPHA)
    else:
        sprite = rounded((max(badge, width + size // 3), badge), badge, paper).copy()
    glyphs, bounds = lettering(text, size, weight, ink)
    sprite.blit(glyphs, ((sprite.width - bounds.w) // 2, round(sprite.height / 2 + 0.364 * size) - bounds.y))
    return sprite


@lru_cache(128)
def arrow(side: int, heading: tuple[int, int], colour: int, opacity: float) -> Surface:
    large = oversized((side, side), colour)
    middle, ahead = pygame.Vector2(large.get_rect().center), pygame.Vector2(heading) * side * SMOOTH / 2
    corners = [ahead * 0.55, ahead * -0.45 + ahead.rotate(90) * 0.72, ahead * -0.45 - ahead.rotate(90) * 0.72]
    pygame.draw.polygon(large, (*rgb(colour), round(255 * opacity)), [middle + corner for corner in corners])
    return pygame.transform.smoothscale(large, (side, side))
