"""What the arrows and the mouse do on the board. A mode has them, unless its walker does."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from mazeviz.engine.arrays import Position
from mazeviz.view.graphics.canvas import Point

Drag = Callable[[Point], object]  # is given each position of the mouse


class CommandHint(NamedTuple):
    """A command to offer at the foot of the window, as a hint or a button."""

    command: str
    label: str
    keys: str = ""  # if not the command's own first key


class BoardInput:
    def keys(self) -> Mapping[str, str]:
        """Chords that mean something else here than usual, with the ids of their commands."""
        return {}

    def hints(self) -> list[CommandHint]:
        raise NotImplementedError

    def buttons(self) -> list[CommandHint]:
        """In place of the transport, if there are any."""
        return []

    def title(self, *, unattended: bool) -> str:
        """The first words of the window's title."""
        raise NotImplementedError

    @property
    def subject(self) -> Position | None:
        """The square that a zoom by key keeps in view."""
        raise NotImplementedError

    def hover(self, square: Position | None) -> None:
        """The mouse has moved onto a square, or off the board."""

    def click(self, square: Position) -> bool:
        """Gives whether the click was used. If not, it acts as Enter does on that square."""
        return False

    def drag_from(self, pixel: Point) -> Drag | None:
        """What a drag that begins here does to the maze. None lets it pan."""
        return None

    def put_away(self) -> bool:
        """Esc leaves the walk or the tool. Gives whether there was one."""
        raise NotImplementedError
