"""The frontier on the board, close up."""

import numpy as np
from pygame import Rect

from mazeviz.engine.arrays import Floats, Ints
from mazeviz.playback.tracks.layers import LayerTrack
from mazeviz.playback.tracks.search import SearchTrack
from mazeviz.view.easel import Easel
from mazeviz.view.paint.letters import BOLD
from mazeviz.view.paint.pen import CENTRE, disc
from mazeviz.view.phases.search.branches import link_widths
from mazeviz.view.phases.search.glow import Glow

NUMBERS_FROM = 10  # pixels a square
MOST_NUMBERED = 99


def draw_frontier(easel: Easel, search: SearchTrack, glow: Glow) -> None:
    """In a search by layers it is part of the tree. By squares, it is rings round squares that have yet to join."""
    moment, size = easel.scene.moment, max(0.56 * easel.camera.scale, 5) * (1 - glow.quiet)
    if size < 1:
        return
    if isinstance(search, LayerTrack):
        draw_layer(easel, search, glow, size)
    else:
        dots(easel, in_view(easel, search, search.frontier(moment))[1], size, ring=max(round(size / 6), 1))
        if glow.now >= 1:
            dots(easel, in_view(easel, search, search.tree.order[int(glow.now) - 1 :][:1])[1], 1.2 * size)


def dots(easel: Easel, centres: Floats, diameter: float, ring: int = 0, colour: int | None = None) -> None:
    dot = disc(diameter, easel.pen.theme.frontier if colour is None else colour, ring)
    easel.pen.surface.fblits([(dot, corner) for corner in np.rint(centres - dot.width / 2).tolist()])


def in_view(easel: Easel, search: SearchTrack, places: Ints) -> tuple[Ints, Floats]:
    squares = search.tree.squares(places)
    shown = easel.in_view(squares)
    return shown, easel.camera.centres(squares[shown])


def draw_layer(easel: Easel, search: LayerTrack, glow: Glow, size: float) -> None:
    """Dots slide from parent to child, and draw the link behind them."""
    camera, moment, tree = easel.camera, easel.scene.moment, search.tree
    slid = easel.now % 1 * (moment.phase == search.phase)
    if slid and easel.now > 1:
        dots(easel, in_view(easel, search, tree.layer(int(easel.now) - 1))[1], size * (1 - slid))
    shown, centres = in_view(easel, search, queue := search.frontier(moment))
    if slid:
        parents = camera.centres(tree.squares(tree.parents(queue[shown])))
        centres = parents + (centres - parents) * slid
        width, colour = link_widths(camera.scale)[0], int(glow.hues[int((len(glow.hues) - 1) * glow.now / glow.span)])
        for link in np.hstack(
            [np.minimum(parents, centres) - width / 2 + 0.25, abs(centres - parents) + width]
        ).tolist():
            easel.pen.fill(Rect(link), colour)
    dots(easel, centres, size)


def draw_turns(easel: Easel, search: SearchTrack, glow: Glow) -> None:
    """Each square of the frontier wears its turn, as in the panel's list. The next to be taken is gold."""
    pen, scale, ranked = easel.pen, easel.camera.scale, search.ranked(easel.scene.moment)
    if not ranked or glow.quiet:
        return
    shown, centres = in_view(easel, search, ranked.places[: MOST_NUMBERED if scale >= NUMBERS_FROM else 1])
    across = max(0.7 * scale, min(1.25 * scale, pen.px(21)), pen.px(12))
    for turn, centre in reversed(list(zip((shown + 1).tolist(), centres.tolist(), strict=True))):
        pen.stamp(disc(across, pen.theme.route if turn == 1 else pen.theme.frontier), centre)
        pen.text(str(turn), centre, across / pen.unit / max(0.85 * len(str(turn)), 1.5), glow.floor, BOLD, CENTRE)
