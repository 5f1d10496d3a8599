"""Actions for walking the maze."""

from mazeviz.app.actions.editing import finished_maze
from mazeviz.app.focus import Walking
from mazeviz.app.state import State
from mazeviz.playback.moment import FINISHED
from mazeviz.playback.walker import Walker

CLOSE = 14  # pixels a square: a walk on a smaller scale than half this zooms in


def toggle_walk(state: State) -> None:
    """W ends a walk for good. One that was only interrupted goes on where it was."""
    if state.walking:
        state.session.walker = None
    else:
        take_up_walk(state)


def take_up_walk(state: State) -> Walker:
    if state.walking:
        return state.walking
    session = state.session
    finished_maze(state)
    session.wants_goal = True
    session.catch_up()
    state.player.hold(FINISHED)
    walker = session.walker
    if not walker or walker.position in state.show.goals:
        walker = session.walker = Walker(finished_maze(state))
    state.focus, state.looping, state.cursor = Walking(), False, None
    state.camera.follow(walker.position, CLOSE if state.camera.scale < CLOSE / 2 else 0)
    return walker


def walk(state: State, dx: int, dy: int, *, far: bool = False) -> None:
    if state.walking and state.mode != "arrived":  # a held key must not carry the walker past the goal
        state.walking.move(dx, dy, run=far)


def toggle_fog(state: State) -> None:
    in_fog = state.walking and state.walking.in_fog
    take_up_walk(state).in_fog = not in_fog


def ask_way(state: State) -> None:
    take_up_walk(state).ask_clue(state.show.rule)
