"""The search close up: explored floor filled in, a line from each square to its parent, and dots on the frontier."""

from typing import NamedTuple

import numpy as np
from pygame import Rect, Surface

from mazeviz.engine.arrays import Floats, Ints
from mazeviz.model.tracks.search import SearchTrack
from mazeviz.view.graphics.canvas import disc, rounded
from mazeviz.view.graphics.colour import Pixels, mix, with_alpha
from mazeviz.view.graphics.pixels import least_nearby, paste_all, positions_of, slices_of
from mazeviz.view.layers.board_context import BoardContext
from mazeviz.view.layers.paths import brightness
from mazeviz.view.search.tree_colours import TreeColours, explored_colour, in_levels

TRACE_STRENGTH = 0.24  # of the tree's colour, once it has sunk
MANY_LINKS = 30  # fewer are quicker to fill one by one
GUESS_STRENGTH, GUESS_WIDTH = 0.5, 2  # of a tree that is only our guess; in design pixels
WALKED = 0.38  # how strongly the walker's trail colours the floor
GRID_FROM = 64  # design pixels a square, from which each is seen by itself


class Explored(NamedTuple):
    """The squares of the tree that are in view or next to it."""

    indices: Ints
    squares: Ints  # rows of x, y


def in_view(context: BoardContext, search: SearchTrack, indices: Ints) -> Ints:
    return indices[context.in_view(search.tree.squares(indices))]


def centres_of(context: BoardContext, search: SearchTrack, indices: Ints) -> Floats:
    return context.camera.centres(search.tree.squares(indices))


def explored_in_view(context: BoardContext, search: SearchTrack, now: float) -> Explored:
    crop, tree = context.viewport.crop, search.tree
    # The tree's own frame shifts the grid by one square, so this window has a margin of one all round.
    joined = search.history.joined.reshape(-1, tree.stride)[slices_of(Rect(crop.x, crop.y, crop.w + 2, crop.h + 2))]
    ys, xs = positions_of((joined > 0) & (joined <= int(now)))
    indices = (ys + crop.y) * tree.stride + xs + crop.x
    if len(later := search.still_to_join(context.scene.moment)):
        indices = indices[~np.isin(indices, later)]
    return Explored(indices, tree.squares(indices))


def path_to_cursor(context: BoardContext, search: SearchTrack) -> Ints | None:
    """The way along the tree to the square under the cursor, as rows of x, y. The route speaks for a goal."""
    scene, square = context.scene, context.scene.pointed
    if not square or context.is_map or scene.all_routes or square in search.task.goals or not search.knows_parents:
        return None
    return search.path_to(square) if search.holds(square, scene.moment) else None


def route_shares(context: BoardContext) -> Floats | None:
    """While all shortest routes are lit: for each square of the maze, the share of them that pass it."""
    answer = context.scene.board.answer
    return answer.shares.result.grid if context.scene.all_routes and answer and answer.shares.result else None


def floor_tint(
    context: BoardContext, search: SearchTrack, explored: Explored, sunk: float, *, under_numbers: bool
) -> Pixels:
    """What lies on the floor of each square in view, as 0xAARRGGBB. It has `sunk` with the tree, but for numbers."""
    scene, theme, crop = context.scene, context.canvas.theme, context.viewport.crop
    framed = np.zeros((crop.h + 2, crop.w + 2), bool)
    xs, ys = (explored.squares - crop.topleft + 1).T
    framed[ys, xs] = True
    if len(waiting := search.unexpanded(scene.moment)):
        xs, ys = (search.tree.squares(in_view(context, search, waiting)) - crop.topleft + 1).T
        framed[ys, xs] = False
    filled = framed[1:-1, 1:-1]
    is_grid = context.camera.scale >= context.canvas.px(GRID_FROM)
    if (
        not under_numbers and not is_grid
    ):  # a wall is thinner than its square, so without this the area would be full of holes
        walls = search.task.maze.walls[slices_of(crop)]
        touches_filled, no_bare_floor_near = ~least_nearby(~filled), least_nearby(walls | filled)
        filled = filled | (walls & touches_filled & no_bare_floor_near)
    opacity = 1 if under_numbers else 1 - in_levels(sunk)
    tint = filled * with_alpha(explored_colour(context, under_numbers=under_numbers), opacity)
    if (shares := route_shares(context)) is not None:
        share = shares[slices_of(crop)]
        strength = 0.3 if scene.overlays.route is not None else 0.5 if under_numbers else 1
        tint = np.where(share > 0, with_alpha(mix(theme.explored, theme.route, brightness(share) * strength), 1), tint)
    for x, y in scene.maze_course.visited if scene.maze_course else ():
        if crop.collidepoint(x, y):
            tint[y - crop.y, x - crop.x] = with_alpha(mix(theme.search_floor, theme.trail, WALKED), 1)
    return tint


def link_widths(scale: float) -> list[int]:
    """In pixels, from a twig's to a trunk's. They are all odd or all even, so that they share a middle."""
    twig, growth = max(round(0.13 * scale), 2), 2 * max(round(0.05 * scale), 1)
    return [twig + gauge * growth for gauge in range(1 if scale < 9 else 2 if scale < 14 else 3)]


