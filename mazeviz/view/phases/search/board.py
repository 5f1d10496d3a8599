"""The board during the search and the trace."""

from mazeviz.engine.arrays import Position
from mazeviz.playback.tracks.search import SearchTrack
from mazeviz.playback.tracks.trace import TraceTrack
from mazeviz.view.easel import Easel
from mazeviz.view.ground import ground
from mazeviz.view.paths import draw_all_routes, draw_path, draw_route, draw_walker
from mazeviz.view.phases.search.branches import draw_branches
from mazeviz.view.phases.search.canopy import draw_canopy
from mazeviz.view.phases.search.frontier import draw_frontier, draw_turns
from mazeviz.view.phases.search.glow import Glow
from mazeviz.view.phases.search.labels import draw_labels
from mazeviz.view.reward import draw_pulse


def draw(easel: Easel, search: SearchTrack, trace: TraceTrack | None = None) -> None:
    scene, answer, walls = easel.scene, easel.scene.board.answer, search.task.maze.walls
    if not search.steps:  # the start is on a hazard
        easel.sheet.show(easel.pen.surface, ground(easel, walls))
        return
    glow, lines = Glow(easel, search), None
    if easel.near:
        lines = draw_branches(easel, walls, search, glow)
    else:
        draw_canopy(easel, walls, search, glow)
        if scene.walker:
            draw_walker(easel, scene.walker)
        if scene.all_routes and answer and answer.shares.result:
            draw_all_routes(easel, answer.shares.result)
    if scene.cursor and not scene.all_routes and not easel.is_map:
        draw_way_home(easel, search, scene.cursor)
    if trace and not scene.all_routes:
        draw_route(easel, trace)
        draw_pulse(easel, trace.answer.route)
    elif scene.all_routes and scene.lens.route is not None and (findings := scene.board.findings):
        for route in findings.routes[scene.lens.route :][:1]:
            draw_path(easel, route, easel.pen.theme.route)
    if lines:
        draw_frontier(easel, search, glow)
        draw_labels(easel, search, lines, glow)
    numbered = scene.moment.part or (scene.lens.inside and scene.status == "paused" and not easel.now % 1)
    if numbered and not easel.is_map:
        draw_turns(easel, search, glow)


def draw_trace(easel: Easel, trace: TraceTrack) -> None:
    draw(easel, trace.search, trace)


def draw_way_home(easel: Easel, search: SearchTrack, square: Position) -> None:
    if search.distance(square, easel.scene.moment) and square not in search.task.goals:
        draw_path(easel, search.way_home(square), easel.pen.theme.trail, share=0.22)
