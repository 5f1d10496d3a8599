"""What a command is, and the requirements that many of them share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from mazeviz.app.app import App
from mazeviz.app.autoplay import Autoplay
from mazeviz.app.keyboard import key_label
from mazeviz.app.modes.maze import MazeMode
from mazeviz.app.modes.mode import Mode
from mazeviz.engine.errors import BadInput
from mazeviz.model.moment import Phase

Action = Callable[[App], object]


class Requirement(NamedTuple):
    holds: Callable[[App], object]
    reason: str  # for the user, if it does not


@dataclass(frozen=True)
class Command:
    """`keys` are chords, parted by spaces; the first is the one shown. `words` are others to find it by."""

    id: str
    label: str
    action: Action
    keys: str = ""
    needs: tuple[Requirement, ...] = ()
    checked: Callable[[App], object] | None = None
    words: str = ""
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
        unmet = (need.reason for need in self.needs if not need.holds(app))
        return app.controller.refusal(self.id) or next(unmet, "")

    def is_checked(self, app: App) -> bool:
        return bool(self.checked and self.checked(app))

    def run(self, app: App) -> None:
        if reason := self.refusal(app):
            raise BadInput(reason)
        self.action(app)


FINITE = Requirement(
    lambda app: not app.chapter.plane, "That is for a maze with an edge. The Maze tab goes back to one."
)
FINISHED_MAZE = Requirement(
    lambda app: app.chapter.plane or (app.mode.board.maze and app.player.moment.phase > Phase.GROW),
    "The maze is still growing. End skips ahead.",
)
SAME_WALLS = Requirement(
    lambda app: isinstance(app.mode, MazeMode) and app.mode.can_edit_walls,
    "These boards are different mazes, so only the start and goal can move.",
)
ONE_BOARD = Requirement(lambda app: not app.chapter.compare, "That needs one board. The Maze tab goes back to it.")
AT_DESK = Requirement(lambda app: not app.look.present, "That cannot be done while presenting. Shift+Esc stops.")
NO_LOOP = Requirement(lambda app: not isinstance(app.controller, Autoplay), "The loop is playing. L stops it.")


def begin_edit(app: App) -> Mode:
    """The mode, once the controller has agreed to a change of its maze."""
    app.controller.before_edit()
    return app.mode


def begin_maze_edit(app: App) -> MazeMode:
    mode = begin_edit(app)
    assert isinstance(mode, MazeMode)  # the command needs FINITE
    return mode
