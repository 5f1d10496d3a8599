"""Actions on the endless maze."""

from dataclasses import replace

from mazeviz.app.actions.cursor import cursor
from mazeviz.app.focus import Cursor, Going, Walking
from mazeviz.app.line import Line
from mazeviz.app.state import State
from mazeviz.engine.arrays import Position
from mazeviz.engine.endless import MAX_APART
from mazeviz.engine.errors import BadInput
from mazeviz.model.chapter import Chapter, Plane, parse_position
from mazeviz.model.computation import LazyResult
from mazeviz.model.explorer import Explorer
from mazeviz.model.moment import FINISHED
from mazeviz.model.work import Work


def explorer_of(state: State) -> Explorer:
    assert isinstance(state.on_foot, Explorer)
    return state.on_foot


def moves_apart(one: Position, other: Position) -> int:
    """If there were no walls."""
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def route_on_plane(state: State) -> list[Position]:
    """That of the search on screen, if it has its answer."""
    answer, corner = state.board.answer, state.board.corner
    return [(x, y) for x, y in (answer.route.astype(int) + corner).tolist()] if answer else []


def begin(state: State, plane: Plane, *, undoable: bool = True) -> None:
    state.begin(Work(Chapter(plane, solver=state.chapter.solver, stops=())), undoable=undoable)


def endless_maze(state: State) -> None:
    """Where it was last left, or else on this maze's seed."""
    if state.chapter.plane:
        return
    if there := state.session.past.last_visit(state.session.work, endless=True):
        state.session.go_back_to(there)
        state.rewind()
        walk_on(state)
    else:
        begin(state, Plane(state.settings.seed, state.settings.depth))


def walk_on(state: State) -> Explorer:
    """From a search, whose route stays as a guide; or from the loop, wherever that has got to."""
    session, answer, pilot = state.session, state.board.answer, state.pilot
    state.pilot, state.looping, state.cursor = None, False, None
    if pilot and not explorer_of(state).has_set_out:
        session.walk = Explorer.at(pilot.plane, pilot.chunk_cache, pilot.position)
    explorer = explorer_of(state)
    if answer and state.chapter.start == explorer.position:
        explorer.guide = route_on_plane(state)
    end_search(state)
    state.player.hold(FINISHED)
    state.give_board_to(Walking())
    back_to_walker(state)
    return explorer


def end_search(state: State) -> None:
    state.session.change(replace(state.chapter, start=None, goals=()), undoable=False)


def back_to_walker(state: State) -> None:
    state.camera.fit()
    state.centre_on_foot()
    state.camera_taken = False
    state.cursor = state.cursor and explorer_of(state).position


def search(state: State, start: Position, goal: Position) -> None:
    if (apart := moves_apart(start, goal)) > MAX_APART:
        raise BadInput(f"A search reaches {MAX_APART:,} squares from the walker, and that is {apart:,} away.")
    state.session.change(replace(state.chapter, start=start, goals=(goal,)), undoable=False)
    state.give_board_to(Cursor())
    state.player.paused = False
    state.player.seek(FINISHED._replace(step=0))


def frame_both(state: State, one: Position, other: Position, rate: float = 4) -> None:
    """With room round them for the tree."""
    camera = state.camera
    scale = min(side / (1.5 * abs(a - b) + 24) for side, a, b in zip(camera.area.size, one, other, strict=True))
    middle = (one[0] + other[0] + 1) / 2, (one[1] + other[1] + 1) / 2
    camera.aim(middle, int(scale) if scale > 2 else scale, rate)


def search_to_cursor(state: State) -> None:
    explorer = explorer_of(state)
    state.looping = False
    search(state, explorer.position, explorer.plane.world.nearest_floor(cursor(state)))


def show_answer(state: State) -> None:
    """The search of the leg just walked, or else of the way to the next beacon."""
    explorer = explorer_of(state)
    start, goal = leg[:2] if (leg := explorer.just_arrived) else (explorer.position, explorer.beacon)
    search(state, start, goal)
    frame_both(state, start, goal)


def ask_way(state: State) -> None:
    explorer = walk_on(state)
    here, beacon = explorer.position, explorer.beacon
    if moves_apart(here, beacon) > MAX_APART:
        raise BadInput("The beacon is too far away to show the way. Follow the compass.")
    explorer.clue = LazyResult(lambda: explorer.way_to(here, beacon))


def ask_position(state: State) -> None:
    state.focus = Going(state.beneath, Line())


def go_to_typed(state: State) -> None:
    """A new course begins there, as it would with --at."""
    going = state.focus
    assert isinstance(going, Going)
    score = explorer_of(state).score
    plane = replace(explorer_of(state).plane, at=parse_position(going.line.text))
    state.focus = going.beneath
    begin(state, plane)
    walk_on(state)
    if score:
        state.say(f"A new course begins here. Ctrl+Z goes back to the old one, and its score of {score:,}.")
