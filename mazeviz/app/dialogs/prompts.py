"""Dialogs that ask one question."""

from collections.abc import Callable, Sequence

from pygame import Rect

from mazeviz.view.graphics.canvas import Canvas
from mazeviz.view.layout import Layout
from mazeviz.view.widgets.basic import Button, Label, Row, Widget
from mazeviz.view.widgets.dialog import Dialog, Hint, ok_and_cancel
from mazeviz.view.widgets.fields import TextField
from mazeviz.view.widgets.text_buffer import TextBuffer


class PromptDialog(Dialog):
    """It asks for a short text, and stays open if `then` refuses that. The `offered` text is selected."""

    width = 420

    def __init__(
        self, title: str, question: str, verb: str, then: Callable[[str], object], offered: str = "", example: str = ""
    ) -> None:
        super().__init__(focus="Answer")
        self.title, self.question, self.verb, self.then = title, question, verb, then
        self.field = TextField("Answer", TextBuffer(limit=60), example)
        self.field.text.reset(offered, selected=True)

    def content(self) -> Sequence[Widget]:
        return [Label(self.question), self.field, ok_and_cancel(self, self.verb)]

    def accept(self) -> None:
        self.then(self.field.text.text)
        self.close()


class ConfirmDialog(Dialog):
    """Cancel has the focus, so a second Enter in haste loses nothing."""

    width = 420
    hints = Hint("← →", "choose"), Hint("Enter", "OK"), Hint("Esc", "cancel")

    def __init__(self, question: str, verb: str, then: Callable[[], object]) -> None:
        super().__init__(focus="Cancel")
        self.question, self.verb, self.then = question, verb, then

    def content(self) -> Sequence[Widget]:
        return [Label(self.question, 16, "text"), ok_and_cancel(self, self.verb)]

    def position(self, canvas: Canvas, layout: Layout, box: Rect) -> None:
        box.center = layout.board.center

    def accept(self) -> None:
        self.close()
        self.then()


class UnsavedWorkDialog(Dialog):
    """The one question on quitting."""

    title = "Some of your work is in no file"
    hints = ConfirmDialog.hints

    def __init__(self, reason: str, save_as: Callable[[], object], leave: Callable[[], object]) -> None:
        super().__init__(focus="Save as…")
        self.reason, self.save_as, self.leave = reason, save_as, leave

    def content(self) -> Sequence[Widget]:
        advice = "Save as keeps what is on screen. For earlier work, cancel, and Ctrl+Z brings it back."
        buttons = Button("Save as…", self.save_as, "primary"), Button("Quit anyway", self.leave)
        return [
            Label(f"Autosaves have failed: {self.reason}.", 15, "text"),
            Label(advice),
            Row((*buttons, Button("Cancel", self.close)), "right"),
        ]
