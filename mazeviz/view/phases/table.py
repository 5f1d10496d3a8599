"""How each phase appears. A row here is all that the header, bar, title, board and panel know of a phase."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from mazeviz.model.moment import Phase
from mazeviz.model.tracks.track import Track
from mazeviz.view.board_context import BoardContext
from mazeviz.view.chrome.column import Column
from mazeviz.view.compared import verdict
from mazeviz.view.endless import words as endless
from mazeviz.view.finish import doors_caption, draw_doors_panel, draw_finish, draw_joins_panel, joins_caption
from mazeviz.view.finished_maze import draw_finished_maze
from mazeviz.view.growth import draw_growth
from mazeviz.view.growth_panel import draw_growth_code, draw_growth_panel, growth_caption
from mazeviz.view.phases.goal import panel as goal_panel
from mazeviz.view.phases.goal import words as goal_words
from mazeviz.view.scene import Scene
from mazeviz.view.search import captions as search_words
from mazeviz.view.search import inside as search_inside
from mazeviz.view.search import inspector as search_panel
from mazeviz.view.search import phase as search_board

Shown = TypeVar("Shown", bound=Track)


@dataclass(frozen=True)
class PhaseView(Generic[Shown]):
    name: str  # in the header
    state: str  # in the window's title
    role: str  # of its colour on the bar
    board: Callable[[BoardContext, Shown], None]
    panel: Callable[[Column, Scene, Shown], None]
    caption: Callable[[Scene, Shown], str]
    inside: Callable[[Column, Scene, Shown], None]  # the panel's other page


# fmt: off
PHASES: dict[Phase, PhaseView[Any]] = {
    Phase.GROW: PhaseView("Grow", "growing", "maybe_wall",
                          draw_growth, draw_growth_panel, growth_caption, draw_growth_code),
    Phase.DOORS: PhaseView("Open doors", "finishing", "collapsed",
                           draw_finish, draw_doors_panel, doors_caption, draw_growth_code),
    Phase.JOINS: PhaseView("Join walls", "finishing", "spark",
                           draw_finish, draw_joins_panel, joins_caption, draw_growth_code),
    Phase.GOAL: PhaseView("Pick a goal", "pick a goal", "quiet",
                          draw_finished_maze, goal_panel.draw, goal_words.caption, search_inside.draw),
    Phase.SEARCH: PhaseView("Search", "searching", "tree_far",
                            search_board.draw, search_panel.draw_search, search_words.search_caption,
                            search_inside.draw),
    Phase.TRACE: PhaseView("Trace back", "tracing", "route",
                           search_board.draw_trace, search_panel.draw_trace, search_words.trace_caption,
                           search_inside.draw),
}
EXPLORING = PhaseView("Explore", "exploring", "quiet",
                      draw_finished_maze, endless.draw_panel, endless.caption, search_inside.draw)
# fmt: on


def view_of(scene: Scene, phase: Phase) -> PhaseView[Any]:
    return EXPLORING if scene.timeline.chapter.plane and phase == Phase.GOAL else PHASES[phase]


def state_of(scene: Scene) -> str:
    """The first words of the window's title."""
    board = scene.board
    if scene.timeline.comparison:
        return "compared" if scene.timeline.at_end(scene.moment) else "comparing"
    if scene.explorer and scene.moment.phase == Phase.GOAL and not board.chapter.goals:
        return "exploring at {},{}".format(*scene.explorer.position)
    if scene.walking:
        return "walking"
    if board.solution and scene.timeline.at_end(scene.moment):
        return "no route" if board.solution.length is None else f"solved in {board.solution.length} steps"
    setting_off = (
        scene.moment.phase == Phase.GOAL and (board.chapter.goals or scene.unattended) and scene.status != "paused"
    )
    return PHASES[Phase.SEARCH if setting_off else scene.moment.phase].state


def caption_of(scene: Scene) -> str:
    if scene.side_by_side:
        return scene.caption or verdict(scene)
    return scene.caption or view_of(scene, scene.moment.phase).caption(scene, scene.track)
