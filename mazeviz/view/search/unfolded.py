"""The tree on its way out of the maze, and as a diagram."""

from math import floor, log10

import numpy as np
import pygame
from pygame import Rect

from mazeviz.engine.arrays import Floats
from mazeviz.model.moment import Phase
from mazeviz.model.tracks.search import LayerTrack, SearchTrack
from mazeviz.model.tree_diagram import Diagram
from mazeviz.view.board_context import BoardContext
from mazeviz.view.canvas import CENTRE, RIGHT, Canvas, disc
from mazeviz.view.colour import blend, ease, mix, ramp
from mazeviz.view.markers import icon
from mazeviz.view.scene import Scene
from mazeviz.view.search.colours import TreeColours

WALLS_GONE = 0.3  # of the way


def draw_unfolded(context: BoardContext, search: SearchTrack, diagram: Diagram) -> None:
    canvas, scene, colours = context.canvas, context.scene, TreeColours(context, search)
    plot = context.camera.area.inflate(-canvas.px(56), -canvas.px(64)).move(0, -canvas.px(8))
    if diagram.branches < diagram.all_branches:  # leave room to say so
        plot = Rect(plot.x, plot.y + canvas.px(16), plot.w, plot.h - canvas.px(16))
    reach, top, bottom = farthest(scene, diagram), diagram.points[:, 1].min(), diagram.points[:, 1].max()
    pitch = np.array([plot.w / reach, min(plot.h / max(bottom - top, 1), canvas.px(40))])
    there = (diagram.points - (0, (top + bottom) / 2)) * pitch + plot.midleft
    here = context.camera.centres(diagram.squares)
    # The far end sets off first, as if the tree were pulled by it.
    moved = ease((scene.unfolding - 0.15) / 0.6 - 0.4 * (1 - diagram.points[:, :1] / reach))
    points = here + (there - here) * moved

    settled = ramp(scene.unfolding, 0.7, 1)
    draw_axis(canvas, plot, reach, settled)
    if isinstance(search, LayerTrack) and colours.settled < 1 and settled:
        x = plot.x + (colours.now - 1) * pitch[0]
        canvas.fill(
            Rect(x, plot.y - canvas.px(10), canvas.px(1), plot.h + canvas.px(20)),
            blend(canvas.theme.background, canvas.theme.frontier, round(0.4 * settled * (1 - colours.settled), 2)),
        )
    thickness = min(max(round(min(pitch[1] / 3.5, canvas.px(3))), canvas.px(1.5) if pitch[1] >= 4 else 1), canvas.px(3))
    draw_lines(canvas, diagram, points, colours, thickness, layered=isinstance(search, LayerTrack))

    trunk = points[diagram.trunk]
    found = search.solution and search.solution.length is not None
    if found and scene.moment.phase == Phase.TRACE:
        traced = np.interp(1 - context.now / scene.track.length, (0, 1), (0, diagram.points[diagram.trunk[-1], 0]))
        if len(route := trunk[diagram.points[diagram.trunk, 0] >= floor(traced)]) > 1:
            pygame.draw.lines(canvas.surface, canvas.theme.route, False, route.tolist(), canvas.px(5))
    canvas.stamp(icon("start", canvas.px(22), canvas.theme), trunk[0].tolist())
    if found:
        canvas.stamp(icon("goal", canvas.px(22), canvas.theme), trunk[-1].tolist())
    if diagram.branches < diagram.all_branches and settled:
        note = f"The {diagram.branches:,} heaviest of {diagram.all_branches:,} branches"
        canvas.text(
            note, (plot.x, plot.y - canvas.px(22)), 14, blend(canvas.theme.background, canvas.theme.quiet, settled)
        )


def farthest(scene: Scene, own: Diagram) -> int:
    """Boards side by side share one axis, so that a longer route looks longer."""
    others = (board.findings.diagram.result for board in scene.timeline.boards if board.findings)
    return int(max(1, *(diagram.points[:, 0].max() for diagram in filter(None, [own, *others]))))


def draw_axis(canvas: Canvas, plot: Rect, reach: int, opacity: float) -> None:
    if not opacity or plot.w < 1:
        return
    rough = max(reach * canvas.px(70) / plot.w, 1)
    power = 10 ** floor(log10(rough))
    stride = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    line, ink = (
        blend(canvas.theme.background, colour, round(opacity, 1)) for colour in (canvas.theme.panel, canvas.theme.quiet)
    )
    y = plot.bottom + canvas.px(26)
    last = plot.right + canvas.px(20) - canvas.text("distance", (plot.right + canvas.px(20), y), 13, ink, align=RIGHT)
    for distance in range(0, reach + 1, stride):
        x = plot.x + distance * plot.w / reach
        canvas.fill(Rect(x, plot.y, canvas.px(1), plot.h + canvas.px(12)), line)
        if x + canvas.px(30) < last:
            canvas.text(f"{distance:,}", (x, y), 13, ink, align=CENTRE)


def draw_lines(
    canvas: Canvas, diagram: Diagram, points: Floats, colours: TreeColours, thickness: int, *, layered: bool
) -> None:
    """As far as the search has come, with a dot on each growing tip."""
    times, starts = diagram.times, diagram.starts
    takes = np.diff(times, prepend=0).clip(0.5, None if layered else 1)  # steps, for the line to get to each point
    grown = ((colours.now - times) / takes + 1).clip(0, 1)
    grown[starts] = times[starts] <= colours.now
    before = np.roll(points, 1, axis=0)
    points = before + (points - before) * grown[:, None]
    counts = np.add.reduceat(grown > 0, starts)
    begun = np.flatnonzero(counts > 1)
    firsts, lasts = starts[begun], starts[begun] + counts[begun] - 1
    own = np.minimum(firsts + 2, np.append(starts[1:], len(times))[begun] - 1)  # past the parent and the bend
    style = colours.style(times[own], diagram.until[own])
    inks = mix(canvas.theme.background, style.colour, 0.35 + 0.65 * style.strength)
    widths = thickness + np.rint(style.weight * style.life * 2 * canvas.unit).astype(int)
    pixels = np.rint(points).astype(int).tolist()
    for first, last, colour, width in zip(*(each.tolist() for each in (firsts, lasts, inks, widths)), strict=True):
        pygame.draw.lines(canvas.surface, colour, False, pixels[first : last + 1], width)
    if colours.settled < 1:
        dot = disc((thickness + canvas.px(4)) * (1 - colours.settled), canvas.theme.frontier)
        tips = points[lasts[times[lasts] >= colours.now]] - dot.width / 2
        canvas.surface.fblits([(dot, corner) for corner in np.rint(tips).tolist()])
