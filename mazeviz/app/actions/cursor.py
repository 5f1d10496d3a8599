"""The cursor, which the arrows and the pointer share."""

import numpy as np

from mazeviz.app.state import State
from mazeviz.engine.arrays import Position


def cursor(state: State) -> Position:
    """Where the cursor is, after bringing it out if it was hidden."""
    maze, camera = state.board.maze, state.camera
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
    border = state.track.grain - 1
    strides = max(5, round(min(state.camera.area.size) / state.camera.scale / 16)) if far else 1
    moved = np.add(cursor(state), np.multiply((dx, dy), strides * state.track.grain))
    x, y = moved.clip(border, np.subtract(state.show.size, 1 + border)).tolist()
    state.cursor = x, y
    state.camera.follow(state.cursor)
