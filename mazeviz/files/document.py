"""A talk as a file gives it, or is to hold it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.generation import build
from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import Settings
from mazeviz.playback.moment import BEGINNING, Moment
from mazeviz.playback.show import Show
from mazeviz.playback.snapshot import Walk
from mazeviz.playback.talk.talk import Talk
from mazeviz.playback.work import Home


@dataclass(frozen=True)
class Document:
    talk: Talk
    grown: Mapping[Settings, Maze] = field(default_factory=dict)  # as far as they are known
    moment: Moment = BEGINNING
    theme: str | None = None
    walk: Walk = ""
    notes: tuple[str, ...] = ()  # for the user, on how the file was read
    home: Home | None = None  # the file, if it is a saved show and was read whole
    kept: Path | None = None  # the file, if it is kept work

    @classmethod
    def of(cls, show: Show, grown: Maze | None = None) -> Self:
        return cls(Talk((show,)), {show.settings: grown} if show.settings and grown else {})

    @property
    def show(self) -> Show:
        return self.talk.show

    def with_show(self, show: Show) -> Self:
        return replace(self, talk=self.talk.with_show(show))

    def from_the_top(self) -> Self:
        return replace(
            self, talk=replace(self.talk, index=0), moment=BEGINNING, walk="" if self.talk.index else self.walk
        )

    def base_of(self, show: Show) -> Maze | None:
        """A chapter's finished maze before any edit, if it is known."""
        if isinstance(show.origin, Maze):
            return show.origin
        return self.grown.get(show.settings) if show.settings else None

    def maze(self) -> Maze:
        if not (base := self.base_of(self.show)):
            raise BadInput("the endless maze has no edge, so it has no whole to solve or export")
        return self.show.maze(self.show.walls(base))

    def finished(self) -> Self:
        """With every maze grown, and only the markers that fit."""
        settings = {show.settings for show in self.talk.chapters if show.settings}
        whole = replace(self, grown={each: self.grown.get(each) or build(each) for each in settings})
        chapters = (
            show.fitted(show.walls(base)) if (base := whole.base_of(show)) else show for show in self.talk.chapters
        )
        return replace(whole, talk=replace(self.talk, chapters=tuple(chapters)))


def with_ends(
    document: Document, start: Position | None = None, goals: Sequence[Position] = (), *, solving: bool = False
) -> Document:
    """Put in the start and goals that were asked for.

    A maze that does not grow goes straight to the search, so it takes defaults for the rest, with a note.
    """
    show, notes = document.show, document.notes
    if not document.base_of(show):
        return document
    show = replace(show, start=start or show.start, goals=tuple(goals) or show.goals)
    maze = document.with_show(show).maze()
    if solving or not show.settings:
        for name, given, default in (("start", show.start, maze.start), ("goal", show.goals, maze.default_goal)):
            if not given and default and not show.settings:
                notes += (f"no {name} is marked, so it is at {default[0]},{default[1]}",)
        show = replace(show, start=maze.start, goals=show.goals or (maze.default_goal,))
    return replace(document.with_show(show), notes=notes)
