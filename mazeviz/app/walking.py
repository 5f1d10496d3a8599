"""Actions for walking the maze."""

from mazeviz.app.editing import finished_maze
from mazeviz.app.state import State
from mazeviz.playback.moment import FINISHED
from mazeviz.playback.walker import Walker

CLOSE = 14  # pixels a square: a walk on a smaller scale than half this zooms in


def toggle_walk(state: State) -> None:
    """W ends a walk for good. One that was only interrupted goes on where it was."""
    if state.walking:
        state.walker = None
        return
    finished_maze(state)
    state.wants_goal = True
    state.settle()
    state.player.hold(FINISHED)
    if not state.walker or state.walker.position in state.show.goals:
        state.walker, state.fog = Walker(finished_maze(state)), False
    state.walking, state.was_finished, state.looping, state.cursor, state.form = True, True, False, None, None
    state.camera.follow(state.walker.position, CLOSE if state.camera.scale < CLOSE / 2 else 0)


def walk(state: State, dx: int, dy: int, *, far: bool = False) -> None:
    assert state.walker
    if state.mode != "arrived":  # a held key must not carry the walker past the goal
        state.walker.move(dx, dy, run=far)


def toggle_fog(state: State) -> None:
    fog = not (state.fog and state.walking)
    if not state.walking:
        toggle_walk(state)
    state.fog = fog


def ask_way(state: State) -> None:
    if not state.walking:
        toggle_walk(state)
    assert state.walker
    state.walker.ask_clue(state.show.rule)
