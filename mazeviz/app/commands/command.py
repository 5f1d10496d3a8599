"""What a command is."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mazeviz.app.app import App
from mazeviz.app.keyboard import key_label
from mazeviz.app.requirements import Requirement, refusal
from mazeviz.engine.errors import BadInput

Action = Callable[[App], object]


class Command(NamedTuple):
    """`keys` are chords, parted by spaces; the first is the one shown. `words` are others to find it by."""

    id: str
    label: str
    action: Action | None  # None leaves it to a controller
    keys: str = ""
    needs: tuple[Requirement, ...] = ()
    checked: Callable[[App], object] | None = None
    words: str = ""
    uses_board: bool = True  # whether it plays, changes or gives away what is there
    repeats: bool = False  # while its key is held
    in_dialogs: bool = False  # whether its key works under a dialog too
    listed: bool = True  # in the palette and on the pages of keys

    @property
    def chords(self) -> list[str]:
        return self.keys.split()

    @property
    def shown_key(self) -> str:
        return key_label(self.chords[0]) if self.keys else ""

    def refusal(self, app: App) -> str:
        """Why it is disabled, or nothing if it is enabled."""
        if self.id in app.controller.commands():
            return ""
        return (self.uses_board and app.controller.board_lock) or refusal(app, self.needs)

    def is_checked(self, app: App) -> bool:
        return bool(self.checked and self.checked(app))

    def run(self, app: App) -> None:
        if reason := self.refusal(app):
            raise BadInput(reason)
        if own := app.controller.commands().get(self.id):
            own()
        elif self.action:
            self.action(app)


WindowCommand = partial(Command, uses_board=False)  # one that only changes the view, or leaves the board for another
