"""Who has the keys. It is always exactly one of these."""

from dataclasses import dataclass
from typing import Literal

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
class Curtain:
    """It hides and holds the show. The next key or click only lifts it."""

    beneath: "Focus"
    kind: Literal["blank", "keys"]


Focus = Cursor | Walking | Picking | Form | Curtain


def on_board(focus: Focus) -> Cursor | Walking | Picking:
    """What has the board, whatever lies over it."""
    return on_board(focus.beneath) if isinstance(focus, Form | Curtain) else focus
