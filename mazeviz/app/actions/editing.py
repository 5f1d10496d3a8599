"""Actions that change the show: new mazes, and at the cursor, goals, markers and walls."""

from dataclasses import replace

from mazeviz.app.actions import exploring
from mazeviz.app.actions.choices import cycled
from mazeviz.app.actions.cursor import cursor
from mazeviz.app.actions.picking import open_picker
from mazeviz.app.actions.playing import replay_search
from mazeviz.app.state import State
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import Settings
from mazeviz.engine.solvers import RULES
from mazeviz.model import edits
from mazeviz.model.chapter import Chapter, Plane, fresh_seed
from mazeviz.model.moment import FINISHED, Phase
from mazeviz.model.work import Work

MARKERS: dict[str, edits.Marker] = {"more": "goals", "treasure": "treasures", "hazard": "hazards"}
RULE_NOTES = {
    "shortest": "Shortest: the fewest steps, then the fewest hazards, then the most treasure.",
    "safe": "Safe: the shortest route that touches no hazard.",
    "collect": "Collect: the shortest safe walk that takes every treasure.",
}


def regrow(state: State, settings: Settings, *, undoable: bool = True) -> None:
    """The plane has a seed and a depth, so a change to those stays on it. In fog, the new maze is walked unseen."""
    chapter, unseen = state.chapter, state.fog and state.walking
    in_talk = state.session.talk.chapters[1:] or chapter.user_edits.stops
    if chapter.plane and replace(settings, seed=0, depth=1) == replace(state.settings, seed=0, depth=1):
        exploring.begin(state, Plane(settings.seed, settings.depth), undoable=undoable)
        return
    chapter = Chapter(replace(settings, picks=()), rule=chapter.rule, solver=chapter.solver, compare=chapter.compare)
    state.begin(Work(edits.checked(chapter)), undoable=undoable)
    if unseen:
        state.wants_walk = True
        state.player.hold(FINISHED)
    elif in_talk:
        state.say("The talk is set aside. Ctrl+Z goes back to it, and Shift+N adds this maze to it.")


def new_maze(state: State) -> None:
    regrow(state, replace(state.chapter.settings or state.settings, seed=fresh_seed()))


def finished_maze(state: State) -> Maze:
    if not (maze := state.board.maze) or state.player.moment.phase == Phase.GROW:
        raise BadInput("The maze is still growing. End skips ahead.")
    return maze


def need_one_maze(state: State) -> None:
    if state.timeline.comparison and not state.timeline.comparison.one_maze:
        raise BadInput("These boards are different mazes, so only the start and goal can move. 1 goes back to one.")


def act(state: State) -> None:
    """Enter, or a click."""
    if state.chapter.plane:
        exploring.search_to_cursor(state)
    elif state.track is state.board.growth:
        open_picker(state)
    else:
        use(state, state.tool)


def use(state: State, tool: str) -> None:
    """Put a start, goal, marker or wall at the cursor. All but a wall take the nearest floor."""
    maze, chapter, square = finished_maze(state), state.chapter, cursor(state)
    if tool not in ("goal", "start"):
        need_one_maze(state)
    if tool == "wall":
        if edits.marker_at(maze, square):
            raise BadInput("A wall cannot go on a marker.")
        edit(state, edits.with_walls(chapter, maze, [square], wall=maze.is_floor(square)))
        return
    square = maze.nearest_floor(square)
    if tool in ("treasure", "hazard"):
        square = edits.clear_of_ends(maze, square)
    if tool in MARKERS:
        edit(
            state,
            edits.toggled(chapter, maze, MARKERS[tool], square),
            asked=edits.marker_at(maze, square) == MARKERS[tool],
        )
    else:
        edit(
            state,
            edits.with_goal(chapter, square) if tool == "goal" else edits.with_marker(chapter, maze, "start", square),
        )
        if state.chapter.has_goal:
            replay_search(state)
    state.cursor = square


def erase(state: State) -> None:
    if edits.marker_at(finished_maze(state), cursor(state)) in (None, "start"):
        raise BadInput("There is no goal, treasure or hazard here.")
    edit(state, edits.without(state.chapter, cursor(state)), asked=True)


def edit(state: State, chapter: Chapter, *, undoable: bool = True, asked: bool = False) -> bool:
    """Edits show only on the finished maze, so go there. A first goal sets the search off."""
    first_goal = chapter.has_goal and not state.chapter.has_goal
    changed = state.session.change(chapter, undoable=undoable, asked=asked)
    if not state.finished or not chapter.has_goal:
        state.player.seek(FINISHED)
        state.was_finished = True  # so the cursor stays where it is
    if first_goal:
        replay_search(state)
    return changed


def choose_tool(state: State, tool: str) -> None:
    finished_maze(state)
    need_one_maze(state)
    state.tool = "goal" if tool == state.tool else tool
    if tool == state.tool == "wall":
        state.say("Walls: Enter or a drag draws and erases. Esc puts the tool away.")


def next_rule(state: State, way: int = 1) -> None:
    rule = cycled(RULES, state.chapter.rule, way)
    try:
        state.session.change(edits.checked(replace(state.chapter, rule=rule)))
        state.say(RULE_NOTES[rule])
    except BadInput as error:  # pass over it, or the rules beyond would be out of reach
        next_rule(state, 2 * way)
        state.say(f"{error}, so the rule is now {state.chapter.rule}.".capitalize())
