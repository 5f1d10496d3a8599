"""Actions at the cursor: goals, markers, walls and hand-picked tiles."""

from dataclasses import replace

import numpy as np

from mazeviz.app.playing import replay_search
from mazeviz.app.state import State
from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.engine.search import RULES
from mazeviz.engine.settings import Pick, Settings
from mazeviz.engine.tiles import ALL, members
from mazeviz.playback import edits
from mazeviz.playback.growing import cell_of
from mazeviz.playback.moment import END, FINISHED, Moment, Phase
from mazeviz.playback.show import Show, fresh_seed
from mazeviz.view.scene import Picker

MARKERS: dict[str, edits.Marker] = {"more": "goals", "treasure": "treasures", "hazard": "hazards"}
RULE_NOTES = {
    "shortest": "Shortest: the fewest steps, then the fewest hazards, then the most treasure.",
    "safe": "Safe: the shortest route that touches no hazard.",
    "collect": "Collect: the shortest safe walk that takes every treasure.",
}


def regrow(state: State, settings: Settings, *, undoable: bool = True) -> None:
    state.begin(Show(replace(settings, picks=()), rule=state.show.rule), undoable=undoable)


def new_maze(state: State, *, undoable: bool = True) -> None:
    regrow(state, replace(state.show.settings or state.settings, seed=fresh_seed()), undoable=undoable)


def cursor(state: State) -> Position:
    """Where the cursor is, after bringing it out if it was hidden."""
    maze, camera = state.timeline.maze, state.camera
    if state.cursor is None:
        on_goal = maze and state.finished and camera.fitted
        middle = (
            min(int(camera.target[0]), state.show.size[0] - 1),
            min(int(camera.target[1]), state.show.size[1] - 1),
        )
        state.cursor = (maze.goals or [maze.default_goal])[0] if maze and on_goal else middle
    return state.cursor


def move_cursor(state: State, dx: int, dy: int, *, far: bool = False) -> None:
    """By cells while the maze grows, and by squares after that."""
    border = int(state.player.moment.phase == Phase.GROW)
    strides = max(5, round(min(state.camera.area.size) / state.camera.scale / 16)) if far else 1
    moved = np.add(cursor(state), np.multiply((dx, dy), strides * (1 + border)))
    x, y = moved.clip(border, np.subtract(state.show.size, 1 + border)).tolist()
    state.cursor = x, y
    state.camera.follow(state.cursor)


def finished_maze(state: State) -> Maze:
    if not (maze := state.timeline.maze) or state.player.moment.phase == Phase.GROW:
        raise BadInput("The maze is still growing. End skips ahead.")
    return maze


def act(state: State) -> None:
    """Enter, or a click."""
    if state.player.moment.phase == Phase.GROW:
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
        edit(state, edits.toggled(show, maze, MARKERS[tool], square))
    else:
        edit(
            state,
            edits.with_goal(show, square)
            if tool == "goal"
            else edits.with_marker(show, maze, "start", square),
        )
        if state.show.goals:
            replay_search(state)
    state.cursor = square


def erase(state: State) -> None:
    if edits.marker_at(finished_maze(state), cursor(state)) in (None, "start"):
        raise BadInput("There is no goal, treasure or hazard here.")
    edit(state, edits.without(state.show, cursor(state)))


def edit(state: State, show: Show, *, undoable: bool = True) -> bool:
    """Edits show only on the finished maze, so go there. A first goal sets the search off."""
    first_goal = show.goals and not state.show.goals
    changed = state.session.change(show, undoable=undoable)
    if not state.finished or not show.goals:
        state.player.seek(FINISHED)
    state.was_finished = True
    if first_goal:
        replay_search(state)
    return changed


def choose_tool(state: State, tool: str) -> None:
    finished_maze(state)
    state.tool = "goal" if tool == state.tool else tool
    if tool == state.tool == "wall":
        state.say("Walls: Enter or a drag draws and erases. Esc puts the tool away.")


def next_rule(state: State, way: int = 1) -> None:
    rule = RULES[(RULES.index(state.show.rule) + way) % len(RULES)]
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
    state.all_routes = state.wants_goal = not state.all_routes
    state.player.seek(END)


def open_picker(state: State) -> None:
    growing, player = state.timeline.growing, state.player
    assert growing
    moment = Moment(Phase.GROW, max(player.moment.current, 1))
    position = cell_of(cursor(state), growing.settings)
    cell = growing.cell(position, moment)
    if growing.beats[moment.current - 1].kind == "done":
        raise BadInput("Growth is over. Step back with Z to pick a tile.")
    if cell.decided:
        raise BadInput("This cell is decided already. Step back with Z, or pick another.")
    tiles = tuple(members(cell.tiles or ALL))
    state.picker, state.was_playing = Picker(position, tiles, tiles[0]), player.playing
    player.hold(moment)


def move_picker(state: State, way: int) -> None:
    assert state.picker
    _, tiles, chosen = state.picker
    state.picker = state.picker._replace(chosen=tiles[(tiles.index(chosen) + way) % len(tiles)])


def pick(state: State, place: int | None = None) -> None:
    """Take the tile at this place in the picker, or the chosen one."""
    assert state.picker and state.timeline.growing
    position, tiles, chosen = state.picker
    if place is None or place < len(tiles):
        step = state.player.moment.current
        choice = Pick(
            *position, chosen if place is None else tiles[place], state.timeline.growing.ticks(step)
        )
        state.session.change(edits.with_pick(state.show, choice))
        state.player.hold(Moment(Phase.GROW, step + 1))
        close_picker(state)


def close_picker(state: State) -> None:
    state.picker, state.player.paused = None, not state.was_playing
    state.player.seek(state.player.wanted)
