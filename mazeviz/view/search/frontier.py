"""The frontier on the board, close up: a dot on each square that waits."""

import numpy as np
from pygame import Surface

from mazeviz.engine.arrays import Floats
from mazeviz.model.tracks.search import LayerTrack, SearchTrack
from mazeviz.view.graphics.canvas import disc, rounded
from mazeviz.view.layers.board_context import BoardContext
from mazeviz.view.search.branches import centres_of, draw_links, in_view, link_widths
from mazeviz.view.search.code_panel import frontier_in_order
from mazeviz.view.search.tree_colours import TreeColours


def stamp_all(context: BoardContext, sprite: Surface, centres: Floats) -> None:
    context.canvas.surface.fblits([(sprite, corner) for corner in np.rint(centres - sprite.width / 2).tolist()])


def draw_frontier(context: BoardContext, search: SearchTrack, colours: TreeColours) -> None:
    """In a search by layers, each dot slides out of its parent and draws the link behind it."""
    theme, scale, tree = context.canvas.theme, context.camera.scale, search.tree
    size = max(0.52 * scale, 5) * (1 - colours.settled)
    if size < 1:
        return
    waiting = in_view(context, search, search.frontier(context.scene.moment))
    centres = centres_of(context, search, waiting)
    if isinstance(search, LayerTrack) and (slid := colours.now % 1) and len(waiting):
        parents = centres_of(context, search, tree.parents(waiting))
        centres = parents + (centres - parents) * slid
        widths, inks = np.full(len(waiting), link_widths(scale)[0]), colours.hue(np.full(len(waiting), colours.now))
        draw_links(context.canvas.surface, parents, centres, widths, inks)
        if colours.now > 1:
            leaving = centres_of(context, search, in_view(context, search, tree.layer(int(colours.now) - 1)))
            stamp_all(context, disc(size * (1 - slid), theme.frontier), leaving)
    stamp_all(context, disc(size, theme.frontier), centres)


def draw_next(context: BoardContext, search: SearchTrack, *, square: bool) -> None:
    """A ring round the square that will be taken next, as in the panel's list."""
    canvas, frontier = context.canvas, frontier_in_order(search, context.scene.moment)
    if frontier:
        side = round(max(context.camera.scale, canvas.px(16)))
        width = max(round(side / 14), canvas.px(2))
        ring = rounded((side, side), side // 5 if square else side, canvas.theme.accent, width)
        stamp_all(context, ring, centres_of(context, search, frontier.indices[:1]))
