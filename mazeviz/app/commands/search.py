"""Commands that show why the search works: solvers, route rules, and the overlays on a search."""

from dataclasses import replace
from functools import partial
from typing import Any

from mazeviz.app.app import App, as_sentence
from mazeviz.app.choices import cycled
from mazeviz.app.commands.command import Command
from mazeviz.app.commands.playback import jump
from mazeviz.app.requirements import (
    FINISHED_MAZE,
    FINITE,
    HAS_SEARCH,
    Requirement,
)
from mazeviz.engine.errors import BadInput
from mazeviz.engine.solvers import RULES, SOLVERS
from mazeviz.model.edits import checked, with_rule
from mazeviz.model.moment import END, MAZE_READY, Moment, Phase

RULE_LABELS = {"shortest": "Shortest route", "safe": "Safe route: touch no hazard", "collect": "Collect all treasure"}
RULE_NOTES = {
    "shortest": "Shortest: the fewest steps, then the fewest hazards, then the most treasure.",
    "safe": "Safe: the shortest route that touches no hazard.",
    "collect": "Collect: the shortest safe walk that takes every treasure.",
}
NOT_COLLECTING = Requirement(
    lambda app: app.chapter.rule != "collect", "Collect needs breadth-first search. M changes the route rule."
)
BY_LAYERS = Requirement(
    lambda app: app.chapter.solver == "bfs" and not app.chapter.compare,
    "That needs breadth-first search, on a board of its own.",
)
KNOWS_PARENTS = Requirement(
    lambda app: app.mode.overlays.unfolded or not any(board.chapter.user_solver for board in app.timeline.boards),
    "Only your code knows its own tree, so that cannot be unfolded.",
)


def set_solver(app: App, name: str) -> None:
    """A search that is on screen starts again, so that the difference can be seen."""
    editor, mode = app.edit(), app.mode
    searching = app.player.moment > MAZE_READY
    editor.change(checked(replace(app.chapter, solver=name)))
    if app.timeline.comparison and app.timeline.comparison.one_maze:
        mode.overlays = replace(mode.overlays, code_panel=True)  # in a race, the choice is of whose code to show
        return
    if searching:
        app.player.paused = False
        jump(app, Moment(Phase.SEARCH, 1) if mode.overlays.unfolded else MAZE_READY)
    solver = SOLVERS.get(name)
    app.say(f"{solver.title}: from its {solver.frontier} it takes {solver.takes}." if solver else "")


def next_solver(app: App, way: int) -> None:
    """Without costs, Dijkstra would only repeat breadth-first search, so the key passes over it."""
    chapter = app.chapter
    names = [name for name in SOLVERS if name != "dijkstra" or chapter.costs is not None or name == chapter.solver]
    set_solver(app, cycled([*names, *map(str, chapter.user_solvers)], chapter.solver, way))


def set_rule(app: App, rule: str) -> None:
    app.edit().change(with_rule(app.chapter, rule))
    app.say(RULE_NOTES[rule])


def next_rule(app: App) -> None:
    """A rule that is refused is passed over, or those beyond it would be out of reach."""
    try:
        set_rule(app, cycled(RULES, app.chapter.rule, 1))
    except BadInput as error:
        set_rule(app, cycled(RULES, app.chapter.rule, 2))
        app.warn(f"{as_sentence(error)}, so the rule is now {app.chapter.rule}.")


def toggle_code_panel(app: App) -> None:
    app.dialogs.close_all()
    app.mode.overlays = replace(app.mode.overlays, code_panel=not app.mode.overlays.code_panel)


def toggle_overlay(app: App, name: str) -> None:
    """An overlay needs a search to lie on, so take the default goal and play."""
    changes: dict[str, Any] = {name: not getattr(app.mode.shown_overlays, name)}
    if changes[name] and app.player.moment <= MAZE_READY:
        app.player.paused = False
        jump(app, Moment(Phase.SEARCH, 1))
    app.mode.overlays = replace(app.mode.overlays, **changes)


def toggle_all_routes(app: App) -> None:
    mode, player = app.mode, app.take_playhead()
    mode.overlays = replace(mode.overlays, all_routes=not mode.shown_overlays.all_routes, route=None, unfolded=False)
    mode.take_default_goal()
    player.seek(END)


def next_route(app: App, way: int) -> None:
    """Before the first route comes the view of them all, and so it does after the last."""
    mode, shown = app.mode, app.mode.shown_overlays
    if not shown.all_routes:
        toggle_all_routes(app)
    elif answer := app.session.board.answer:
        route = way + (-1 if shown.route is None else shown.route)
        answer.list_routes(route + 1)
        mode.overlays = replace(mode.overlays, route=route if 0 <= route < len(answer.routes) else None)


def solver_command(name: str) -> Command:
    label, action, words = SOLVERS[name].title, partial(set_solver, name=name), f"solver algorithm search {name}"
    needs = () if name == "bfs" else (NOT_COLLECTING,)
    return Command(f"solver.{name}", label, action, "", needs, lambda app: app.chapter.solver == name, words)


def rule_command(rule: str) -> Command:
    label, action = RULE_LABELS[rule], partial(set_rule, rule=rule)
    return Command(f"rule.{rule}", label, action, "", (FINITE,), lambda app: app.chapter.rule == rule, "route rule")


COUNTS_ROUTES = (
    FINITE,
    BY_LAYERS,
    NOT_COLLECTING._replace(reason="Collect finds one walk. M changes the route rule."),
    FINISHED_MAZE,
)

# fmt: off
SEARCH = [
    *map(solver_command, SOLVERS),
    Command("search.next_solver", "Next solver", partial(next_solver, way=1), "Q", (NOT_COLLECTING,),
            words="algorithm"),
    Command("search.previous_solver", "Previous solver", partial(next_solver, way=-1), "Shift+Q", (NOT_COLLECTING,)),
    *map(rule_command, RULE_LABELS),
    Command("search.next_rule", "Next route rule", next_rule, "M", (FINITE,)),
    Command("search.code", "Show the code and the frontier", toggle_code_panel, "Shift+I",
            checked=lambda app: app.mode.overlays.code_panel,
            words="inside python queue stack"),
    Command("search.unfold", "Unfold the tree", partial(toggle_overlay, name="unfolded"), "Shift+U",
            (FINISHED_MAZE, HAS_SEARCH, KNOWS_PARENTS),
            lambda app: app.mode.shown_overlays.unfolded, "diagram graph"),
    Command("search.no_visited_set", "Without the visited set", partial(toggle_overlay, name="no_visited_set"),
            "Shift+V",
            (BY_LAYERS, FINISHED_MAZE, HAS_SEARCH), lambda app: app.mode.shown_overlays.no_visited_set),
    Command("search.all_routes", "All shortest routes", toggle_all_routes, "A", COUNTS_ROUTES,
            lambda app: app.mode.shown_overlays.all_routes, "paths"),
    Command("search.next_route", "Next shortest route", partial(next_route, way=1), "] Shift+A", COUNTS_ROUTES,
            repeats=True),
    Command("search.previous_route", "Previous shortest route", partial(next_route, way=-1), "[", COUNTS_ROUTES,
            repeats=True),
]
# fmt: on
