"""The live show with its timeline, player and walker, and the shows before and after it for undo and redo."""

from collections.abc import Callable, Iterable
from math import inf
from time import monotonic
from typing import NamedTuple

from mazeviz.engine.maze import Maze
from mazeviz.playback.edits import with_goal
from mazeviz.playback.history import History
from mazeviz.playback.jobs import Jobs
from mazeviz.playback.moment import END, Moment, Phase
from mazeviz.playback.player import Player
from mazeviz.playback.show import Show
from mazeviz.playback.timeline import Timeline
from mazeviz.playback.walker import Walker
from mazeviz.playback.work import Work

QUICK_SQUARES = 500**2  # up to this size, a change is worked out before the next frame
QUICK_SECONDS = 0.1


class Snapshot(NamedTuple):
    work: Work
    show: Show
    moment: Moment
    paused: bool
    walker: Walker | None


Keep = Callable[[Snapshot, Maze | None], None]  # with the finished maze, if it is known


class Session:
    """Before it leaves a piece of work it calls `keep`, and before it drops a part of one unasked, `spare`."""

    def __init__(self, work: Work, jobs: Jobs, keep: Keep, spare: Keep) -> None:
        self.work, self.jobs, self._keep, self._spare = work, jobs, keep, spare
        self.player = Player(Timeline(work.given))
        self.past: list[Snapshot] = []
        self.future: list[Snapshot] = []
        self.wants_goal = False  # the default one, as soon as the maze is known
        self.studies: list[History] = []  # to be recorded beside the timeline's own histories
        self.covered = 0  # markers that the last pick put under walls, until the user is told
        self._walker: Walker | None = None
        self._undone: Show | None = None  # the last show that was spared from undo
        self._fitted: Maze | None = None

    @property
    def timeline(self) -> Timeline:
        return self.player.timeline

    @property
    def show(self) -> Show:
        return self.timeline.show

    @property
    def walker(self) -> Walker | None:
        """None while its maze is being made again."""
        return self._walker if self._walker and self._walker.maze is self.timeline.board.maze else None

    @walker.setter
    def walker(self, walker: Walker | None) -> None:
        self._walker = walker

    def snapshot(self) -> Snapshot:
        return Snapshot(self.work, self.show, self.player.landing, self.player.paused, self._walker)

    def keep(self) -> None:
        self._keep(self.snapshot(), self.timeline.board.base)

    def spare(self) -> None:
        self._spare(self.snapshot(), self.timeline.board.base)

    def begin(self, work: Work, *, undoable: bool = True) -> None:
        self._remember(undoable)
        self._turn_to(work)
        self._put(work.given)

    def change(
        self, show: Show, *, undoable: bool = True, asked: bool = False, patience: float = QUICK_SECONDS
    ) -> bool:
        """Change the show, and say whether it differs. With `asked`, the user means to lose whatever it lacks."""
        old = self.show
        if show == old:
            return False
        markers = old.start or old.goals or old.treasures or old.hazards
        if (not asked and show.lacks(old)) or (markers and show.origin != old.origin):
            self.spare()
        self._remember(undoable)
        self._put(show, patience)
        return True

    def undo(self) -> bool:
        # Undoing may be only looking back, and the next change would forget the way forward.
        loses = self.past and self.past[-1].work is self.work and self.past[-1].show.lacks(self.show)
        if loses and (self._undone is None or self._undone.lacks(self.show)):
            self._undone = self.show
            self.spare()
        return self._travel(self.past, self.future)

    def redo(self) -> bool:
        return self._travel(self.future, self.past)

    def catch_up(self) -> None:
        """Take in what the engine has found since, and set it to work on what is missing."""
        histories = self.timeline.catch_up()
        maze = self.timeline.board.maze
        if maze and maze is not self._fitted:
            self._fit(maze)
        elif maze and self.wants_goal:
            self.wants_goal = False
            self.change(self.show if self.show.goals else with_goal(self.show, maze.default_goal))
        else:
            return self.jobs.attend([*histories, *self.studies])
        return self.catch_up()

    def wait(self, seconds: float = inf, *, everything: bool = False) -> None:
        """Give the engine this long to complete the timeline, or `everything` that is asked of it."""
        deadline = monotonic() + seconds
        self.catch_up()
        while (self.jobs.recording if everything else not self.timeline.complete) and monotonic() < deadline:
            self.jobs.pause(0.002)
            self.catch_up()

    def study(self, studies: Iterable[History | None]) -> None:
        self.studies = list(filter(None, studies))
        self.catch_up()

    def _fit(self, maze: Maze) -> None:
        """A maze is newly known. The markers and the walker stay wherever they still fit."""
        self._fitted, show = maze, self.show
        if (fitted := show.fitted(maze.walls)) != show:
            self.covered = markers_in(show) - markers_in(fitted)
            self.player.timeline = Timeline(fitted, self.timeline)
        elif self._walker and not self._walker.enter(maze):
            self._walker = None

    def _remember(self, undoable: bool) -> None:
        if undoable:
            self.past.append(self.snapshot())
            self.future.clear()

    def _turn_to(self, work: Work) -> None:
        if work is not self.work:
            self.keep()
            self.work, self._walker, self._undone = work, None, None
        self.wants_goal = False

    def _put(self, show: Show, patience: float = QUICK_SECONDS) -> None:
        """A playhead at the end stays at the end."""
        player = self.player
        if player.moment.phase >= Phase.SEARCH and self.timeline.at_end(player.moment):
            player.wanted = END
        player.timeline, self.studies = Timeline(show, self.timeline), []
        self.wait(patience if show.size[0] * show.size[1] <= QUICK_SQUARES else 0)

    def _travel(self, source: list[Snapshot], sink: list[Snapshot]) -> bool:
        if not source:
            return False
        sink.append(self.snapshot())
        there = source.pop()
        self._turn_to(there.work)
        self._walker = self._walker or there.walker
        self._put(there.show)
        self.player.paused = there.paused
        self.player.seek(there.moment)
        return True


def markers_in(show: Show) -> int:
    return bool(show.start) + len(show.goals) + len(show.treasures) + len(show.hazards)
