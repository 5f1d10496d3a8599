"""The loop: grow, pick a far goal, solve, fade, next maze."""

from collections.abc import Generator

from mazeviz.app.editing import new_maze
from mazeviz.app.state import State
from mazeviz.engine.arrays import Position
from mazeviz.engine.maze import Maze
from mazeviz.engine.search.tree import Tree
from mazeviz.playback import edits
from mazeviz.playback.worker import Worker

LINGER, FADE = 3.0, 0.7  # seconds at normal speed


def farthest(maze: Maze) -> Generator[object, None, Position]:
    tree = Tree(maze, maze.start or maze.default_start)
    yield from tree.spread()
    return tree.position(tree.queue[tree.ends[-1] - 1])


class Unattended:
    def __init__(self) -> None:
        self.finder: tuple[Maze, Worker[Position]] | None = None
        self.ended = 0.0  # seconds since the route was complete
        self.fade = 0.0

    def update(self, state: State, seconds: float) -> None:
        seconds *= state.player.speed
        running = state.looping and not state.player.paused
        done = running and state.show.goals and state.timeline.at_end(state.player.moment)
        self.ended = self.ended + seconds if done else 0
        self.fade = min(max(self.fade + seconds / FADE * (1 if self.ended > LINGER else -1), 0), 1)
        if self.ended > LINGER + FADE:
            if state.show.settings:
                new_maze(state, undoable=state.show is not state.unowned)
            else:
                state.begin(state.show)
        elif running and not state.show.goals and state.finished and (maze := state.timeline.maze):
            if not self.finder or self.finder[0] is not maze:
                self.finder = maze, Worker(farthest(maze))
            if goal := self.finder[1].result:
                untouched = state.show == state.show.untouched
                state.session.change(edits.with_goal(state.show, goal), undoable=False)
                state.unowned, self.finder = state.show if untouched else None, None
                state.player.play()
