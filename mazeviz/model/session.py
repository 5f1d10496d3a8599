"""The live document, with its timeline, player and undo stack. `editor.py` changes it."""

from collections.abc import Iterable
from dataclasses import replace
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np

from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.model.board import Board
from mazeviz.model.chapter import Chapter
from mazeviz.model.document import Document, PackedWalls, Snapshot, differ_in_sample_alone
from mazeviz.model.edits import checked
from mazeviz.model.jobs import Computation, Jobs
from mazeviz.model.moment import END, Phase
from mazeviz.model.player import Player
from mazeviz.model.talk import Talk
from mazeviz.model.timeline import Timeline
from mazeviz.model.walk import Walk

if TYPE_CHECKING:
    from mazeviz.usercode.solver import UserSolver

QUICK_SQUARES = 500**2  # up to this size, a change is worked out before the next frame
QUICK_SECONDS = 0.06
NOT_REGROWN = "its settings do not grow its saved maze, so the maze is shown without its growth"


class Storage(Protocol):
    """Where a session puts work for safety. `maze` is the finished maze of the chapter on screen, if it is known."""

    def autosave(self, snapshot: Snapshot, maze: Maze | None) -> None:
        """Replace the document's autosave with this state."""

    def backup(self, snapshot: Snapshot) -> None:
        """Keep this state for good, since a part of it is about to be dropped."""


