"""Actions for a talk: from stop to stop and chapter to chapter. A press waits its turn until the engine is ready."""

from dataclasses import replace

from mazeviz.app.focus import Cursor, Form, Picking, Walking, on_board
from mazeviz.app.state import State
from mazeviz.app.tour import Seek
from mazeviz.model.moment import END, FINISHED, Moment
from mazeviz.model.placed_stops import PlacedStop, placed_stops
from mazeviz.model.stop import View
from mazeviz.view.camera import GENTLE

LEG_SECONDS = 1.3  # at the least, so that a single step can be followed from the back of a room


def present_stop(state: State) -> PlacedStop | None:
    """The stop that the playhead is on or heading for. Of several at one moment, the one last asked for."""
    if not state.tour.on:
        return None
    player, stops = state.player, placed_stops(state.timeline)
    heading_for = player.target if player.target and player.target != END else None
    for stop in sorted(stops, key=lambda stop: stop.index != state.tour.stop):
        asked = stop.index == state.tour.stop
        there = (
            not player.playing
            and stop.moment == player.landing
            and stop.stop.view.solver in (None, state.chapter.solver)
        )
        if there or (asked and (stop.moment == heading_for or state.chapter.plane)):
            return stop
    return None


def marks(state: State) -> list[Moment]:
    """The stops to mark on the bar: the user's own, and on a tour the story's too."""
    if state.tour.on:
        return [stop.moment for stop in placed_stops(state.timeline)]
    return [stop.at for stop in state.chapter.stops if isinstance(stop.at, Moment)]


def turn(state: State, way: int) -> None:
    if isinstance(state.focus, Form):
        state.focus = state.focus.beneath
    state.tour.pending.append(Seek(way))


def catch_up(state: State) -> None:
    tour = state.tour
    while tour.pending and (state.timeline.complete or state.chapter.plane) and not state.session.wants_goal:
        seek = tour.pending.popleft()
        if draw_cached := from_here(state, seek.way) if seek.stop is None else seek_stop(state, seek, seek.stop):
            tour.pending.appendleft(draw_cached)


def from_here(state: State, way: int) -> Seek | None:
    """Forward during play goes to the end of that play."""
    player, present = state.player, present_stop(state)
    moving = player.playing and not state.chapter.plane
    if present:
        return Seek(way, present.index) if moving and way > 0 else Seek(way, present.index + way, plays=way > 0)
    stops = placed_stops(state.timeline)
    if way < 0:
        return Seek(way, max((stop.index for stop in stops if stop.moment < player.landing), default=-1))
    behind = [
        stop.index
        for stop in stops
        if stop.moment <= player.landing and (state.tour.on or stop.moment != state.timeline.beginning)
    ]
    ahead = [stop.index for stop in stops if stop.moment > player.landing]
    return Seek(way, min(ahead, default=max(behind, default=-1) + 1), plays=not moving)


def seek_stop(state: State, seek: Seek, index: int) -> Seek | None:
    """Gives what is left to do, if the stop cannot be reached yet."""
    chapter, session = state.chapter, state.session
    if not 0 <= index < len(chapter.stops):
        return leave_chapter(state, seek) if seek.way else None
    if use_solver(state, chapter.stops[index].view.solver):
        return seek._replace(plays=False)
    stop = next((stop for stop in placed_stops(state.timeline) if stop.index == index), None)
    if not (chapter.has_goal or chapter.plane) and (stop.moment >= FINISHED if stop else needs_goal(state, index)):
        session.wants_goal = True
        session.catch_up()
        return seek
    if not stop:
        return seek._replace(stop=index + seek.way) if seek.way else None
    show_stop(state, stop, plays=seek.plays)
    return None


def needs_goal(state: State, index: int) -> bool:
    """Whether a stop that has no place yet may get one from a search."""
    return all(stop.moment >= FINISHED for stop in placed_stops(state.timeline) if stop.index > index)


def leave_chapter(state: State, seek: Seek) -> Seek | None:
    talk, player = state.session.talk, state.player
    unscripted = state.chapter.compare or not state.chapter.stops
    if seek.way > 0 and unscripted and not state.chapter.plane and not state.timeline.at_end(player.landing):
        player.hold(END) if player.playing else player.play()
        return None
    if not 0 <= talk.index + seek.way < len(talk.chapters):
        return None
    open_chapter(state, talk.index + seek.way)
    stops = state.chapter.stops
    return Seek(seek.way, 0 if seek.way > 0 else len(stops) - 1) if stops else None


def open_chapter(state: State, index: int) -> None:
    if index != state.session.talk.index:
        use_solver(state, None)
        state.session.rearrange(replace(state.session.talk, index=index), undoable=False)
        state.looping = False
        state.rewind()
        state.player.hold(state.timeline.beginning)
        state.give_board_to(Cursor())
        state.tour.on = True


def use_solver(state: State, wanted: str | None) -> bool:
    """A stop's own solver, or with None the user's again. Gives whether that is a change."""
    tour, chapter = state.tour, state.chapter
    own = tour.solver or chapter.solver
    own, solver = (chapter.solver,) * 2 if chapter.rule == "collect" else (own, wanted or own)
    tour.solver = None if solver == own else own
    return state.session.change(replace(chapter, solver=solver), undoable=False)


def show_stop(state: State, placed: PlacedStop, *, plays: bool) -> None:
    tour, player, stop = state.tour, state.player, placed.stop
    tour.on, tour.stop, state.cursor, state.tool = True, placed.index, None, "goal"
    if isinstance(on_board(state.focus), Walking | Picking):
        state.give_board_to(Cursor())
    state.looping = bool(state.chapter.plane) and not stop.title  # the endless maze flies by itself
    if state.looping:
        player.play()
    elif plays and not stop.title and placed.moment > player.landing and not placed.moment.part:
        player.play(placed.moment, LEG_SECONDS)
    else:
        player.hold(placed.moment)
    use_view(state, stop.view)
    own_shot = isinstance(stop.at, Moment)
    if not state.chapter.plane and (own_shot or (state.look.eased and not state.camera_taken)):
        state.camera_taken = False
        if stop.view.shot:
            state.camera.take(stop.view.shot)
        elif placed.landmark.close_up:
            state.camera.close_up(*placed.landmark.close_up)
        else:
            state.camera.fit(GENTLE)


def use_view(state: State, view: View) -> None:
    tour, findings = state.tour, state.board.findings
    own = state.look.panel if tour.panel is None else tour.panel
    tour.panel = None if view.panel is None else own
    state.look, state.overlays = replace(state.look, panel=own if view.panel is None else view.panel), view.overlays
    if view.overlays.all_routes:
        state.player.hold(END)
    if view.overlays.route is not None and findings:
        findings.list_routes(view.overlays.route + 1)
