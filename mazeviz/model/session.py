"""The live talk with its timeline, player and walker. Every change to the talk goes through here."""

from collections.abc import Callable, Iterable
from math import inf
from time import monotonic

from mazeviz.engine.maze import Maze
from mazeviz.model.chapter import Chapter
from mazeviz.model.computation import Computation
from mazeviz.model.edits import with_goal
from mazeviz.model.endless_board import EndlessBoard
from mazeviz.model.explorer import Explorer, Standing
from mazeviz.model.jobs import Jobs
from mazeviz.model.moment import BEGINNING, END, Phase
from mazeviz.model.past import Past
from mazeviz.model.player import Player
from mazeviz.model.snapshot import Snapshot, Walk
from mazeviz.model.talk import Talk
from mazeviz.model.timeline import Timeline
from mazeviz.model.walker import Walker
from mazeviz.model.work import Work

QUICK_SQUARES = 500**2  # up to this size, a change is worked out before the next frame
QUICK_SECONDS = 0.1

Keep = Callable[[Snapshot, Maze | None], None]  # with the finished maze on screen, if it is known


class Session:
    """Before it leaves a piece of work it calls `keep`, and before it drops a part of one unasked, `spare`."""

    def __init__(self, work: Work, jobs: Jobs, keep: Keep, spare: Keep) -> None:
        self.work, self.talk, self.jobs, self._keep, self._spare = work, work.given, jobs, keep, spare
        self.player = Player(Timeline(self.talk.chapter))
        self.walk: Walker | Explorer | Walk = ""  # one that was saved waits here until its maze is known
        self.past = Past()
        self.wants_goal = False  # the default one, as soon as the maze is known
        self.studies: list[Computation] = []  # to be recorded beside the timeline's own histories
        self.covered = 0  # markers that the last pick put under walls, until the user is told
        self._ahead: Timeline | None = None  # of the next chapter, so that it is ready before it is asked for
        self._fitted: Maze | None = None

    @property
    def timeline(self) -> Timeline:
        return self.player.timeline

    @property
    def chapter(self) -> Chapter:
        return self.timeline.chapter

    @property
    def walker(self) -> Walker | None:
        """None while its maze is being made again."""
        return self.walk if isinstance(self.walk, Walker) and self.walk.maze is self.timeline.board.maze else None

    @property
    def explorer(self) -> Explorer | None:
        return self.walk if isinstance(self.walk, Explorer) else None

    @property
    def is_idle(self) -> bool:
        """Whether all that is on screen has been worked out. The next chapter may still be under way."""
        return not self.timeline.catch_up() and all(study.done for study in self.studies)

    def snapshot(self) -> Snapshot:
        return Snapshot(self.work, self.talk, self.player.landing, self.player.paused, self.walk)

    def keep(self) -> None:
        self._keep(self.snapshot(), self.timeline.board.base)

    def spare(self) -> None:
        self._spare(self.snapshot(), self.timeline.board.base)

    def begin(self, work: Work, *, undoable: bool = True, walk: Walk = "") -> None:
        self._remember(undoable)
        self._turn_to(work)
        self.walk = work.given_walk = walk
        self._put(work.given)

    def go_back_to(self, there: Snapshot, talk: Talk | None = None) -> None:
        """Take up an earlier piece of work again as a step forward, perhaps with another talk."""
        parked = self.past.parked
        self.past.remember(self.snapshot())
        self._restore(there._replace(talk=talk, walk="") if talk else there)
        if talk:
            self.past.parked = None if parked is there else parked

    def change(self, chapter: Chapter, *, undoable: bool = True, asked: bool = False, patient: bool = True) -> bool:
        """Change the show, and say whether it differs. With `asked`, the user means to lose whatever it lacks."""
        old = self.chapter
        if chapter == old:
            return False
        markers = old.start or old.goals or old.treasures or old.hazards
        if (not asked and chapter.lacks(old)) or (markers and chapter.origin != old.origin):
            self.spare()
        self._remember(undoable)
        self._put(self.talk.with_current(chapter), patient=patient)
        return True

    def rearrange(self, talk: Talk, *, undoable: bool = True) -> None:
        """Turn to another chapter, or change the chapters as the user has asked."""
        self._remember(undoable)
        if talk.chapter.origin != self.chapter.origin:
            self._drop_walk()
        self._put(talk)

    def undo(self) -> bool:
        if self.past.undo_needs_spare(self.snapshot()):
            self.spare()
        return self._travel(forward=False)

    def redo(self) -> bool:
        return self._travel(forward=True)

    def catch_up(self) -> None:
        """Take in what the engine has found since, and set it to work on what is missing."""
        histories, board = self.timeline.catch_up(), self.timeline.board
        if isinstance(board, EndlessBoard):
            self._explore(board)
        elif board.maze and board.maze is not self._fitted:
            self._fit(board.maze)
            return self.catch_up()
        elif board.maze and self.wants_goal:
            self.wants_goal = False
            self.change(self.chapter if self.chapter.has_goal else with_goal(self.chapter, board.maze.default_goal))
            return self.catch_up()
        following = self.talk.chapters[self.talk.index + 1 :][:1]
        if following and not histories and not (self._ahead and self._ahead.chapter is following[0]):
            self._ahead = Timeline(following[0], self.timeline, self._ahead)
        return self.jobs.attend([*histories, *self.studies, *(self._ahead.catch_up() if self._ahead else ())])

    def wait(self, seconds: float = inf, *, everything: bool = False) -> None:
        """Give the engine this long to complete the timeline, and with `everything`, the studies too."""
        deadline = monotonic() + seconds
        self.catch_up()
        while not (self.is_idle if everything else self.timeline.complete) and monotonic() < deadline:
            self.jobs.pause(0.002)
            self.catch_up()

    def study(self, studies: Iterable[Computation | None]) -> None:
        """Have just these worked out too. On a small maze, that is before the next frame."""
        before, self.studies = self.studies, list(filter(None, studies))
        fresh = any(not study.done and study not in before for study in self.studies)
        self.wait(self._patience() if fresh else 0, everything=True)

    def _patience(self) -> float:
        return QUICK_SECONDS if self.chapter.size[0] * self.chapter.size[1] <= QUICK_SQUARES else 0

    def _explore(self, board: EndlessBoard) -> None:
        plane, self.wants_goal = board.chapter.plane, False
        assert plane
        if isinstance(self.walk, Standing):
            self.walk = Explorer(plane, board.chunk_cache, self.walk)
        elif not isinstance(self.walk, Explorer):
            self.walk = Explorer.at(plane, board.chunk_cache, plane.at)
        self.walk.chunk_cache = board.chunk_cache

    def _fit(self, maze: Maze) -> None:
        """A maze is newly known. The markers and the walker stay wherever they still fit."""
        self._fitted, chapter = maze, self.chapter
        if (fitted := self.timeline.board.fitted()) != chapter:
            self.covered = markers_in(chapter) - markers_in(fitted)
            self.talk, self.player.timeline = self.talk.with_current(fitted), Timeline(fitted, self.timeline)
        elif isinstance(self.walk, str) and self.walk:
            self.walk = Walker.after(maze, self.walk)
        elif isinstance(self.walk, Walker) and not self.walk.enter(maze):
            last_fit = self.past.latest
            if last_fit and last_fit.walk is self.walk and self.walk.moves:
                self._spare(last_fit, None)
            self.walk = ""

    def _drop_walk(self) -> None:
        if self.snapshot().saved_walk:
            self.spare()
        self.walk = ""

    def _remember(self, undoable: bool) -> None:
        if undoable:
            self.past.remember(self.snapshot())

    def _turn_to(self, work: Work) -> None:
        self.wants_goal = False
        if work is self.work:
            return
        self.keep()
        self.past.leave(self.snapshot())
        self.work, self.walk = work, ""

    def _put(self, talk: Talk, *, patient: bool = True) -> None:
        """A playhead at the end stays at the end."""
        player = self.player
        if player.moment.phase >= Phase.SEARCH and self.timeline.at_end(player.moment):
            player.wanted = END
        self.talk, player.timeline, self.studies = talk, Timeline(talk.chapter, self.timeline, self._ahead), []
        if self._ahead and self._ahead.chapter not in talk.chapters[talk.index + 1 :][:1]:
            self._ahead = None
        self.wait(self._patience() * patient)

    def _travel(self, *, forward: bool) -> bool:
        if there := self.past.travel(self.snapshot(), forward=forward):
            self._restore(there)
        return bool(there)

    def _restore(self, there: Snapshot) -> None:
        if there.work is self.work and there.talk.index != self.talk.index:
            self._drop_walk()
        if there.work is not self.work and there.talk.lacks(there.work.left_as):  # its kept file is about to go back
            self._spare(there._replace(talk=there.work.left_as, moment=BEGINNING, walk=""), None)
        self._turn_to(there.work)
        same_kind = bool(there.talk.chapter.plane) == bool(self.chapter.plane)
        self.walk = self.walk if self.walk and same_kind else there.walk
        self._put(there.talk)
        self.player.paused = there.paused
        self.player.seek(there.moment)


def markers_in(chapter: Chapter) -> int:
    return bool(chapter.start) + len(chapter.goals) + len(chapter.treasures) + len(chapter.hazards)
