"""The frontier on the board, close up."""

import numpy as np
from pygame import Rect

from mazeviz.engine.arrays import Floats, Ints
from mazeviz.playback.tracks.search import SearchTrack
from mazeviz.view.easel import Easel
from mazeviz.view.paint.letters import BOLD
from mazeviz.view.paint.pen import CENTRE, disc
from mazeviz.view.phases.search.branches import link_widths
from mazeviz.view.phases.search.glow import Glow

NUMBERS_FROM = 12  # pixels a square


def draw_frontier(easel: Easel, search: SearchTrack, glow: Glow) -> None:
    """Dots slide from parent to child, and draw the link behind them."""
    pen, camera, moment, tree = easel.pen, easel.camera, easel.scene.moment, search.tree
    size, slid = max(0.56 * camera.scale, 5), easel.now % 1 * (moment.phase == search.phase)

    def dots(centres: Floats, diameter: float) -> None:
        dot = disc(diameter, pen.theme.frontier)
        pen.surface.fblits([(dot, corner) for corner in np.rint(centres - dot.width / 2).tolist()])

    def in_view(places: Ints) -> tuple[Ints, Floats]:
        squares = tree.squares(places)
        shown = easel.in_view(squares)
        return shown, camera.centres(squares[shown])

    if slid and easel.now > 1:
        dots(in_view(tree.layer(int(easel.now) - 1))[1], size * (1 - slid))
    shown, centres = in_view(queue := tree.order[slice(*search.progress(moment))])
    if slid:
        parents = camera.centres(tree.squares(tree.parents(queue[shown])))
        centres = parents + (centres - parents) * slid
        width, colour = link_widths(camera.scale)[0], int(glow.hues[int((len(glow.hues) - 1) * glow.now / glow.span)])
        for link in np.hstack(
            [np.minimum(parents, centres) - width / 2 + 0.25, abs(centres - parents) + width]
        ).tolist():
            pen.fill(Rect(link), colour)
    if moment.part and camera.scale >= NUMBERS_FROM:  # number the queue
        dots(centres, across := max(0.86 * camera.scale, min(1.3 * camera.scale, pen.px(21))))
        for turn, centre in zip((shown + 1).tolist(), centres.tolist(), strict=True):
            pen.text(str(turn), centre, across / pen.unit / max(0.8 * len(str(turn)), 1.5), glow.floor, BOLD, CENTRE)
    elif glow.quiet < 1:
        dots(centres, size * (1 - glow.quiet))
