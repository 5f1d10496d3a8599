"""Actions that show why it works: solvers, comparisons, and the lenses on a search."""

from dataclasses import replace

from mazeviz.app.actions.choices import cycled
from mazeviz.app.actions.editing import finished_maze
from mazeviz.app.actions.playing import jump
from mazeviz.app.focus import Form
from mazeviz.app.state import State
from mazeviz.engine.errors import BadInput
from mazeviz.engine.solvers import SOLVERS
from mazeviz.model.chapter import Chapter
from mazeviz.model.comparisons import COMPARISONS
from mazeviz.model.edits import checked
from mazeviz.model.moment import BEGINNING, END, FINISHED, Moment, Phase
from mazeviz.model.tracks.synced import SyncedTrack
from mazeviz.model.work import Work


def can_change_solver(state: State) -> bool:
    return state.chapter.rule != "collect"


def can_unfold(state: State) -> bool:
    return bool(state.board.maze) and state.player.moment.phase > Phase.GROW


def has_routes(state: State) -> bool:
    return state.chapter.counts_routes


def next_solver(state: State, way: int = 1) -> None:
    """A search that is on screen starts again, so that the difference can be seen."""
    name = cycled(list(SOLVERS), state.chapter.solver, way)
    if state.chapter.rule == "collect":
        raise BadInput("Collect needs breadth-first search. M changes the route rule.")
    searching, racing = state.player.moment > FINISHED, state.chapter.compare == "solvers"
    state.session.change(replace(state.chapter, solver=name))
    state.tour.solver = None
    if racing:
        state.overlays = replace(state.overlays, inside=True)
        return
    if searching:
        state.player.paused = False
        jump(state, Moment(Phase.SEARCH, 1) if state.overlays.unfolded else FINISHED)
    solver = SOLVERS[name]
    state.say(f"{solver.title} search: from its {solver.frontier} it takes {solver.takes}.")


def next_comparison(state: State) -> None:
    """Each press compares the next thing that this maze allows."""
    if state.chapter.plane:
        one_maze(state)
    names, refusal = list(COMPARISONS), None
    first = names.index(state.chapter.compare) + 1 if state.chapter.compare else 0
    for name in names[first:] + names[:first]:
        try:
            chapter = checked(replace(state.chapter, compare=name))
        except BadInput as error:
            refusal = refusal or error
            continue
        goes_on = COMPARISONS[name].one_maze and not state.chapter.compare
        moment = min(state.player.moment, Moment(Phase.GOAL, 0)) if goes_on else BEGINNING
        state.session.change(chapter)
        state.tool, state.cursor, state.player.paused = "goal", None, False
        jump(state, moment)
        state.say("Press 2 for another comparison, or 1 for one maze.")
        return
    raise refusal or BadInput("There is nothing to compare.")


def one_maze(state: State) -> None:
    """From the plane, back to the maze that was left for it."""
    if state.chapter.plane:
        state.looping = False
        if there := state.session.past.last_visit(state.session.work, endless=False):
            state.session.go_back_to(there)
        else:
            state.begin(Work(Chapter(state.settings, solver=state.chapter.solver)))
    moment, shared = state.player.moment, not isinstance(state.track, SyncedTrack)
    if state.session.change(replace(state.chapter, compare="")):
        state.player.seek(moment if shared else END)


def toggle_inside(state: State) -> None:
    show_inside(state, inside=not state.overlays.inside)


def show_inside(state: State, *, inside: bool) -> None:
    if isinstance(state.focus, Form):
        state.focus = state.focus.beneath
    state.overlays = replace(state.overlays, inside=inside)


def to_the_search(state: State) -> None:
    """A lens on the search needs one to look at, so take the default goal and play."""
    if state.chapter.plane and not state.chapter.goals:
        raise BadInput("Search first: click a square, or press Enter.")
    if not state.chapter.plane:
        finished_maze(state)
    if state.player.moment <= FINISHED:
        state.player.paused = False
        jump(state, Moment(Phase.SEARCH, 1))


def toggle_unfolded(state: State) -> None:
    if not state.overlays.unfolded:
        to_the_search(state)
    state.overlays = replace(state.overlays, unfolded=not state.overlays.unfolded)


def toggle_unshared(state: State) -> None:
    if not SOLVERS[state.chapter.solver].is_breadth_first or state.chapter.compare:
        raise BadInput("Only breadth-first search, on a board of its own, has layers to count.")
    if not state.overlays.unshared:
        to_the_search(state)
    state.overlays = replace(state.overlays, unshared=not state.overlays.unshared)


def toggle_all_routes(state: State) -> None:
    if not state.chapter.counts_routes:
        if state.chapter.rule == "collect":
            raise BadInput("Collect finds one walk. Press M for a rule with routes to count.")
        raise BadInput("Only breadth-first search, on a board of its own, finds all the shortest routes.")
    finished_maze(state)
    state.overlays = replace(state.overlays, all_routes=not state.overlays.all_routes, route=None, unfolded=False)
    state.session.wants_goal = state.overlays.all_routes
    state.player.seek(END)


def next_route(state: State, way: int) -> None:
    """Before the first comes the view of them all, and so it does after the last."""
    if not state.overlays.all_routes:
        toggle_all_routes(state)
    elif findings := state.board.findings:
        route = way + (-1 if state.overlays.route is None else state.overlays.route)
        findings.list_routes(route + 1)
        state.overlays = replace(state.overlays, route=route if 0 <= route < len(findings.routes) else None)
