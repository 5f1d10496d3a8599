"""The board under a user's search: the usual tree, and over it the repeats, the variables and the verdict."""

from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING

import numpy as np
import pygame
from pygame import Rect

from mazeviz.engine.arrays import Ints, Position
from mazeviz.model.moment import Phase
from mazeviz.model.tracks.track import GoalTrack
from mazeviz.model.tracks.user_search import UserTrace, UserTrack
from mazeviz.view.finished_maze import draw_finished_maze
from mazeviz.view.graphics.canvas import CENTRE, RIGHT, Point, cross, disc, rounded
from mazeviz.view.graphics.colour import blend, rgb
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.graphics.monospace import column_width, shortened, write_code
from mazeviz.view.graphics.pixels import slices_of
from mazeviz.view.layers.board_context import BoardContext
from mazeviz.view.layers.ground import Ground
from mazeviz.view.layers.markers import marker_size
from mazeviz.view.layers.paths import MAX_SPECKS, draw_path, draw_route, specks
from mazeviz.view.search.board import PATH_WIDTH, draw_search
from mazeviz.view.search.branches import centres_of, in_view
from mazeviz.view.user_search.captions import expansions_of
from mazeviz.view.user_search.variables import entries_for, square_in, stale_loop_variables, without_start_and_goal

if TYPE_CHECKING:
    from mazeviz.usercode.record import TracedLine
    from mazeviz.usercode.verdict import BadMove, Verdict

COSTS_FROM, LABELS_FROM = 36, 64  # design pixels a square
ROUTE_WIDTH, THIN_WIDTH = 0.28, 0.1  # of a square; the thin one leaves room for labels
MAX_ENTRIES, ENTRY_COLUMNS = 8, 44  # beside the square that is pointed at


def draw_user_trace(context: BoardContext, trace: UserTrace) -> None:
    draw_user_search(context, trace.search)


def draw_user_search(context: BoardContext, search: UserTrack) -> None:
    scene, verdict = context.scene, search.history.verdict
    is_plain = scene.is_asking or verdict.outcome != "best" or has_labels(context)
    width = route_width(context) if is_plain else PATH_WIDTH
    if not search.steps:
        Ground.of(context, search.task.maze).draw(1)
    else:  # a plain route has no glow and no fireworks
        draw_search(replace(context, scene=replace(scene, since_arrival=inf)) if is_plain else context, search, width)
    if context.is_map:
        return
    if len(repeated := search.repeated(scene.moment)):
        draw_repeats(context, search, repeated)
        if isinstance(scene.track, UserTrace) and not scene.all_routes:  # again, to lie on top
            draw_route(context, scene.track, width)
    draw_square_labels(context, search)
    if scene.has_finished and not scene.is_asking:
        draw_verdict(context, verdict)


def has_labels(context: BoardContext) -> bool:
    """Whether squares have room for their positions."""
    return context.camera.scale >= context.canvas.px(LABELS_FROM)


def route_width(context: BoardContext) -> float:
    return (THIN_WIDTH if has_labels(context) else ROUTE_WIDTH) * context.mark_scale / context.camera.scale


def draw_maze_before_search(context: BoardContext, track: GoalTrack) -> None:
    """Whoever is about to step through a search should see what it will get wrong."""
    draw_finished_maze(context, track)
    scene, search = context.scene, context.scene.board.user_search
    if search and search.verdict and scene.is_stepping and not context.is_map:
        draw_square_labels(context, search)
        draw_verdict(context, search.verdict)


