"""A show as a file gives it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mazeviz.engine.arrays import Position
from mazeviz.playback.moment import BEGINNING, Moment
from mazeviz.playback.show import Show


@dataclass(frozen=True)
class Document:
    """`notes` tell the user how the file was read."""

    show: Show
    moment: Moment = BEGINNING
    theme: str | None = None
    notes: tuple[str, ...] = ()


def with_ends(
    document: Document, start: Position | None = None, goals: Sequence[Position] = (), *, solving: bool = False
) -> Document:
    """Put in the start and goals that were asked for.

    A maze that does not grow goes straight to the search, so it takes defaults for the rest, with a note.
    """
    show, notes = document.show, document.notes
    if not show.base:
        return document
    show = replace(show, start=start or show.start, goals=tuple(goals) or show.goals)
    maze = show.maze()
    if solving or not show.settings:
        for name, given, default in (("start", show.start, maze.start), ("goal", show.goals, maze.default_goal)):
            if not given and default and not show.settings:
                notes += (f"no {name} is marked, so it is at {default[0]},{default[1]}",)
        show = replace(show, start=maze.start, goals=show.goals or (maze.default_goal,))
    return replace(document, show=show, notes=notes)
