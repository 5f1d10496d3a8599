"""How each phase appears. A row here is all that the timeline, title, board and panel know of a phase."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from pygame import Rect

from mazeviz.model.moment import Phase
from mazeviz.model.tracks.track import Track
from mazeviz.view.finished_maze import draw_finished_maze, draw_finished_panel, finished_caption
from mazeviz.view.graphics.canvas import Canvas
from mazeviz.view.layers.board_context import BoardContext
from mazeviz.view.making.doors_and_joins import (
    doors_caption,
    draw_doors_panel,
    draw_finish,
    draw_joins_panel,
    joins_caption,
)
from mazeviz.view.making.growth import draw_growth
from mazeviz.view.making.growth_panel import draw_growth_code, draw_growth_panel, growth_caption
from mazeviz.view.scene import Scene
from mazeviz.view.scoreboard import draw_scoreboard, verdict
from mazeviz.view.search.captions import search_caption, trace_caption
from mazeviz.view.search.code_panel import draw_search_code
from mazeviz.view.search.search_board import draw_search, draw_trace
from mazeviz.view.search.search_panel import draw_search_panel, draw_trace_panel
from mazeviz.view.walk import draw_endless_panel, draw_results, endless_caption, results_caption
from mazeviz.view.widgets.basic import Focus
from mazeviz.view.widgets.column import Column

Shown = TypeVar("Shown", bound=Track)


@dataclass(frozen=True)
class PhaseView(Generic[Shown]):
    name: str  # on the timeline
    state: str  # in the window's title
    role: str  # of its colour on the timeline
    board: Callable[[BoardContext, Shown], None]
    panel: Callable[[Column, Scene, Shown], None]
    caption: Callable[[Scene, Shown], str]
    code_panel: Callable[[Column, Scene, Shown], None]  # the panel's other page


# fmt: off
PHASES: dict[Phase, PhaseView[Any]] = {
    Phase.GROW: PhaseView("Grow", "growing", "maybe_wall",
                          draw_growth, draw_growth_panel, growth_caption, draw_growth_code),
    Phase.DOORS: PhaseView("Doors", "finishing", "collapsed",
                           draw_finish, draw_doors_panel, doors_caption, draw_growth_code),
    Phase.JOINS: PhaseView("Joins", "finishing", "spark",
                           draw_finish, draw_joins_panel, joins_caption, draw_growth_code),
    Phase.GOAL: PhaseView("Goal", "pick a goal", "quiet",
                          draw_finished_maze, draw_finished_panel, finished_caption, draw_search_code),
    Phase.SEARCH: PhaseView("Search", "searching", "tree_far",
                            draw_search, draw_search_panel, search_caption, draw_search_code),
    Phase.TRACE: PhaseView("Route", "tracing", "route",
                           draw_trace, draw_trace_panel, trace_caption, draw_search_code),
}
# fmt: on
EXPLORING = replace(PHASES[Phase.GOAL], panel=draw_endless_panel, caption=endless_caption)


def view_of(scene: Scene, phase: Phase) -> PhaseView[Any]:
    return EXPLORING if scene.timeline.chapter.plane and phase == Phase.GOAL else PHASES[phase]


def caption_of(scene: Scene) -> str:
    if scene.side_by_side:
        return scene.caption or verdict(scene)
    if scene.results and scene.timeline.at_end(scene.moment):
        return scene.caption or results_caption(scene.results)
    return scene.caption or view_of(scene, scene.moment.phase).caption(scene, scene.track)


def draw_panel(canvas: Canvas, scene: Scene, area: Rect) -> None:
    canvas.box(area, canvas.theme.panel, 10)
    canvas.clickable(area, "panel")
    room = area.inflate(-canvas.px(34), -canvas.px(26))
    if scene.controls and (in_use := scene.controls.in_use).children:
        height = in_use.height(canvas, room.w)
        pointed = replace(canvas, pointer=scene.controls.pointer)
        in_use.draw(pointed, Rect(room.x, room.bottom - height, room.w, height), Focus())
        room.h -= height + canvas.px(12)
    column = Column(canvas, room)
    if scene.overlays.code_panel:
        own = scene.of_board(scene.chosen, scene.camera)
        PHASES[own.moment.phase].code_panel(column, own, own.track)
    elif scene.results:
        draw_results(column, scene, scene.results)
    elif scene.side_by_side:
        draw_scoreboard(column, scene)
    else:
        view_of(scene, scene.moment.phase).panel(column, scene, scene.track)
