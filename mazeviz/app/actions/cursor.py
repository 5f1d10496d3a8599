"""The cursor, which the arrows and the pointer share."""

import numpy as np

from mazeviz.app.state import State
from mazeviz.engine.arrays import Position


def cursor_or_default(state: State) -> Position:
    """Where the cursor is, or would come out if it is hidden."""
    maze, camera = state.board.maze, state.camera
    if state.cursor:
        return state.cursor
    if maze and state.finished and camera.fitted:
        return (maze.goals or [maze.default_goal])[0]
    return state.chapter.nearest((int(camera.target[0] // 1), int(camera.target[1] // 1)))


def cursor(state: State) -> Position:
    state.cursor = cursor_or_default(state)
    return state.cursor


def move_cursor(state: State, dx: int, dy: int, *, far: bool = False) -> None:
    """By cells while the maze grows, and by squares after that."""
    grain = state.track.grain
    strides = max(5, round(min(state.camera.area.size) / state.camera.scale / 16)) if far else 1
    x, y = np.add(cursor(state), np.multiply((dx, dy), strides * grain)).tolist()
    if grain > 1:  # the border is no cell
        x, y = np.clip((x, y), 1, np.subtract(state.chapter.size, 2)).tolist()
    state.cursor = state.chapter.nearest((x, y))
    state.camera.follow(state.cursor)
