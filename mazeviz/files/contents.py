"""The contents of a file: a talk, and where it was left."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.generate import build
from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import Settings
from mazeviz.model.chapter import Chapter
from mazeviz.model.document import Document, PackedWalls, SourceFile
from mazeviz.model.moment import BEGINNING, Moment
from mazeviz.model.session import NOT_REGROWN
from mazeviz.model.talk import Talk


@dataclass(frozen=True)
class Contents:
    talk: Talk
    moment: Moment = BEGINNING
    theme: str | None = None
    grown: Maze | None = None  # the finished maze of the present chapter's settings, if it is known
    packed: dict[Settings | Maze, PackedWalls] = field(default_factory=dict)  # saved walls, by origin
    notes: tuple[str, ...] = ()  # for the user, on how the file was read
    file: SourceFile | None = None  # if it is a saved show that may be saved over
    is_work: bool = False  # whether no file gives it as it is: it was piped in, or corrected in the preview

    @classmethod
    def of(cls, chapter: Chapter, grown: Maze | None = None) -> Self:
        return cls(Talk((chapter,)), grown=grown)

    @property
    def chapter(self) -> Chapter:
        return self.talk.chapter

    def with_chapter(self, chapter: Chapter) -> Self:
        return replace(self, talk=self.talk.with_current(chapter))

    def from_the_top(self) -> Self:
        grown = None if self.talk.index else self.grown
        return replace(self, talk=replace(self.talk, index=0), moment=BEGINNING, grown=grown)

    def document(self) -> Document:
        document = Document(self.talk, self.file, is_work=self.is_work)
        document.packed.update(self.packed)
        return document

    @property
    def base(self) -> Maze | None:
        """The present chapter's finished maze before any edit, if it is known."""
        return self.chapter.origin if isinstance(self.chapter.origin, Maze) else self.grown

    def finished(self) -> Self:
        """With the present chapter's maze, and only the markers that fit it. No other chapter is grown."""
        if not (settings := self.chapter.settings):
            return self
        saved, outside = self.packed.get(settings), settings.outside
        grown = self.grown or (Maze(saved.unpacked(), outside=outside) if saved else build(settings))
        return replace(self.with_chapter(self.chapter.fitted(self.chapter.walls(grown))), grown=grown)

    def verified(self) -> Self:
        """Grow the present chapter, and let its saved maze win if the two differ."""
        settings = self.chapter.settings
        if not settings or settings not in self.packed:
            return self
        grown, saved = build(settings), self.packed[settings].unpacked()
        if np.array_equal(grown.walls, saved):
            return replace(self, grown=grown)
        return replace(self.with_chapter(self.chapter.without_growth(Maze(saved))), notes=(*self.notes, NOT_REGROWN))

    def maze(self) -> Maze:
        """The present chapter's, with its edits and markers. It must be `finished`."""
        if not (base := self.base):
            raise BadInput("the endless maze has no edge, so it has no whole to solve or export")
        return self.chapter.maze(self.chapter.walls(base), base.outside)

    def with_ends(
        self, start: Position | None = None, goals: Sequence[Position] = (), *, solving: bool = False
    ) -> Self:
        """Put in the start and goals that were asked for.

        A maze that does not grow goes straight to the search, so it takes defaults for the rest, with a note.
        """
        needs_maze = solving or start or goals
        contents = self.finished() if needs_maze else self
        chapter, notes = contents.chapter, contents.notes
        if not contents.base or (chapter.settings and not needs_maze):
            return contents
        chapter = replace(chapter, start=start or chapter.start, goals=tuple(goals) or chapter.goals)
        maze = contents.with_chapter(chapter).maze()
        if not chapter.settings:
            ends = ("start", chapter.start, maze.default_start), ("goal", chapter.goals, maze.default_goal)
            notes += tuple(f"no {name} is marked, so it is at {x},{y}" for name, given, (x, y) in ends if not given)
        if solving or not chapter.settings:
            chapter = replace(chapter, start=maze.start, goals=chapter.goals or (maze.default_goal,))
        return replace(contents.with_chapter(chapter), notes=notes)
