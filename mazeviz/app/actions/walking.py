"""Actions for walking, in a maze or on the plane."""

from mazeviz.app.actions import exploring
from mazeviz.app.actions.editing import finished_maze
from mazeviz.app.actions.playing import replay_search
from mazeviz.app.focus import Walking
from mazeviz.app.state import State
from mazeviz.engine.errors import BadInput
from mazeviz.model.moment import FINISHED
from mazeviz.model.walker import Walker

CLOSE = 14  # pixels a square: a walk on a smaller scale than half this zooms in


def toggle_walk(state: State) -> None:
    """W ends a maze's walk for good. One that was only interrupted goes on where it was."""
    if isinstance(state.walking, Walker):
        state.session.walk, state.fog = "", False
    else:
        take_up_walk(state)


def take_up_walk(state: State) -> None:
    session = state.session
    if state.chapter.plane:
        exploring.walk_on(state)
        return
    if state.chapter.compare:
        raise BadInput("A walk needs one board. 1 goes back to it.")
    finished_maze(state)
    session.wants_goal = True
    session.catch_up()
    state.player.hold(FINISHED)
    walker = session.walker
    if not walker or (walker.position in state.chapter.goals and not state.walking):
        walker = session.walk = Walker(finished_maze(state))
    state.looping, state.cursor = False, None
    state.focus = Walking()
    state.camera.follow(walker.position, CLOSE if state.camera.scale < CLOSE / 2 else 0)


def walk(state: State, dx: int, dy: int, *, far: bool = False) -> None:
    walker, solution = state.walking, state.board.solution
    if not isinstance(walker, Walker):
        if walker:
            walker.move(dx, dy, run=far)
    elif not walker.arrived(solution):  # a held key must not carry the walker past the goal
        walker.move(dx, dy, run=far)
        if walker.arrived(solution):
            walker.celebrate()


def toggle_fog(state: State) -> None:
    fog = not (state.fog and state.walking)
    if not state.walking:
        take_up_walk(state)
    state.fog = fog


def ask_way(state: State) -> None:
    if state.chapter.plane:
        exploring.ask_way(state)
        return
    take_up_walk(state)
    if isinstance(state.walking, Walker):
        state.walking.ask_clue(state.chapter.rule)


def show_answer(state: State) -> None:
    exploring.show_answer(state) if state.chapter.plane else replay_search(state)