def draw_branches(context: BoardContext, search: SearchTrack, explored: Explored, colours: TreeColours) -> None:
    """A link has the colour of its child, and is wider for a heavier branch."""
    indices, side_by_side = explored.indices, context.scene.side_by_side
    if side_by_side and colours.settled == 1:  # all are dead ends by now
        return
    if (shares := route_shares(context)) is not None:  # a link whose child is on a route has its parent there too
        xs, ys = search.tree.squares(search.tree.parents(indices)).T
        indices = indices[shares[ys, xs] == 0]
    if side_by_side:  # small boards have no room for dead ends
        indices = indices[search.history.until.take(indices) > colours.now - colours.fade_time]
    style = colours.style(search.history.joined.take(indices), search.history.until.take(indices))
    widths = link_widths(context.mark_scale)
    gauges = (style.weight * (1.2 + style.life) * (len(widths) - 0.4) * (1 - colours.sunk)).astype(np.intp)
    strength = style.strength * (style.life if side_by_side else 1 - (1 - TRACE_STRENGTH) * colours.sunk)
    if not search.knows_parents:
        widths, strength = [min(widths[0], context.canvas.px(GUESS_WIDTH))], np.minimum(strength, GUESS_STRENGTH)
    inks = mix(mix(explored_colour(context), context.canvas.theme.floor, colours.sunk), style.colour, strength)
    children, parents = (centres_of(context, search, each) for each in (indices, search.tree.parents(indices)))
    draw_links(context.canvas.surface, children, parents, np.take(widths, gauges, mode="clip"), inks)


def draw_links(surface: Surface, starts: Floats, ends: Floats, widths: Ints, colours: Pixels) -> None:
    """Level or upright lines between rows of x, y in pixels. Wider ones lie on top."""
    (x, w), (y, h) = (extents(starts[:, axis], ends[:, axis], widths) for axis in (0, 1))
    clip = surface.get_clip()
    whole = (x >= clip.left) & (y >= clip.top) & (x + w <= clip.right) & (y + h <= clip.bottom)

    def fill_each(links: Ints) -> None:
        for colour, *rect in zip(*(each.take(links).tolist() for each in (colours, x, y, w, h)), strict=True):
            surface.fill(colour, clip.clip(rect))

    if not whole.all():
        shown = (x + w > clip.left) & (y + h > clip.top) & (x < clip.right) & (y < clip.bottom)
        fill_each(np.flatnonzero(shown & ~whole))
    # There are only a few sizes, and many rectangles of one size are a single assignment.
    kinds = (widths << 32 | w << 16 | h) * whole
    for kind in sorted(set(kinds.tolist()) - {0}):
        same = np.flatnonzero(kinds == kind)
        width, height = kind >> 16 & 0xFFFF, kind & 0xFFFF
        if same.size < MANY_LINKS:
            fill_each(same)
        else:
            rows = colours.take(same).repeat(width).reshape(-1, 1, width)
            paste_all(surface, rows, x.take(same), y.take(same), height)


def extents(starts: Floats, ends: Floats, widths: Ints) -> tuple[Ints, Ints]:
    """Along one axis: the first pixel of each line, and how many pixels it covers."""
    inset = widths / 2 - 0.25
    first, last = (np.floor(pick(starts, ends) - inset).astype(np.intp) for pick in (np.minimum, np.maximum))
    return first, last - first + widths


def draw_frontier(context: BoardContext, search: SearchTrack, colours: TreeColours) -> None:
    """A dot whose square is in the tree already slides out of its parent and draws the link behind it."""
    theme, scale, tree = context.canvas.theme, context.mark_scale, search.tree
    size = max(0.52 * scale, 5) * (1 - colours.settled)
    if size < 1:
        return
    waiting = in_view(context, search, search.frontier(context.scene.moment))
    centres = centres_of(context, search, waiting)
    if (slid := colours.now % 1) and len(waiting) and len(search.unexpanded(context.scene.moment)):
        parents = centres_of(context, search, tree.parents(waiting))
        centres = parents + (centres - parents) * slid
        widths, inks = np.full(len(waiting), link_widths(scale)[0]), colours.hue(np.full(len(waiting), colours.now))
        draw_links(context.canvas.surface, parents, centres, widths, inks)
        if colours.now > 1:
            leaving = centres_of(context, search, in_view(context, search, tree.layer(int(colours.now) - 1)))
            context.canvas.stamp_all(disc(size * (1 - slid), theme.frontier), leaving)
    context.canvas.stamp_all(disc(size, theme.frontier), centres)


def draw_next(context: BoardContext, search: SearchTrack, *, square: bool) -> None:
    """A ring round the square that will be taken next, as in the panel's list."""
    canvas, frontier = context.canvas, search.turns(context.scene.moment)
    if frontier:
        side = round(max(context.camera.scale, canvas.px(16)))
        width = max(round(side / 14), canvas.px(2))
        ring = rounded((side, side), side // 5 if square else side, canvas.theme.accent, width)
        context.canvas.stamp_all(ring, centres_of(context, search, frontier.indices[:1]))
