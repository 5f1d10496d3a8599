"""The board during the search and the trace: which layers are drawn at this zoom, and in what order."""

from mazeviz.model.moment import Phase
from mazeviz.model.tracks.search import SearchTrack, TraceTrack
from mazeviz.view.layers.board_context import BoardContext
from mazeviz.view.layers.ground import Ground
from mazeviz.view.layers.paths import draw_all_routes, draw_glow, draw_path, draw_pulse, draw_route, draw_walker
from mazeviz.view.search.branches import (
    draw_branches,
    draw_frontier,
    draw_next,
    explored_in_view,
    floor_tint,
    path_to_cursor,
)
from mazeviz.view.search.far_view import draw_far_view
from mazeviz.view.search.numbers import draw_arrows, draw_numbers, number_size, priority_size
from mazeviz.view.search.tree_colours import TreeColours

PATH_WIDTH, PATH_WIDTH_UNDER_NUMBERS = 0.42, 0.16  # of a square


def draw_trace(context: BoardContext, trace: TraceTrack) -> None:
    draw_search(context, trace.search)


def draw_search(context: BoardContext, search: SearchTrack, path_width: float = PATH_WIDTH) -> None:
    scene = context.scene
    if not search.steps:  # the start is on a hazard
        Ground.of(context, search.task.maze).draw()
        return
    colours = TreeColours(context, search)
    (draw_close_up if context.near else draw_from_afar)(context, search, colours, path_width)
    stepping = scene.moment.part or (scene.overlays.code_panel and scene.paused and not context.now % 1)
    goes_on = scene.track is search and not (search.complete and scene.moment.step >= search.length)
    if stepping and goes_on and not context.is_map and not scene.question:
        draw_next(context, search, square=priority_size(search, context.camera.scale) > 0)


def draw_close_up(context: BoardContext, search: SearchTrack, colours: TreeColours, path_width: float) -> None:
    explored = explored_in_view(context, search, colours.now)
    is_picture = colours.sunk > 0.5 and context.scene.board.is_grown and context.camera.fitted
    type_size = 0 if is_picture else number_size(context.scene, search, context.canvas.unit)
    tint = floor_tint(context, search, explored, colours.sunk, under_numbers=type_size > 0)
    Ground.of(context, search.task.maze).draw(colours.maze_dimming, tint)
    scene = context.scene
    if type_size and scene.is_asking and (scene.side_by_side or scene.moment.phase == Phase.TRACE):
        draw_paths(context, search, PATH_WIDTH_UNDER_NUMBERS)  # the numbers would tell what the route costs
    elif type_size:
        draw_arrows(context, search, explored, colours)
        draw_paths(context, search, PATH_WIDTH_UNDER_NUMBERS)
        draw_numbers(context, search, explored, type_size)
    else:
        draw_branches(context, search, explored, colours)
        draw_paths(context, search, path_width)
        draw_frontier(context, search, colours)


def draw_from_afar(context: BoardContext, search: SearchTrack, colours: TreeColours, path_width: float) -> None:
    scene, answer = context.scene, context.scene.board.answer
    draw_far_view(context, search, colours)
    if scene.walker:
        draw_walker(context, scene.walker)
    if scene.all_routes and answer and answer.shares.result:
        draw_all_routes(context, answer.shares.result)
    draw_paths(context, search, path_width)


def draw_paths(context: BoardContext, search: SearchTrack, width: float) -> None:
    """The way to the square under the cursor and the route, or else one picked from all the shortest routes."""
    scene, theme = context.scene, context.canvas.theme
    if scene.all_routes:
        if scene.overlays.route is not None and scene.board.answer:
            for route in scene.board.answer.routes[scene.overlays.route :][:1]:
                draw_path(context, route, theme.route, share=width)
        return
    if (path := path_to_cursor(context, search)) is not None:
        draw_path(context, path, theme.trail, share=width / 2)
    if isinstance(trace := scene.track, TraceTrack):
        if width == PATH_WIDTH and not scene.board.is_racing:
            draw_glow(context, trace)
        draw_route(context, trace, width)
        draw_pulse(context, trace.answer.route)