def draw_repeats(context: BoardContext, search: UserTrack, repeated: Ints) -> None:
    """A frame round each square that has been expanded more than once. They fade once there is a route to look at."""
    theme, scale = context.canvas.theme, context.camera.scale
    colour = blend(theme.search_floor, theme.spark, 0.45) if context.scene.moment.phase == Phase.TRACE else theme.spark
    if context.near:
        side = round(scale - 0.1 * context.mark_scale)
        frame = rounded((side, side), round(context.mark_scale / 5), colour, max(round(context.mark_scale / 12), 2))
        context.canvas.stamp_all(frame, centres_of(context, search, in_view(context, search, repeated)))
    else:
        specks(context, search.tree.squares(repeated[:: 1 + len(repeated) // MAX_SPECKS]), colour, max(int(scale), 1))


def draw_square_labels(context: BoardContext, search: UserTrack) -> None:
    """Each square's cost if it is above 1 and, with more room, its position, or that it is a wall."""
    canvas, camera, maze, crop = context.canvas, context.camera, search.task.maze, context.viewport.crop
    scale, labelled = camera.scale / canvas.unit, np.ones((crop.h, crop.w), bool)
    if scale < COSTS_FROM or (scale < LABELS_FROM and maze.costs is None):
        return
    if scale < LABELS_FROM and maze.costs is not None:
        labelled = (maze.costs[slices_of(crop)] > 1) & ~maze.walls[slices_of(crop)]
    size, inset = min(0.08 * scale + 7.5, 19), 0.07 * camera.scale
    for y, x in (np.argwhere(labelled) + crop.topleft[::-1]).tolist():
        rect = camera.rect(x, y)
        middle = rect.y + inset + canvas.px(size / 2.5)
        if maze.walls[y, x]:
            canvas.text("wall", rect.center, size, canvas.theme.background, BOLD, CENTRE)
            continue
        if scale >= LABELS_FROM:
            canvas.text(f"{x}, {y}", (rect.x + inset, middle), size, canvas.theme.quiet)
        if maze.costs is not None and (cost := maze.costs[y, x]) > 1:
            label = f"cost {cost}" if scale > 2 * LABELS_FROM else str(cost)
            canvas.text(label, (rect.right - inset, middle), size, canvas.theme.text, BOLD, RIGHT)


def draw_verdict(context: BoardContext, verdict: "Verdict") -> None:
    """The route as it was returned, and a better one. They show before the search and after it, but not during it."""
    theme, route, share = context.canvas.theme, verdict.run.route, route_width(context)
    if verdict.outcome == "poor" and context.scene.moment.phase < Phase.TRACE:
        draw_path(context, route, theme.route, share=share)
    if verdict.better is not None:
        draw_dots(context, differing_part(verdict.better, route), theme.accent)
    if verdict.bad_move:
        walked = verdict.bad_move.number
        if walked:
            draw_path(context, route[:walked], theme.route, share=share)
        draw_dots(context, route[walked:], theme.route, between=False)


def differing_part(better: Ints, route: Ints) -> Ints:
    """The squares of a better route, from where it parts from this one to where it joins it for good."""
    if not (length := min(len(better), len(route))):
        return better
    first, last = (int((better[::way][:length] == route[::way][:length]).all(axis=1).argmin()) for way in (1, -1))
    return better[max(first - 1, 0) : len(better) - max(last - 1, 0)]


def draw_dots(context: BoardContext, squares: Ints, colour: int, *, between: bool = True) -> None:
    """A dot on each square and, close up, more `between` them."""
    canvas, scale = context.canvas, context.camera.scale
    size = max(0.12 * context.mark_scale, canvas.px(5))
    each = scale / (2 * size)  # dots for each square
    spots = squares[:: max(round(1 / each), 1 + len(squares) // MAX_SPECKS)].astype(float)
    if between and each >= 2:
        starts = context.in_view(squares[:-1])
        shares = np.arange(int(each))[:, None, None] / int(each)
        spots = (squares[starts] + shares * (squares[starts + 1] - squares[starts])).reshape(-1, 2)
    centres = context.camera.centres(spots[context.in_view(spots)])
    canvas.stamp_all(disc(size + canvas.px(3), canvas.theme.background), centres)
    canvas.stamp_all(disc(size, colour), centres)


def draw_user_marks(context: BoardContext, search: UserTrack) -> None:
    """What must lie over the start and the goal."""
    scene, verdict = context.scene, search.verdict
    if not verdict or scene.is_asking or not (scene.has_finished or scene.is_stepping):
        return
    if verdict.parting:
        draw_ring(context, verdict.parting)
    elif verdict.bad_move:
        draw_bad_move(context, verdict.run.route, verdict.bad_move)
    if scene.side_by_side:
        return
    state = search.state_at(scene.moment)
    if scene.is_stepping and state:
        draw_variables(context, search, state)
    is_pointing = scene.controls and not (scene.cursor_is_idle or scene.on_foot) and scene.moment.phase >= Phase.SEARCH
    if is_pointing and (square := scene.pointed) and search.task.maze.is_floor(square):
        entries = entries_for(square, state.variables) if state else []
        draw_note(context, square, expansions_of(scene, search, square), entries[:MAX_ENTRIES])


def draw_note(context: BoardContext, square: Position, title: str, entries: list[str]) -> None:
    """A box of text level with a square: clear of the maze if there is room, and else beside the square."""
    canvas, camera, theme = context.canvas, context.camera, context.canvas.theme
    size, pitch, margin = canvas.px(14), canvas.px(22), canvas.px(10)
    entries = [shortened(entry, ENTRY_COLUMNS) for entry in entries]
    width = max([canvas.width(title, 14), *(len(entry) * column_width(size) for entry in entries)])
    box = Rect(0, 0, width + 2 * margin, pitch * (len(entries) + 1) + margin)
    maze, rect = (each.inflate(3 * margin, 0) for each in (camera.rect(0, 0, *camera.size), camera.rect(*square)))
    box.centery = rect.centery
    lefts = maze.right, rect.right, rect.left - box.w
    box.x = next((x for x in lefts if x + box.w <= camera.area.right), 0)
    box.clamp_ip(camera.area)
    canvas.box(box, theme.chip, 7)
    x, y = box.x + margin, box.y + (margin + pitch) / 2
    canvas.text(title, (x, y), 14, theme.text)
    for row, entry in enumerate(entries, 1):
        write_code(canvas, entry, (x, y + row * pitch), size, theme.accent)


def draw_ring(context: BoardContext, square: Position) -> None:
    canvas = context.canvas
    side = max(marker_size(context) + canvas.px(12), canvas.px(34))
    line = max(canvas.px(3), int(context.mark_scale / 11))
    for colour, rim in (canvas.theme.background, canvas.px(1.5)), (canvas.theme.error, 0):
        canvas.stamp(disc(side + 2 * rim, colour, line + 2 * rim), context.camera.centre(square))


def draw_bad_move(context: BoardContext, route: Ints, bad_move: "BadMove") -> None:
    """A line with a cross on it; or a ring, where the route begins or ends in the wrong place, or stands still."""
    canvas, camera, number = context.canvas, context.camera, bad_move.number
    ends = route[max(number - 1, 0) : number + 1].clip(-1, camera.size)
    if (ends[0] == ends[-1]).all():
        draw_ring(context, tuple(ends[0].clip(0, np.subtract(camera.size, 1)).tolist()))
        return
    here, there = camera.centres(ends)
    width, side = max(round(0.12 * context.mark_scale), canvas.px(3)), max(0.7 * context.mark_scale, canvas.px(20))
    pygame.draw.line(canvas.surface, rgb(canvas.theme.error), here.tolist(), there.tolist(), width)
    middle = ((here + there) / 2).tolist()
    canvas.stamp(disc(side, canvas.theme.error), middle)
    canvas.stamp(cross(round(0.55 * side), canvas.theme.background), middle)


def draw_variables(context: BoardContext, search: UserTrack, state: "TracedLine") -> None:
    """Each square that a variable holds has that name on it, unless a loop has only left it there."""
    task, names, stale = search.task, dict[Position, list[str]](), stale_loop_variables(search.run.source, state.line)
    for name, value in without_start_and_goal(state.variables, task).items():
        if (square := square_in(value)) and task.maze.holds(square) and name not in stale:
            names.setdefault(square, []).append(name)
    taken: list[Rect] = []
    for square, held_by in names.items():
        if context.camera.area.collidepoint(centre := context.camera.centre(square)):
            clearance = marker_size(context) / 2 if square in (task.start, *task.goals) else 0.34 * context.mark_scale
            taken.append(draw_tag(context, ", ".join(held_by), centre, clearance, taken))


def draw_tag(context: BoardContext, text: str, centre: Point, clearance: float, taken: list[Rect]) -> Rect:
    """A label below a dot on the square, or else above it, or further out, to keep clear of those `taken`."""
    canvas, theme, scale = context.canvas, context.canvas.theme, context.camera.scale
    size = min(max(0.17 * scale / canvas.unit, 13), 20)
    text = canvas.clipped(text, size, canvas.px(200), BOLD)
    tag = Rect(0, 0, canvas.width(text, size, BOLD) + canvas.px(0.9 * size), canvas.px(1.5 * size))
    reach = max(clearance, canvas.px(9)) + tag.h / 2
    for down in reach, -reach, reach + tag.h + 2, -reach - tag.h - 2:
        tag.center = round(centre[0]), round(centre[1] + down)
        tag.clamp_ip(context.camera.area)
        if tag.collidelist(taken) < 0 and not tag.collidepoint(centre):
            break
    ink = blend(theme.accent, theme.text, 0.25)
    if not has_labels(context):
        pygame.draw.line(canvas.surface, rgb(ink), centre, tag.center, canvas.px(2))
        canvas.stamp(disc(canvas.px(8), ink), centre)
    canvas.box(tag.inflate(canvas.px(3), canvas.px(3)), theme.background, 7)
    canvas.box(tag, ink, 6)
    canvas.text(text, tag.center, size, theme.background, BOLD, CENTRE)
    return tag
