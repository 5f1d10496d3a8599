"""The live document, with its undo stack, timeline and player. Every change to the document goes through here."""

from collections.abc import Iterable
from dataclasses import replace
from math import inf
from time import monotonic
from typing import Any, Protocol

import numpy as np

from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.model.board import Board
from mazeviz.model.chapter import Chapter
from mazeviz.model.document import Document, PackedWalls, Snapshot, UndoStack
from mazeviz.model.edits import checked
from mazeviz.model.jobs import Computation, Jobs
from mazeviz.model.moment import END, Phase
from mazeviz.model.player import Player
from mazeviz.model.talk import Talk
from mazeviz.model.timeline import Timeline
from mazeviz.model.walk import Walk

QUICK_SQUARES = 500**2  # up to this size, a change is worked out before the next frame
QUICK_SECONDS = 0.1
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
        self.undo_stack = UndoStack()
        self.extra_work: list[Computation] = []  # to be run beside the timeline's own
        self.notices: list[str] = []  # for the user, on what the engine's results did to the document
        self.upcoming: Chapter | None = None  # to work out ahead, as the next chapter is
        self._ahead: list[Timeline] = []  # of those two, so that they are ready when they are asked for
        self._fitted_to: Maze | None = None
        self._checked: Maze | None = None  # the last grown maze that was compared with its saved walls
        self._backed_up: Talk | None = None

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

    def open(self, document: Document, reuse: Timeline | None = None) -> None:
        """Replace the document. Undo brings the old one back."""
        self.undo_stack.push(self.snapshot())
        self.autosave()
        self.document, self.overrides = document, {}
        self._ahead = [reuse] if reuse else []
        self._show(document.original)
        self.autosave()

    def replace_maze(self, chapter: Chapter, *, is_work: bool = True) -> None:
        """A talk keeps its stops and gets another maze in the present chapter. A lone maze gives way to a new one."""
        if not self.talk.has_stops_or_chapters:
            self.open(Document(Talk((chapter,)), is_work=is_work))
            return
        own = self.talk.chapter
        self.change_talk(self.talk.with_current(replace(chapter, title=own.title, stops=own.stops)), skip_backup=False)

    def change(self, chapter: Chapter, *, undoable: bool = True, skip_backup: bool = False) -> bool:
        """Change the chapter on screen, and say whether it differs.

        With `skip_backup`, the user means to lose whatever the new one lacks. Only a walk is then backed up.
        """
        if chapter == self.chapter:
            return False
        overrides = {name: value for name, value in self.overrides.items() if getattr(chapter, name) == value}
        own = checked(replace(chapter, **{name: getattr(self.talk.chapter, name) for name in overrides}))
        drops_walk = bool(self.chapter.walk and not chapter.walk)
        if drops_walk:
            self.notices.append("That ends your walk. Ctrl+Z brings it back.")
        self._commit(
            self.talk.with_current(own), overrides, undoable=undoable, skip_backup=skip_backup and not drops_walk
        )
        return True

    def change_talk(self, talk: Talk, *, undoable: bool = True, skip_backup: bool = True) -> None:
        """Change the chapters, or their order."""
        self._pack_maze()
        stays = talk.chapter.origin == self.chapter.origin and talk.index == self.talk.index
        self._commit(talk, self.overrides if stays else {}, undoable=undoable, skip_backup=skip_backup)

    def turn_to(self, index: int, **overrides: Any) -> None:
        """Put another chapter on screen, with these fields in place of its own."""
        self._pack_maze()
        self._commit(replace(self.talk, index=index), overrides, undoable=False, skip_backup=True)

    def override(self, **fields: Any) -> None:
        """Show the present chapter with these fields in place of its own, and of any earlier overrides."""
        self.overrides = fields
        if self._overridden(self.talk.chapter) != self.chapter:
            self._show(self.talk)

    def record_walk(self, walk: Walk | None) -> None:
        """A walk is saved with its chapter, but is no step of undo."""
        self.chapter = replace(self.chapter, walk=walk)
        self.talk = self.talk.with_current(replace(self.talk.chapter, walk=walk))
        self.autosave()

    def drop_walk(self) -> None:
        """The walk no longer fits its maze."""
        self._backup()
        self.record_walk(None)

    def undo(self) -> None:
        self._restore(self.undo_stack.undo(self.snapshot()))

    def redo(self) -> None:
        self._restore(self.undo_stack.redo(self.snapshot()))

    def return_to_maze(self, *, endless: bool) -> bool:
        """Bring back the endless or the finite maze that was last left for the other kind, if there is one."""
        seen = {self.document}
        for earlier in reversed(self.undo_stack.before):
            right_kind = bool(earlier.talk.chapter.plane) == endless
            same_chapter = earlier.document is self.document and earlier.talk.index == self.talk.index
            if self.talk.has_stops_or_chapters and same_chapter and right_kind:
                self.replace_maze(earlier.talk.chapter)
                return True
            if (
                not (self.talk.has_stops_or_chapters or earlier.talk.has_stops_or_chapters or earlier.document in seen)
                and right_kind
            ):
                self.undo_stack.push(self.snapshot())
                self._restore(earlier)
                return True
            seen.add(earlier.document)  # only the latest state of a document may come back
        return False

    def catch_up(self) -> None:
        """Take in what the engine has found since the last call, and set it to work on what is missing."""
        self.player.timeline = self.timeline.renewed()
        missing = self.timeline.catch_up()
        while (maze := self.board.maze) and maze is not self._fitted_to and not self.chapter.plane:
            self._fit_to(maze)
            missing = self.timeline.catch_up()
        if not missing:
            following = self.talk.following
            if following and not following.plane:  # its stops will want a search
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

    def _commit(self, talk: Talk, overrides: dict[str, Any], *, undoable: bool, skip_backup: bool) -> None:
        if not skip_backup and talk.drops_work_of(self.talk):
            self._backup()
        if undoable:
            self.undo_stack.push(self.snapshot())
            self._backed_up = None  # a run of undo has ended
        self.overrides = overrides
        self._show(talk)
        self.autosave()

    def _backup(self) -> None:
        """One backup serves a whole run of undo, since each earlier state holds less."""
        last, talk = self._backed_up, self.talk
        is_covered = last and last.has_mazes_of(talk) and last.walks == talk.walks and not last.drops_work_of(talk)
        if self.storage and not is_covered:
            self.storage.backup(self.snapshot())
            self._backed_up = self.talk

    def _restore(self, snapshot: Snapshot) -> None:
        talk, walk = snapshot.talk, self.chapter.walk
        if snapshot.document is not self.document:
            self.autosave()
            self.document, self.overrides = snapshot.document, {}
            self._show(talk)
            self.autosave()
        else:
            if walk and talk.index == self.talk.index and talk.chapter.origin == self.chapter.origin:
                talk = talk.with_current(replace(talk.chapter, walk=walk))
            self._commit(talk, {}, undoable=False, skip_backup=False)
        self.player.paused = snapshot.paused
        self.player.seek(snapshot.moment)

    def _overridden(self, chapter: Chapter) -> Chapter:
        """Overrides that no longer suit the chapter's maze are dropped."""
        try:
            return checked(replace(chapter, **self.overrides)) if self.overrides else chapter
        except BadInput:
            self.overrides = {}
            return chapter

    def _show(self, talk: Talk) -> None:
        """A playhead at the end stays at the end."""
        player = self.player
        if player.moment.phase >= Phase.SEARCH and self.timeline.at_end(player.moment):
            player.requested = END
        self._set_talk(talk)
        self.extra_work = []
        self.wait(self._patience())

    def _set_talk(self, talk: Talk) -> None:
        self.talk, self.chapter = talk, self._overridden(talk.chapter)
        self.player.timeline = Timeline(self.chapter, self.timeline, *self._ahead)

    def _pack_maze(self) -> None:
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
                self._backup()
            self._set_talk(talk)
            self.autosave()
