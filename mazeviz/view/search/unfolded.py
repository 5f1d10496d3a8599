"""The tree on its way out of the maze, and as a diagram in which cost runs to the right."""

from math import floor, log10

import numpy as np
import pygame
from pygame import Rect

from mazeviz.engine.arrays import Floats
from mazeviz.model.moment import Phase
from mazeviz.model.tracks.search import SearchTrack
from mazeviz.model.tracks.tree_diagram import Diagram
from mazeviz.view.graphics.canvas import CENTRE, RIGHT, Canvas, disc
from mazeviz.view.graphics.colour import blend, ease, mix, ramp
from mazeviz.view.layers.board_context import BoardContext
from mazeviz.view.layers.markers import icon
from mazeviz.view.scene import Scene
from mazeviz.view.search.tree_colours import TreeColours

WALLS_GONE = 0.3  # of the unfolding
MAX_ROW, NODES_FROM = 40, 9  # design pixels: between rows, and between squares that each get a dot


def draw_unfolded(context: BoardContext, search: SearchTrack, diagram: Diagram) -> None:
    canvas, scene, theme, colours = context.canvas, context.scene, context.canvas.theme, TreeColours(context, search)
    plot = context.camera.area.inflate(-canvas.px(44), -canvas.px(52)).move(0, -canvas.px(12))
    partial = diagram.branches < diagram.all_branches
    if partial:  # leave room to say so
        plot = Rect(plot.x, plot.y + canvas.px(14), plot.w, plot.h - canvas.px(14))
    reach, rows = axis_length(scene, search), diagram.points[:, 1]
    pitch = np.array([plot.w / reach, min(plot.h / max(int(np.ptp(rows)), 1), canvas.px(MAX_ROW))])
    in_diagram = (diagram.points - (0, (rows.min() + rows.max()) / 2)) * pitch + plot.midleft
    in_maze = context.camera.centres(diagram.squares)
    # The far end sets off first, as if the tree were pulled by it.
    moved = ease((scene.unfolding - 0.15) / 0.6 - 0.4 * (1 - diagram.points[:, :1] / reach))
    points = in_maze + (in_diagram - in_maze) * moved

    opacity = ramp(scene.unfolding, 0.7, 1)  # of all that belongs to the diagram alone
    draw_axis(canvas, plot, reach, "cost" if search.task.weighted else "steps", opacity)
    cost = search.front_cost(colours.now)
    if cost is not None and colours.settled < 1 and opacity:  # the frontier is a straight line
        x = plot.x + cost * pitch[0]
        ink = blend(theme.background, theme.frontier, round(0.4 * opacity * (1 - colours.settled), 2))
        canvas.fill(Rect(x, plot.y - canvas.px(10), canvas.px(1), plot.h + canvas.px(20)), ink)
    width = min(max(round(pitch[1] / 3), 1), canvas.px(2))
    draw_lines(context, diagram, points, colours, width)
    if min(pitch) >= canvas.px(NODES_FROM):
        is_square = np.diff(diagram.points[:, 0], prepend=0) > 0  # and not a bend
        is_square[diagram.starts] = False
        context.canvas.stamp_all(disc(3 * width, theme.tree_far), points[is_square & (diagram.times <= colours.now)])
    draw_trunk(context, search, points[diagram.trunk])
    if partial and opacity:
        note = f"The {diagram.branches:,} longest of {diagram.all_branches:,} branches"
        canvas.text(note, (plot.x, plot.y - canvas.px(18)), 13, blend(theme.background, theme.quiet, opacity))


def axis_length(scene: Scene, search: SearchTrack) -> int:
    """Boards side by side share one axis if they count the same thing, so that a longer route looks longer."""
    length = 1
    for board in scene.timeline.boards:
        diagram = board.answer.diagram.result if board.answer else None
        if diagram and board.search and board.search.task.weighted == search.task.weighted:
            length = max(length, int(diagram.points[:, 0].max()))
    return length


def draw_axis(canvas: Canvas, plot: Rect, reach: int, name: str, opacity: float) -> None:
    if not opacity or plot.w < 1:
        return
    rough = max(reach * canvas.px(70) / plot.w, 1)
    power = 10 ** floor(log10(rough))
    stride = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    theme, y, right = canvas.theme, plot.bottom + canvas.px(26), plot.right + canvas.px(18)
    line, ink = (blend(theme.background, colour, round(opacity, 1)) for colour in (theme.panel, theme.quiet))
    name_left = right - canvas.text(name, (right, y), 13, ink, align=RIGHT)
    for cost in range(0, reach + 1, stride):
        x = plot.x + cost * plot.w / reach
        canvas.fill(Rect(x, plot.y, canvas.px(1), plot.h + canvas.px(12)), line)
        if x + canvas.px(30) < name_left:
            canvas.text(f"{cost:,}", (x, y), 13, ink, align=CENTRE)


def draw_lines(context: BoardContext, diagram: Diagram, points: Floats, colours: TreeColours, width: int) -> None:
    """As far as the search has come, with a dot on each growing tip."""
    canvas, times, starts = context.canvas, diagram.times, diagram.starts
    grown = ((colours.now - times) / diagram.durations + 1).clip(0, 1)
    grown[starts] = times[starts] <= colours.now
    before = np.roll(points, 1, axis=0)
    points = before + (points - before) * grown[:, None]
    counts = np.add.reduceat(grown > 0, starts)
    begun = np.flatnonzero(counts > 1)
    firsts, lasts = starts[begun], starts[begun] + counts[begun] - 1
    own = np.minimum(firsts + 2, np.append(starts[1:], len(times))[begun] - 1)  # past the parent and the bend
    style = colours.style(times[own], diagram.until[own])
    inks = mix(canvas.theme.background, style.colour, 0.62 + 0.38 * style.strength)
    widths = width + np.rint(style.weight * (1 + style.life) * width).astype(int)
    pixels = np.rint(points).astype(int).tolist()
    for first, last, ink, thickness in zip(*(each.tolist() for each in (firsts, lasts, inks, widths)), strict=True):
        pygame.draw.lines(canvas.surface, ink, False, pixels[first : last + 1], thickness)
    if colours.settled < 1:
        dot = disc((width + canvas.px(4)) * (1 - colours.settled), canvas.theme.frontier)
        context.canvas.stamp_all(dot, points[lasts[times[lasts] >= colours.now]])


def draw_trunk(context: BoardContext, search: SearchTrack, trunk: Floats) -> None:
    """The start, and with a route also the goal and as much as has been traced."""
    canvas, scene, solution = context.canvas, context.scene, search.solution
    found = solution and solution.length is not None
    if found and scene.moment.phase == Phase.TRACE:
        first = floor((len(trunk) - 1) * (1 - context.now / scene.track.length))
        if len(route := trunk[max(first, 0) :]) > 1:
            pygame.draw.lines(canvas.surface, canvas.theme.route, False, route.tolist(), canvas.px(5))
    canvas.stamp(icon("start", canvas.px(22), canvas.theme), trunk[0].tolist())
    if found:
        canvas.stamp(icon("goal", canvas.px(22), canvas.theme), trunk[-1].tolist())
