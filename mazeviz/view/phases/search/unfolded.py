"""The tree on its way out of the maze, and as a diagram."""

from math import floor, log10

import numpy as np
import pygame
from pygame import Rect

from mazeviz.engine.arrays import Floats
from mazeviz.playback.histories.unfolding import Diagram
from mazeviz.playback.moment import Phase
from mazeviz.playback.tracks.layers import LayerTrack
from mazeviz.playback.tracks.search import SearchTrack
from mazeviz.view.easel import Easel
from mazeviz.view.markers import icon
from mazeviz.view.paint.colour import ease, mix, ramp, tint
from mazeviz.view.paint.pen import CENTRE, RIGHT, Pen, disc
from mazeviz.view.phases.search.glow import Glow
from mazeviz.view.scene import Scene

WALLS_GONE = 0.3  # of the way


def draw_unfolded(easel: Easel, search: SearchTrack, diagram: Diagram) -> None:
    pen, scene, glow = easel.pen, easel.scene, Glow(easel, search)
    plot = easel.camera.area.inflate(-pen.px(56), -pen.px(64)).move(0, -pen.px(8))
    if diagram.branches < diagram.all_branches:  # leave room to say so
        plot = Rect(plot.x, plot.y + pen.px(16), plot.w, plot.h - pen.px(16))
    reach, top, bottom = farthest(scene, diagram), diagram.points[:, 1].min(), diagram.points[:, 1].max()
    pitch = np.array([plot.w / reach, min(plot.h / max(bottom - top, 1), pen.px(40))])
    there = (diagram.points - (0, (top + bottom) / 2)) * pitch + plot.midleft
    here = easel.camera.centres(diagram.squares)
    # The far end sets off first, as if the tree were pulled by it.
    moved = ease((scene.unfolding - 0.15) / 0.6 - 0.4 * (1 - diagram.points[:, :1] / reach))
    points = here + (there - here) * moved

    settled = ramp(scene.unfolding, 0.7, 1)
    draw_axis(pen, plot, reach, settled)
    if isinstance(search, LayerTrack) and glow.quiet < 1 and settled:
        x = plot.x + (glow.now - 1) * pitch[0]
        pen.fill(
            Rect(x, plot.y - pen.px(10), pen.px(1), plot.h + pen.px(20)),
            tint(pen.theme.background, pen.theme.frontier, round(0.4 * settled * (1 - glow.quiet), 2)),
        )
    thickness = min(max(round(min(pitch[1] / 3.5, pen.px(3))), pen.px(1.5) if pitch[1] >= 4 else 1), pen.px(3))
    draw_lines(pen, diagram, points, glow, thickness, layered=isinstance(search, LayerTrack))

    trunk = points[diagram.trunk]
    found = search.solution and search.solution.length is not None
    if found and scene.moment.phase == Phase.TRACE:
        traced = np.interp(1 - easel.now / scene.track.length, (0, 1), (0, diagram.points[diagram.trunk[-1], 0]))
        if len(route := trunk[diagram.points[diagram.trunk, 0] >= floor(traced)]) > 1:
            pygame.draw.lines(pen.surface, pen.theme.route, False, route.tolist(), pen.px(5))
    pen.stamp(icon("start", pen.px(22), pen.theme), trunk[0].tolist())
    if found:
        pen.stamp(icon("goal", pen.px(22), pen.theme), trunk[-1].tolist())
    if diagram.branches < diagram.all_branches and settled:
        note = f"The {diagram.branches:,} heaviest of {diagram.all_branches:,} branches"
        pen.text(note, (plot.x, plot.y - pen.px(22)), 14, tint(pen.theme.background, pen.theme.quiet, settled))


def farthest(scene: Scene, own: Diagram) -> int:
    """Boards side by side share one axis, so that a longer route looks longer."""
    others = (board.findings.diagram.result for board in scene.timeline.boards if board.findings)
    return int(max(1, *(diagram.points[:, 0].max() for diagram in filter(None, [own, *others]))))


def draw_axis(pen: Pen, plot: Rect, reach: int, opacity: float) -> None:
    if not opacity or plot.w < 1:
        return
    rough = max(reach * pen.px(70) / plot.w, 1)
    power = 10 ** floor(log10(rough))
    stride = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    line, ink = (tint(pen.theme.background, colour, round(opacity, 1)) for colour in (pen.theme.panel, pen.theme.quiet))
    y = plot.bottom + pen.px(26)
    last = plot.right + pen.px(20) - pen.text("distance", (plot.right + pen.px(20), y), 13, ink, align=RIGHT)
    for distance in range(0, reach + 1, stride):
        x = plot.x + distance * plot.w / reach
        pen.fill(Rect(x, plot.y, pen.px(1), plot.h + pen.px(12)), line)
        if x + pen.px(30) < last:
            pen.text(f"{distance:,}", (x, y), 13, ink, align=CENTRE)


def draw_lines(pen: Pen, diagram: Diagram, points: Floats, glow: Glow, thickness: int, *, layered: bool) -> None:
    """As far as the search has come, with a dot on each growing tip."""
    times, starts = diagram.times, diagram.starts
    takes = np.diff(times, prepend=0).clip(0.5, None if layered else 1)  # steps, for the line to get to each point
    grown = ((glow.now - times) / takes + 1).clip(0, 1)
    grown[starts] = times[starts] <= glow.now
    before = np.roll(points, 1, axis=0)
    points = before + (points - before) * grown[:, None]
    counts = np.add.reduceat(grown > 0, starts)
    begun = np.flatnonzero(counts > 1)
    firsts, lasts = starts[begun], starts[begun] + counts[begun] - 1
    own = np.minimum(firsts + 2, np.append(starts[1:], len(times))[begun] - 1)  # past the parent and the bend
    burn = glow.burn(times[own], diagram.until[own])
    colours = mix(pen.theme.background, burn.colour, 0.35 + 0.65 * burn.strength)
    widths = thickness + np.rint(burn.heft * burn.life * 2 * pen.unit).astype(int)
    pixels = np.rint(points).astype(int).tolist()
    for first, last, colour, width in zip(*(each.tolist() for each in (firsts, lasts, colours, widths)), strict=True):
        pygame.draw.lines(pen.surface, colour, False, pixels[first : last + 1], width)
    if glow.quiet < 1:
        dot = disc((thickness + pen.px(4)) * (1 - glow.quiet), pen.theme.frontier)
        tips = points[lasts[times[lasts] >= glow.now]] - dot.width / 2
        pen.surface.fblits([(dot, corner) for corner in np.rint(tips).tolist()])
