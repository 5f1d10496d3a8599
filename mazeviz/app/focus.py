"""Who has the keys. It is always exactly one of these."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from mazeviz.app.line import Line
from mazeviz.view.scene import Picker


@dataclass(frozen=True)
class Cursor:
    """The board's own: the arrows move the cursor."""


@dataclass(frozen=True)
class Walking:
    """The arrows move the walker."""


@dataclass(frozen=True)
class Picking:
    picker: Picker
    was_playing: bool


@dataclass(frozen=True)
class Form:
    """The settings. `typed` is None until a key goes into the row."""

    beneath: Cursor | Walking
    row: int = 0
    typed: str | None = None
    error: str = ""


@dataclass(frozen=True)
class Outline:
    beneath: Cursor | Walking
    row: int = 0


@dataclass(frozen=True)
class Wording:
    """A caption or a card's title, of a stop in the chapter on screen; or with no stop, that chapter's title."""

    beneath: Cursor | Walking | Outline
    line: Line
    stop: int | None
    field: Literal["caption", "title"]
    begun: bool = False  # whether undo has an entry for it yet


class Command(NamedTuple):
    label: str
    aside: str
    run: Callable[[], object]


@dataclass(frozen=True)
class Finding:
    """The list of every command and file."""

    beneath: Cursor | Walking
    line: Line
    commands: tuple[Command, ...]
    row: int = 0


@dataclass(frozen=True)
class Going:
    """A position on the plane is being typed."""

    beneath: Cursor | Walking
    line: Line


@dataclass(frozen=True)
class Curtain:
    """It hides and holds the show. The next key or click only lifts it."""

    beneath: "Focus"
    kind: Literal["blank", "keys"]
    page: int = 0


Typing = Wording | Finding | Going
Focus = Cursor | Walking | Picking | Form | Outline | Typing | Curtain


def on_board(focus: Focus) -> Cursor | Walking | Picking:
    """What has the board, whatever lies over it."""
    return focus if isinstance(focus, Cursor | Walking | Picking) else on_board(focus.beneath)


def with_board(focus: Focus, owner: Cursor | Walking) -> Focus:
    """The same, with something else on the board."""
    if isinstance(focus, Cursor | Walking | Picking):
        return owner
    changes: dict[str, Any] = {"beneath": with_board(focus.beneath, owner)}
    return replace(focus, **changes)
