"""The four tabs of the header. Each comes back as it was left, where the keys 1 to 4 go to one fixed place."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mazeviz.app.app import App
from mazeviz.app.commands.command import WindowCommand
from mazeviz.app.commands.maze import can_compare, compare, next_comparison, one_maze, switch_kind
from mazeviz.app.commands.talk import open_outline
from mazeviz.app.requirements import AT_DESK


def restore_finite_tab(app: App, name: str) -> bool:
    """Go to the maze with an edge. If it is the one that the tab was left with, restore the view and give True."""
    switch_kind(app, endless=False, keeps_talk=True)
    left = app.tab_states.get(name)
    if not (left and left.chapter.origin == app.chapter.origin and can_compare(left.chapter.compare).holds(app)):
        return False
    app.edit().set_comparison(left.chapter.compare)
    app.new_mode()
    left.restore(app.mode)
    return True


def open_maze_tab(app: App) -> None:
    if not restore_finite_tab(app, "Maze"):
        one_maze(app)


def open_compare_tab(app: App) -> None:
    """Another maze gets the comparison that was last shown, if it allows that."""
    if restore_finite_tab(app, "Compare") or app.chapter.compare:
        return
    left = app.tab_states.get("Compare")
    if left and can_compare(left.chapter.compare).holds(app):
        compare(app, left.chapter.compare)
    else:
        next_comparison(app)


def open_explore_tab(app: App) -> None:
    left = app.tab_states.get("Explore")
    if left and (controller := app.tab_controllers.get("Explore")):
        app.take_board()
        app.hand_to(controller)
        app.mode.take_view_of(left.mode)
        return
    switch_kind(app, endless=True, keeps_talk=True)
    app.mode.start_walk()
    if left and left.chapter.origin == app.chapter.origin:
        app.session.override(**left.overrides)  # the ends of a search
        left.restore(app.mode)


def open_talk_tab(app: App) -> None:
    if app.session is not app.user_session:  # the outline is of the document
        app.take_board()
    if app.session.talk_set_aside and not app.controller.placed and app.edit().return_to_talk():
        app.new_mode()
    open_outline(app)


class Tab(NamedTuple):
    command: str
    open: Callable[[App], None]
    tooltip: str


TABS = {
    "Maze": Tab("tab.maze", open_maze_tab, "One maze (1)"),
    "Compare": Tab("tab.compare", open_compare_tab, "Race the solvers, or compare mazes (2)"),
    "Explore": Tab("tab.explore", open_explore_tab, "The endless maze (3) and the daily run (4)"),
    "Talk": Tab("tab.talk", open_talk_tab, "Make a talk, or present one (Shift+O)"),
}


def open_tab(app: App, name: str) -> None:
    came_from, top, left = app.tab, app.dialogs.top, app.tab_states.get(name)
    if top and not top.docked and top.tab != name:
        app.dialogs.close_all()
    if came_from == name == app.tab:
        return
    if not (left and left.mode is app.mode):
        TABS[name].open(app)
    elif app.player.paused and not left.paused:  # only the outline lay over it, and paused it
        app.player.play()


TAB_COMMANDS = [
    WindowCommand(tab.command, name, partial(open_tab, name=name), needs=(AT_DESK,), listed=False)
    for name, tab in TABS.items()
]
