"""Brings the interface in line with the show, after anything that may have changed either."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from mazeviz.app.actions import touring, walking
from mazeviz.app.focus import Cursor, Walking, on_board
from mazeviz.app.state import State
from mazeviz.engine.errors import BadInput
from mazeviz.model.computation import Computation
from mazeviz.model.explorer import Explorer
from mazeviz.model.moment import END, FINISHED, Phase
from mazeviz.model.walker import Walker
from mazeviz.view.camera import Camera, EndlessCamera
from mazeviz.view.render_cache import Same

MOVES_BETWEEN_KEEPS = 25


@contextmanager
def refusals_told(state: State) -> Iterator[None]:
    """Whatever is refused costs a message and no more."""
    try:
        yield
    except BadInput as error:
        text = str(error)
        state.say(text if ":" in text else text[0].upper() + text[1:])


def settle(state: State) -> None:
    session = state.session
    settle_camera(state)
    with refusals_told(state):  # by the time that a waiting wish has its turn, it may no longer apply
        touring.catch_up(state)
        if state.wants_walk and state.board.maze:
            state.wants_walk = False
            walking.take_up_walk(state)
    settle_lens(state)
    session.study(studies_for(state))
    if isinstance(on_board(state.focus), Walking) and not (
        state.on_foot and state.player.paused and state.player.landing == FINISHED
    ):
        state.give_board_to(Cursor())
    if session.covered:
        state.say(f"The new walls cover {session.covered} of your markers. Ctrl+Z brings back what was there.")
        session.covered = 0
    settle_cursor(state)
    keep_changes(state)


def settle_camera(state: State) -> None:
    """Undo may cross between a maze and the plane."""
    if bool(state.chapter.plane) != isinstance(state.camera, EndlessCamera):
        state.camera, state.pilot = EndlessCamera((0, 0)) if state.chapter.plane else Camera(), None
        if state.chapter.plane:
            state.centre_on_foot(at_once=True)


def settle_lens(state: State) -> None:
    """Put away what no longer applies."""
    overlays, findings, player = state.overlays, state.board.findings, state.player
    phase = (player.target if player.target and player.target != END else player.wanted).phase
    if overlays.all_routes and not (state.chapter.counts_routes and phase == Phase.TRACE):
        overlays = replace(overlays, all_routes=False, route=None)
    if overlays.route is not None and not (findings and overlays.route < len(findings.routes)):
        overlays = replace(overlays, route=None)
    if phase < Phase.GOAL or state.walking:
        overlays = replace(overlays, unfolded=False, unshared=False)
    state.overlays = overlays


def studies_for(state: State) -> list[Computation | None]:
    """What the engine should work out beside the timeline."""
    overlays, on_foot = state.overlays, state.on_foot
    studies: list[Computation | None] = [on_foot.clue if on_foot else None]
    if isinstance(on_foot, Explorer) and isinstance(state.camera, EndlessCamera):
        studies += on_foot.chunk_cache.fetch(state.camera.box) or ([on_foot.best] if state.walking else [])
    for board in state.timeline.boards:
        if board.findings and board.answer and board.search and board.search.steps:
            studies += [board.answer.shares] * overlays.all_routes + [board.findings.diagram] * overlays.unfolded
            studies += [board.findings.unshared] * (overlays.unshared and state.chapter.counts_routes)
    return studies


def settle_cursor(state: State) -> None:
    """As the maze is finished, the cursor comes out on the default goal."""
    if state.cursor and state.chapter.nearest(state.cursor) != state.cursor:
        state.cursor = None
    maze, just_finished = state.board.maze, state.finished and not state.was_finished
    if maze and just_finished and not (state.tour.on or state.looping or state.walking or state.chapter.plane):
        state.cursor = None if state.chapter.has_goal else maze.default_goal
    state.was_finished = state.finished


def keep_changes(state: State) -> None:
    """A walk is kept every so many moves, and exactly whenever it is left."""
    walk = state.session.walk
    moves = walk.moves // MOVES_BETWEEN_KEEPS if isinstance(walk, Walker | Explorer) else 0
    now = Same(state.session.talk), moves, walk.score if isinstance(walk, Explorer) else 0
    if state.last_kept != now:
        state.last_kept = now
        state.session.keep()
