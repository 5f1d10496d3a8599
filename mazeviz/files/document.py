"""A show as a file gives it, or is to hold it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mazeviz.engine.arrays import Position
from mazeviz.engine.generation import build
from mazeviz.engine.maze import Maze
from mazeviz.playback.moment import BEGINNING, Moment
from mazeviz.playback.show import Show
from mazeviz.playback.work import Home


@dataclass(frozen=True)
class Document:
    show: Show
    grown: Maze | None = None  # what the show's settings grow, if that is known
    moment: Moment = BEGINNING
    theme: str | None = None
    notes: tuple[str, ...] = ()  # for the user, on how the file was read
    home: Home | None = None  # the file, if it is a saved show and was read whole
    kept: Path | None = None  # the file, if it is kept work

    @property
    def base(self) -> Maze | None:
        """The finished maze before any edit."""
        return self.show.origin if isinstance(self.show.origin, Maze) else self.grown

    def maze(self) -> Maze:
        assert self.base
        return self.show.maze(self.show.walls(self.base))

    def finished(self) -> "Document":
        """With its maze grown, and only the markers that fit it."""
        origin = self.show.origin
        base = origin if isinstance(origin, Maze) else self.grown or build(origin)
        return replace(self, show=self.show.fitted(self.show.walls(base)), grown=base)


def with_ends(
    document: Document, start: Position | None = None, goals: Sequence[Position] = (), *, solving: bool = False
) -> Document:
    """Put in the start and goals that were asked for.

    A maze that does not grow goes straight to the search, so it takes defaults for the rest, with a note.
    """
    show, notes = document.show, document.notes
    if not document.base:
        return document
    show = replace(show, start=start or show.start, goals=tuple(goals) or show.goals)
    maze = replace(document, show=show).maze()
    if solving or not show.settings:
        for name, given, default in (("start", show.start, maze.start), ("goal", show.goals, maze.default_goal)):
            if not given and default and not show.settings:
                notes += (f"no {name} is marked, so it is at {default[0]},{default[1]}",)
        show = replace(show, start=maze.start, goals=show.goals or (maze.default_goal,))
    return replace(document, show=show, notes=notes)
