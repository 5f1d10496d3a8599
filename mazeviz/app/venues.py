"""The two places where the window is used, and how its controls differ between them."""

from typing import NamedTuple

from mazeviz.app.modes.board_input import CommandHint


class Venue(NamedTuple):
    buttons: tuple[CommandHint, ...] = ()  # for a moment after the mouse has moved
    menu: tuple[str, ...] = ()  # the ids of commands for a right click anywhere
    clicker_keys: tuple[str, ...] = ()  # that work even while a dialog is open
    card_command: str = ""  # for a click on a card
    escape_clears_view: bool = True  # whether Esc hides overlays, and leaves full screen
    shows_tool: bool = True  # in the panel
    remembers_panel: bool = True  # for the next launch
    way_out: str = ""  # to say after the last stop


DESK = Venue()
STAGE = Venue(
    buttons=(
        CommandHint("talk.previous", "← Back"),
        CommandHint("talk.next", "Next →"),
        CommandHint("talk.stop", "End (Shift+Esc)"),
    ),
    menu=("talk.next", "talk.previous", "talk.blank", "talk.stop"),
    clicker_keys=("PageDown", "PageUp"),
    card_command="talk.next",
    escape_clears_view=False,  # a clicker sends Esc by accident
    shows_tool=False,
    remembers_panel=False,
    way_out=" Shift+Esc stops presenting.",
)
