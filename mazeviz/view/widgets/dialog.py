"""Dialogs, and the stack that they lie on. The top one gets the keys."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pygame import Rect

from mazeviz.view.graphics.canvas import Canvas, Target
from mazeviz.view.graphics.colour import blend
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.layout import Layout
from mazeviz.view.widgets.basic import Button, Focus, Label, Row, Stack, Widget
from mazeviz.view.widgets.list_box import ListBox
from mazeviz.view.widgets.text_buffer import TextBuffer


class Hint(NamedTuple):
    keys: str
    label: str


class Dialog:
    """A stack of widgets in a box. A subclass gives the `content`, and says what Enter does in `accept`."""

    title = ""
    width = 520.0  # in design pixels, like the padding
    padding = 16.0
    docked = False  # if so, it takes the panel's place, and the board and the other commands still work
    centred = False  # or else it is near the top
    dims = True  # whether it dims all that is behind it; one that is docked never does
    tab = ""  # the header's tab whose page it is, if any; the header is then not dimmed
    freezes_show = False  # if so, time stands still while it is open
    closes_on_click_outside = True
    wants_digits = False  # if so, the top row needs no Shift on a French keyboard
    shortcuts: tuple[str, ...] = ()  # the ids of commands whose keys still work under it
    hints: tuple[Hint, ...] = (Hint("Tab", "next"), Hint("Enter", "OK"), Hint("Esc", "close"))

    def __init__(self, focus: str = "") -> None:
        self.focus = Focus(focus)
        self.error = ""  # why the last input was refused
        self.stack: DialogStack | None = None

    def content(self) -> Sequence[Widget]:
        raise NotImplementedError

    def accept(self) -> None:
        self.close()

    def close(self) -> None:
        if self.stack is not None:
            self.stack.close(self)

    def refresh(self) -> None:
        """Called after each input and each frame, for a dialog that lists things which may have changed."""

    @property
    def busy(self) -> bool:
        """Whether it waits for a job, and so needs frames without any input."""
        return False

    def on_close(self) -> None:
        """Called once, however the dialog is closed."""

    def scroll(self, rows: int) -> None:
        for widget in self._body().leaves():
            if isinstance(widget, ListBox):
                widget.scroll(rows)

    @property
    def focused(self) -> Widget | None:
        return next((widget for widget in self._focusable() if widget.name == self.focus.name), None)

    @property
    def buffer(self) -> TextBuffer | None:
        """Where typed text goes."""
        return self.focused.buffer if self.focused else None

    def key(self, chord: str) -> bool:
        """Gives whether the key was used."""
        focused = self.focused
        if focused and focused.key(chord):
            return True
        match chord:
            case "Tab" | "Down" | "Right":
                self.move_focus(1)
            case "Shift+Tab" | "Up" | "Left":
                self.move_focus(-1)
            case "Enter":
                self.accept()
            case "Escape":
                self.close()
            case _:
                return False
        return True

    def commit_typing(self) -> None:
        """The focus is about to move, so take whatever has been typed. Raises BadInput if that is refused."""
        if focused := self.focused:
            focused.blur()

    def move_focus(self, way: int) -> None:
        self.commit_typing()
        if names := [widget.name for widget in self._focusable()]:
            here = names.index(self.focus.name) if self.focus.name in names else -1 if way > 0 else 0
            self.focus.name = names[(here + way) % len(names)]

    def _focusable(self) -> list[Widget]:
        return [widget for widget in self._body().leaves() if widget.name]

    def _body(self) -> Stack:
        heading = [Label(self.title, 17, "text", BOLD)] if self.title else []
        error = [Label(self.error, role="error")] if self.error else []
        return Stack((*heading, *self.content(), *error))

    def room(self, layout: Layout) -> Rect:
        """The part of the window that the dialog must fit in."""
        return layout.panel if self.docked and layout.panel else layout.dialogs

    def position(self, canvas: Canvas, layout: Layout, box: Rect) -> None:
        """Move the dialog's box to where it should be. It is then clamped to its room."""
        box.center = layout.dialogs.center
        if not self.centred:
            box.top = layout.board.y + canvas.px(8)

    def measure(self, canvas: Canvas) -> int:
        """The width that it would like, in pixels."""
        return canvas.px(self.width)

    def arrange(self, canvas: Canvas, layout: Layout) -> tuple[Canvas, Rect]:
        """Gives the box, and a canvas on which everything is shrunk just enough to fit in it."""
        room, body, full_unit = self.room(layout), self._body(), canvas.unit
        fills_room = room is layout.panel
        for percent in range(100, 35, -4):
            canvas = replace(canvas, unit=full_unit * percent / 100)
            width, padding = room.w if fills_room else self.measure(canvas), 2 * canvas.px(self.padding)
            height = body.height(canvas, max(min(width, room.w) - padding, 1)) + padding
            if width <= room.w and height <= room.h:
                break
        if fills_room:
            return canvas, room
        box = Rect(0, 0, min(width, room.w), height)
        self.position(canvas, layout, box)
        return canvas, box.clamp(room)

    def backdrop(self, layout: Layout) -> Rect | None:
        """Where a click does nothing but close the dialog."""
        if self.docked:
            return None
        below_menu_bar = layout.window.clip(layout.window.move(0, layout.header.h))
        return below_menu_bar if self.closes_on_click_outside else layout.window

    def draw(self, canvas: Canvas, layout: Layout) -> None:
        if backdrop := self.backdrop(layout):
            close = (lambda _: self.close()) if self.closes_on_click_outside else None
            canvas.add_target(backdrop, Target("backdrop", press=close))
        canvas, box = self.arrange(canvas, layout)
        draw_plaque(canvas, box, outlined=box is not layout.panel)
        canvas.add_target(box, Target("dialog"))
        padding = 2 * canvas.px(self.padding)
        if box.w > 2 * padding:
            self._body().draw(canvas, box.inflate(-padding, -padding), self.focus)


def ok_and_cancel(dialog: Dialog, label: str, *others: Button) -> Row:
    return Row((*others, Button(label, dialog.accept, "primary"), Button("Cancel", dialog.close)), "right")


def draw_plaque(canvas: Canvas, rect: Rect, *, outlined: bool = True, radius: float = 10) -> None:
    canvas.box(rect, canvas.theme.panel, radius)
    if outlined:
        canvas.box(rect, blend(canvas.theme.chip, canvas.theme.quiet, 0.35), radius, 1)


class DialogStack(list[Dialog]):
    @property
    def top(self) -> Dialog | None:
        return self[-1] if self else None

    def push(self, dialog: Dialog) -> None:
        """Open a dialog over whatever is open."""
        dialog.stack = self
        self.append(dialog)

    def open(self, dialog: Dialog) -> None:
        """Open a dialog in place of whatever is open."""
        self.close_all()
        self.push(dialog)

    def close(self, dialog: Dialog) -> None:
        """Close a dialog and all that lie over it."""
        while dialog in self:
            self.pop().on_close()

    def close_above(self, dialog: Dialog) -> None:
        while dialog in self and self[-1] is not dialog:
            self.pop().on_close()

    def close_all(self) -> None:
        if self:
            self.close(self[0])