class Session:
    """A session with no `storage` is a scratch copy, such as the one that is shown on stage.

    `talk` is what the user made. `chapter` is its present chapter as it is on screen, with any `overrides`:
    fields that a stop or a passing search has set, which are never saved.
    """

    def __init__(self, document: Document, jobs: Jobs, storage: Storage | None, reuse: Timeline | None = None) -> None:
        self.document, self.jobs, self.storage = document, jobs, storage
        self.talk, self.chapter = document.original, document.original.chapter
        self.overrides: dict[str, Any] = {}
        self.player = Player(Timeline(self.chapter, reuse))
        self.undo_stack: list[Snapshot] = []
        self.redo_stack: list[Snapshot] = []
        self.extra_work: list[Computation] = []  # to be run beside the timeline's own
        self.notices: list[str] = []  # for the user, on what the engine's results did to the document
        self.upcoming: Chapter | None = None  # to work out ahead, as the next chapter is
        self._ahead: list[Timeline] = []  # of those two, so that they are ready when they are asked for
        self._fitted_to: Maze | None = None
        self._checked: Maze | None = None  # the last grown maze that was compared with its saved walls
        self._autosaved: Timeline | None = None  # the last one whose runs of the user's solvers were autosaved
        self.backed_up: Talk | None = None
        self.talk_set_aside: Document | None = None  # which waits on the undo stack while another tab is open

    @property
    def timeline(self) -> Timeline:
        return self.player.timeline

    @property
    def board(self) -> Board:
        return self.timeline.board

    @property
    def is_idle(self) -> bool:
        """Whether all that is on screen has been worked out. The next chapter may still be under way."""
        return not self.timeline.catch_up() and all(work.done for work in self.extra_work)

    def snapshot(self) -> Snapshot:
        return Snapshot(self.document, self.talk, self.player.resting_moment, self.player.paused)

    def autosave(self) -> None:
        if self.storage:
            self.storage.autosave(self.snapshot(), self.board.base)

    def backup(self) -> None:
        """One backup serves a whole run of undo, since each earlier state holds less."""
        last, talk = self.backed_up, self.talk
        is_covered = last and last.has_mazes_of(talk) and last.walks == talk.walks and not last.drops_work_of(talk)
        is_covered = is_covered or (last and differ_in_sample_alone(last, talk))
        if self.storage and not is_covered:
            self.storage.backup(self.snapshot())
            self.backed_up = self.talk

    def show(self, talk: Talk, overrides: dict[str, Any]) -> None:
        """A playhead at the end stays at the end."""
        if self.player.moment.phase >= Phase.SEARCH and self.player.at_end:
            self.player.requested = END
        self.overrides, self.extra_work = overrides, []
        self._set_talk(talk)
        self.wait(self._patience())

    def switch_to(self, document: Document, talk: Talk, reuse: Timeline | None = None) -> None:
        self.autosave()
        self.document, self._ahead = document, [reuse] if reuse else []
        self.show(talk, {})
        self.autosave()

    def turn_to(self, index: int, **overrides: Any) -> None:
        """Put another chapter on screen, with these fields in place of its own."""
        self.pack_maze()
        self.show(replace(self.talk, index=index), overrides)
        self.autosave()

    def override(self, **fields: Any) -> None:
        """Show the present chapter with these fields in place of its own, and of any earlier overrides."""
        self.overrides = fields
        if self._overridden(self.talk.chapter) != self.chapter:
            self.show(self.talk, self.overrides)

    def record_walk(self, walk: Walk | None) -> None:
        """A walk is saved with its chapter, but is no step of undo."""
        self.chapter = replace(self.chapter, walk=walk)
        self.talk = self.talk.with_current(replace(self.talk.chapter, walk=walk))
        self.autosave()

    def replace_solver(self, old: "UserSolver", new: "UserSolver") -> None:
        """Take in a solver whose file was saved. That is no step of undo, since the user's editor has its own."""
        self.show(self.talk.with_solver_replaced(old, new), self.overrides)
        self.autosave()

    def drop_walk(self) -> None:
        """The walk no longer fits its maze."""
        self.backup()
        self.record_walk(None)

    def catch_up(self) -> None:
        """Take in what the engine has found since the last call, and set it to work on what is missing."""
        self.player.timeline = self.timeline.renewed()
        missing = self.timeline.catch_up()
        while (maze := self.board.maze) and maze is not self._fitted_to:
            self._fit_to(maze)
            missing = self.timeline.catch_up()
        if not missing and self.chapter.user_solvers and self._autosaved is not self.timeline:
            self._autosaved = self.timeline
            self.autosave()
        if not missing:
            following = self.talk.following
            if following and following.lacks_goal:  # its stops will want a search
                following = replace(following, takes_default_goal=True)
            chapters = filter(None, (self.upcoming, following))
            self._ahead = [self.timeline_of(each) or Timeline(each, self.timeline, *self._ahead) for each in chapters]
            self._ahead = [timeline.renewed() for timeline in self._ahead]
        ahead = [work for timeline in self._ahead for work in timeline.catch_up() if not work.cancelled]
        self.jobs.run_only([*missing, *self.extra_work, *ahead])

    def timeline_of(self, chapter: Chapter) -> Timeline | None:
        """If that chapter is on screen, or is being worked out ahead."""
        return next((each for each in (self.timeline, *self._ahead) if each.chapter == chapter), None)

    def wait(self, seconds: float = inf, *, everything: bool = False) -> None:
        """Give the engine this long to complete the timeline, and with `everything`, the extra work too."""
        deadline = monotonic() + seconds
        self.catch_up()
        while not (self.is_idle if everything else self.timeline.complete) and monotonic() < deadline:
            self.jobs.pause(0.002)
            self.catch_up()

    def request(self, work: Iterable[Computation | None]) -> None:
        """Have just this extra work done. On a small maze, that is before the next frame."""
        before, self.extra_work = self.extra_work, list(filter(None, work))
        is_new = any(not each.done and each not in before for each in self.extra_work)
        self.wait(self._patience() if is_new else 0, everything=True)

    def _patience(self) -> float:
        width, height = self.chapter.size
        return QUICK_SECONDS if width * height <= QUICK_SQUARES else 0

    def _overridden(self, chapter: Chapter) -> Chapter:
        """Overrides that no longer suit the chapter's maze are dropped."""
        try:
            return checked(replace(chapter, **self.overrides)) if self.overrides else chapter
        except BadInput:
            self.overrides = {}
            return chapter

    def _set_talk(self, talk: Talk) -> None:
        self.talk, self.chapter = talk, self._overridden(talk.chapter)
        self.player.timeline = Timeline(self.chapter, self.timeline, *self._ahead)

    def pack_maze(self) -> None:
        """Note the maze of a chapter that is being left, so that saving need not grow it again."""
        settings, base = self.chapter.settings, self.board.base
        if self.storage and settings and base and settings not in self.document.packed:
            self.document.packed[settings] = PackedWalls.of(base.walls)

    def _fit_to(self, maze: Maze) -> None:
        """The chapter's maze has just become known, so its markers can be checked against the walls."""
        own, base, self._fitted_to = self.talk.chapter, self.board.base, maze
        saved = self.document.packed.get(own.settings) if own.settings and base is not self._checked else None
        self._checked = base
        if saved and base and not np.array_equal(saved.unpacked(), base.walls):
            fitted = own.without_growth(Maze(saved.unpacked()))
            self.document.file = None  # saving would lose that file's settings
            self.notices.append(f"{own.label}: {NOT_REGROWN}.")
        else:
            fitted = own.fitted(maze.walls)
            if covered := own.marker_count - fitted.marker_count:
                self.notices.append(f"The new walls cover {covered} of your markers. Ctrl+Z brings them back.")
            if own.takes_default_goal:
                fitted = replace(fitted, goals=fitted.goals or (maze.default_goal,), takes_default_goal=False)
        if fitted != own:
            talk = self.talk.with_current(fitted)
            if talk.drops_work_of(self.talk):
                self.backup()
            self._set_talk(talk)
            self.autosave()
