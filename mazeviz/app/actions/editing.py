"""Actions that change the show: new mazes, and at the cursor, goals, markers and walls."""

from dataclasses import replace

from mazeviz.app.actions.choices import cycled
from mazeviz.app.actions.cursor import cursor
from mazeviz.app.actions.picking import open_picker
from mazeviz.app.actions.playing import replay_search
from mazeviz.app.state import State
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.engine.search.task import RULES
from mazeviz.engine.settings import Settings
from mazeviz.playback import edits
from mazeviz.playback.moment import END
from mazeviz.playback.show import Show, fresh_seed
from mazeviz.playback.work import Work

MARKERS: dict[str, edits.Marker] = {"more": "goals", "treasure": "treasures", "hazard": "hazards"}
RULE_NOTES = {
    "shortest": "Shortest: the fewest steps, then the fewest hazards, then the most treasure.",
    "safe": "Safe: the shortest route that touches no hazard.",
    "collect": "Collect: the shortest safe walk that takes every treasure.",
}


def regrow(state: State, settings: Settings, *, undoable: bool = True) -> None:
    show = state.show
    state.begin(
        Work(Show(replace(settings, picks=()), rule=show.rule, solver=show.solver, compare=show.compare)),
        undoable=undoable,
    )


def new_maze(state: State) -> None:
    regrow(state, replace(state.show.settings or state.settings, seed=fresh_seed()))


def finished_maze(state: State) -> Maze:
    if not (maze := state.board.maze) or state.track is state.board.growth:
        raise BadInput("The maze is still growing. End skips ahead.")
    return maze


def act(state: State) -> None:
    """Enter, or a click."""
    if state.track is state.board.growth:
        open_picker(state)
    else:
        use(state, state.tool)


def use(state: State, tool: str) -> None:
    """Put a start, goal, marker or wall at the cursor. All but a wall take the nearest floor."""
    maze, show, square = finished_maze(state), state.show, cursor(state)
    if tool == "wall":
        if edits.marker_at(maze, square):
            raise BadInput("A wall cannot go on a marker.")
        edit(state, edits.with_walls(show, maze, [square], wall=maze.is_floor(square)))
        return
    square = maze.nearest_floor(square)
    if tool in MARKERS:
        edit(
            state,
            edits.toggled(show, maze, MARKERS[tool], square),
            asked=edits.marker_at(maze, square) == MARKERS[tool],
        )
    else:
        edit(state, edits.with_goal(show, square) if tool == "goal" else edits.with_marker(show, maze, "start", square))
        if state.show.goals:
            replay_search(state)
    state.cursor = square


def erase(state: State) -> None:
    if edits.marker_at(finished_maze(state), cursor(state)) in (None, "start"):
        raise BadInput("There is no goal, treasure or hazard here.")
    edit(state, edits.without(state.show, cursor(state)), asked=True)


def edit(state: State, show: Show, *, undoable: bool = True, asked: bool = False) -> bool:
    """Edits show only on the finished maze, so go there. A first goal sets the search off."""
    first_goal = show.goals and not state.show.goals
    changed = state.session.change(show, undoable=undoable, asked=asked)
    if not state.finished or not show.goals:
        state.skip_to_finished()
    if first_goal:
        replay_search(state)
    return changed


def choose_tool(state: State, tool: str) -> None:
    finished_maze(state)
    state.tool = "goal" if tool == state.tool else tool
    if tool == state.tool == "wall":
        state.say("Walls: Enter or a drag draws and erases. Esc puts the tool away.")


def next_rule(state: State, way: int = 1) -> None:
    rule = cycled(RULES, state.show.rule, way)
    try:
        state.session.change(edits.with_rule(state.show, rule))
        state.say(RULE_NOTES[rule])
    except BadInput as error:  # pass over it, or the rules beyond would be out of reach
        next_rule(state, 2 * way)
        state.say(f"{error}, so the rule is now {state.show.rule}.".capitalize())


def toggle_all_routes(state: State) -> None:
    if state.show.rule == "collect":
        raise BadInput("Collect finds one walk. Press M for a rule with routes to count.")
    finished_maze(state)
    state.lens = replace(state.lens, all_routes=not state.lens.all_routes)
    state.session.wants_goal = state.lens.all_routes
    state.player.seek(END)
