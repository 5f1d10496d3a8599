"""How each phase appears. These two tables are all that the timeline, title, board and panel know of a phase."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, cast

from pygame import Rect

from mazeviz.model.endless_board import EndlessBoard, ExploringTrack
from mazeviz.model.moment import Phase
from mazeviz.model.tracks.generation import FinishTrack
from mazeviz.model.tracks.growth import GrowthTrack
from mazeviz.model.tracks.sample_rule.track import SampleTrack
from mazeviz.model.tracks.search import SearchTrack, TraceTrack
from mazeviz.model.tracks.tile_rule.track import TileTrack
from mazeviz.model.tracks.track import GoalTrack, Track
from mazeviz.model.tracks.user_search import UserTrace, UserTrack
from mazeviz.view.doors_and_joins import draw_finish, draw_finish_panel, finish_caption
from mazeviz.view.finished_maze import draw_finished_maze, draw_finished_panel, finished_caption
from mazeviz.view.graphics.canvas import Canvas
from mazeviz.view.inspector import Explanation, common_explanation, draw_explanation
from mazeviz.view.question import answer_in_words, draw_question_panel
from mazeviz.view.sample_rule import SAMPLE_VIEW
from mazeviz.view.scene import Scene
from mazeviz.view.scoreboard import comparison_caption, draw_scoreboard
from mazeviz.view.search.board import draw_search, draw_trace
from mazeviz.view.search.code_panel import draw_search_code
from mazeviz.view.search.panel import draw_search_panel, draw_trace_panel, search_caption, trace_caption
from mazeviz.view.tile_rule import TILE_VIEW
from mazeviz.view.tile_rule.explanation import explain_endless_square
from mazeviz.view.track_view import GrowthView, TrackView
from mazeviz.view.user_search.board import draw_maze_before_search, draw_user_search, draw_user_trace
from mazeviz.view.user_search.captions import ready_caption, user_search_caption, user_trace_caption
from mazeviz.view.user_search.panel import draw_user_panel
from mazeviz.view.walk import draw_endless_panel, draw_results, endless_caption, results_caption
from mazeviz.view.widgets.basic import Focus
from mazeviz.view.widgets.column import Column

PANEL_CORNER = 10  # design pixels


class PhaseLabel(NamedTuple):
    name: str  # on the timeline
    state: str  # in the window's title
    role: str  # of its colour on the timeline


PHASES = {
    Phase.GROW: PhaseLabel("Grow", "growing", "maybe_wall"),
    Phase.DOORS: PhaseLabel("Doors", "finishing", "collapsed"),
    Phase.JOINS: PhaseLabel("Joins", "finishing", "spark"),
    Phase.GOAL: PhaseLabel("Goal", "pick a goal", "quiet"),
    Phase.SEARCH: PhaseLabel("Search", "searching", "tree_far"),
    Phase.TRACE: PhaseLabel("Route", "tracing", "route"),
}
VIEWS: dict[type[Track], TrackView[Any]] = {
    TileTrack: TILE_VIEW,
    SampleTrack: SAMPLE_VIEW,
    FinishTrack: TrackView(draw_finish, draw_finish_panel, finish_caption),
    GoalTrack: TrackView(draw_maze_before_search, draw_finished_panel, finished_caption),
    ExploringTrack: TrackView(draw_finished_maze, draw_endless_panel, endless_caption),
    SearchTrack: TrackView(draw_search, draw_search_panel, search_caption),
    TraceTrack: TrackView(draw_trace, draw_trace_panel, trace_caption),
    UserTrack: TrackView(draw_user_search, draw_user_panel, user_search_caption),
    UserTrace: TrackView(draw_user_trace, draw_user_panel, user_trace_caption),
}


def view_of(track: Track) -> TrackView[Any]:
    """The view of a track's class, or else of its nearest base class."""
    return next(VIEWS[kind] for kind in type(track).__mro__ if kind in VIEWS)


def growth_view(growth: GrowthTrack) -> GrowthView[Any]:
    return cast(GrowthView[Any], view_of(growth))


def caption_of(scene: Scene) -> str:
    if scene.question and (outcome := scene.question.outcome) and outcome.boards:
        return scene.caption or answer_in_words(scene.timeline, outcome)
    if scene.side_by_side:
        return scene.caption or comparison_caption(scene)
    if scene.results and scene.timeline.at_end(scene.moment):
        return scene.caption or results_caption(scene.results)
    if (search := scene.board.user_search) and scene.moment.phase == Phase.GOAL and not scene.on_foot:
        return scene.caption or ready_caption(scene, search)
    return scene.caption or view_of(scene.track).caption(scene, scene.track)


def explanation_of(scene: Scene) -> Explanation | None:
    """For the square that is inspected. From the search on, the search speaks for the floor."""
    board, square = scene.board, scene.inspected
    if not square:
        return None
    if isinstance(board, EndlessBoard):
        explanation = explain_endless_square(board.chunk_cache, square)
    elif scene.moment.phase >= Phase.SEARCH and board.maze and not board.maze.walls[square[::-1]]:
        return None  # before the work of explaining it
    else:
        explanation = common_explanation(scene, square)
        if not explanation and board.growth:
            explanation = growth_view(board.growth).explain(scene, board.growth, square)
    return explanation if explanation and (explanation.is_wall or scene.moment.phase < Phase.SEARCH) else None


def draw_panel(canvas: Canvas, scene: Scene, area: Rect) -> None:
    canvas.box(area, canvas.theme.panel, PANEL_CORNER)
    canvas.clickable(area, "panel")
    room = area.inflate(-canvas.px(34), -canvas.px(26))
    pointed = replace(canvas, pointer=scene.controls.pointer) if scene.controls else canvas
    if scene.controls and (in_use := scene.controls.in_use).children:
        height = in_use.height(canvas, room.w)
        foot = Rect(room.x, room.bottom - height, room.w, height)
        version, draw = (in_use, pointed.pointer_in(foot)), partial(in_use.draw, pointed, foot, Focus())
        canvas.draw_cached("panel's foot", foot, version, canvas.theme.panel, draw)
        room.h -= height + canvas.px(12)
    column = Column(canvas, room)
    if scene.shows_code:
        draw_code_page(replace(column, canvas=pointed), scene.of_board(scene.timeline.chosen, scene.camera))
    elif scene.is_asking:
        draw_question_panel(column, scene)
    elif scene.results:
        draw_results(column, scene, scene.results)
    elif scene.side_by_side:
        draw_scoreboard(column, scene)
    elif explanation := explanation_of(scene):
        draw_explanation(column, scene, explanation)
    else:
        view_of(scene.track).panel(column, scene, scene.track)


def draw_code_page(column: Column, scene: Scene) -> None:
    if growth := scene.growth:
        growth_view(growth).code_panel(column, scene, growth)
    elif scene.board.chapter.user_solver:
        draw_user_panel(column, scene, scene.track)
    else:
        draw_search_code(column, scene)
