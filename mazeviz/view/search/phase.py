"""The board during the search and the trace."""

from mazeviz.engine.arrays import Position
from mazeviz.model.tracks.search import SearchTrack, TraceTrack
from mazeviz.view.board_context import BoardContext
from mazeviz.view.ground import ground
from mazeviz.view.paths import draw_all_routes, draw_path, draw_route, draw_walker
from mazeviz.view.phases.search.branches import draw_branches
from mazeviz.view.phases.search.canopy import draw_canopy
from mazeviz.view.phases.search.frontier import draw_frontier, draw_turns
from mazeviz.view.phases.search.glow import TreeColours
from mazeviz.view.phases.search.labels import draw_labels
from mazeviz.view.reward import draw_pulse


def draw(context: BoardContext, search: SearchTrack, trace: TraceTrack | None = None) -> None:
    scene, answer, walls = context.scene, context.scene.board.answer, search.task.maze.walls
    if not search.steps:  # the start is on a hazard
        context.viewport.paint(context.canvas.surface, ground(context, walls))
        return
    colours_, lines = TreeColours(context, search), None
    if context.near:
        lines = draw_branches(context, walls, search, colours_)
    else:
        draw_canopy(context, walls, search, colours_)
        if scene.walker:
            draw_walker(context, scene.walker)
        if scene.all_routes and answer and answer.shares.result:
            draw_all_routes(context, answer.shares.result)
    if scene.cursor and not scene.all_routes and not context.is_map:
        draw_way_home(context, search, scene.cursor)
    if trace and not scene.all_routes:
        draw_route(context, trace)
        draw_pulse(context, trace.answer.route)
    elif scene.all_routes and scene.overlays.route is not None and (findings := scene.board.findings):
        for route in findings.routes[scene.overlays.route :][:1]:
            draw_path(context, route, context.canvas.theme.route)
    if lines:
        draw_frontier(context, search, colours_)
        draw_labels(context, search, lines, colours_)
    numbered = scene.moment.part or (scene.overlays.inside and scene.status == "paused" and not context.now % 1)
    if numbered and not context.is_map:
        draw_turns(context, search, colours_)


def draw_trace(context: BoardContext, trace: TraceTrack) -> None:
    draw(context, trace.search, trace)


def draw_way_home(context: BoardContext, search: SearchTrack, square: Position) -> None:
    if search.distance(square, context.scene.moment) and square not in search.task.goals:
        draw_path(context, search.way_home(square), context.canvas.theme.trail, share=0.22)
