"""A talk as a file gives it, or is to hold it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.generate import build
from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import Settings
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import BEGINNING, Moment
from mazeviz.model.snapshot import Walk
from mazeviz.model.talk import Talk
from mazeviz.model.work import SourceFile


@dataclass(frozen=True)
class Document:
    talk: Talk
    grown: Mapping[Settings, Maze] = field(default_factory=dict)  # as far as they are known
    moment: Moment = BEGINNING
    theme: str | None = None
    walk: Walk = ""
    notes: tuple[str, ...] = ()  # for the user, on how the file was read
    home: SourceFile | None = None  # the file, if it is a saved show and was read whole
    kept: Path | None = None  # the file, if it is kept work

    @classmethod
    def of(cls, chapter: Chapter, grown: Maze | None = None) -> Self:
        return cls(Talk((chapter,)), {chapter.settings: grown} if chapter.settings and grown else {})

    @property
    def chapter(self) -> Chapter:
        return self.talk.chapter

    def with_current(self, chapter: Chapter) -> Self:
        return replace(self, talk=self.talk.with_current(chapter))

    def from_the_top(self) -> Self:
        return replace(
            self, talk=replace(self.talk, index=0), moment=BEGINNING, walk="" if self.talk.index else self.walk
        )

    def base_of(self, chapter: Chapter) -> Maze | None:
        """A chapter's finished maze before any edit, if it is known."""
        if isinstance(chapter.origin, Maze):
            return chapter.origin
        return self.grown.get(chapter.settings) if chapter.settings else None

    def maze(self) -> Maze:
        if not (base := self.base_of(self.chapter)):
            raise BadInput("the endless maze has no edge, so it has no whole to solve or export")
        return self.chapter.maze(self.chapter.walls(base), base.outside)

    def finished(self) -> Self:
        """With every maze grown, and only the markers that fit."""
        settings = {chapter.settings for chapter in self.talk.chapters if chapter.settings}
        whole = replace(self, grown={each: self.grown.get(each) or build(each) for each in settings})
        chapters = (
            chapter.fitted(chapter.walls(base)) if (base := whole.base_of(chapter)) else chapter
            for chapter in self.talk.chapters
        )
        return replace(whole, talk=replace(self.talk, chapters=tuple(chapters)))


def with_ends(
    document: Document, start: Position | None = None, goals: Sequence[Position] = (), *, solving: bool = False
) -> Document:
    """Put in the start and goals that were asked for.

    A maze that does not grow goes straight to the search, so it takes defaults for the rest, with a note.
    """
    chapter, notes = document.chapter, document.notes
    if not document.base_of(chapter):
        return document
    chapter = replace(chapter, start=start or chapter.start, goals=tuple(goals) or chapter.goals)
    maze = document.with_current(chapter).maze()
    if solving or not chapter.settings:
        for name, given, default in (("start", chapter.start, maze.start), ("goal", chapter.goals, maze.default_goal)):
            if not given and default and not chapter.settings:
                notes += (f"no {name} is marked, so it is at {default[0]},{default[1]}",)
        chapter = replace(chapter, start=maze.start, goals=chapter.goals or (maze.default_goal,))
    return replace(document.with_current(chapter), notes=notes)
