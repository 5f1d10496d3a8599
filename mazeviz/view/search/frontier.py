"""The frontier on the board, close up."""

import numpy as np
from pygame import Rect
from mazeviz.engine.arrays import Floats, Ints
from mazeviz.model.tracks.search import LayerTrack, SearchTrack
from mazeviz.view.board_context import BoardContext
from mazeviz.view.canvas import CENTRE, disc
from mazeviz.view.phases.search.branches import link_widths
from mazeviz.view.phases.search.glow import TreeColours
from mazeviz.view.text.fonts import BOLD

NUMBERS_FROM = 10  # pixels a square
MAX_NUMBERED = 99


def draw_frontier(context: BoardContext, search: SearchTrack, colours_: TreeColours) -> None:
    """In a search by layers it is part of the tree. By squares, it is rings round squares that have yet to join."""
    moment, size = context.scene.moment, max(0.56 * context.camera.scale, 5) * (1 - colours_.quiet)
    if size < 1:
        return
    if isinstance(search, LayerTrack):
        draw_layer(context, search, colours_, size)
    else:
        dots(context, in_view(context, search, search.frontier(moment))[1], size, ring=max(round(size / 6), 1))
        if colours_.now >= 1:
            dots(context, in_view(context, search, search.tree.order[int(colours_.now) - 1 :][:1])[1], 1.2 * size)


def dots(context: BoardContext, centres: Floats, diameter: float, ring: int = 0, colour: int | None = None) -> None:
    dot = disc(diameter, context.canvas.theme.frontier if colour is None else colour, ring)
    context.canvas.surface.fblits([(dot, corner) for corner in np.rint(centres - dot.width / 2).tolist()])


def in_view(context: BoardContext, search: SearchTrack, indices: Ints) -> tuple[Ints, Floats]:
    squares = search.tree.squares(indices)
    shown = context.in_view(squares)
    return shown, context.camera.centres(squares[shown])


def draw_layer(context: BoardContext, search: LayerTrack, colours_: TreeColours, size: float) -> None:
    """Dots slide from parent to child, and draw the link behind them."""
    camera, moment, tree = context.camera, context.scene.moment, search.tree
    slid = context.now % 1 * (moment.phase == search.phase)
    if slid and context.now > 1:
        dots(context, in_view(context, search, tree.layer(int(context.now) - 1))[1], size * (1 - slid))
    shown, centres = in_view(context, search, queue := search.frontier(moment))
    if slid:
        parents = camera.centres(tree.squares(tree.parents(queue[shown])))
        centres = parents + (centres - parents) * slid
        width, colour = link_widths(camera.scale)[0], int(colours_.hues[int((len(colours_.hues) - 1) * colours_.now / colours_.span)])
        for link in np.hstack(
            [np.minimum(parents, centres) - width / 2 + 0.25, abs(centres - parents) + width]
        ).tolist():
            context.canvas.fill(Rect(link), colour)
    dots(context, centres, size)


def draw_turns(context: BoardContext, search: SearchTrack, colours_: TreeColours) -> None:
    """Each square of the frontier wears its turn, as in the panel's list. The next to be taken is gold."""
    canvas, scale, ranked = context.canvas, context.camera.scale, search.ranked(context.scene.moment)
    if not ranked or colours_.quiet:
        return
    shown, centres = in_view(context, search, ranked.indices[: MAX_NUMBERED if scale >= NUMBERS_FROM else 1])
    across = max(0.7 * scale, min(1.25 * scale, canvas.px(21)), canvas.px(12))
    for turn, centre in reversed(list(zip((shown + 1).tolist(), centres.tolist(), strict=True))):
        canvas.stamp(disc(across, canvas.theme.route if turn == 1 else canvas.theme.frontier), centre)
        canvas.text(str(turn), centre, across / canvas.unit / max(0.85 * len(str(turn)), 1.5), colours_.floor, BOLD, CENTRE)
