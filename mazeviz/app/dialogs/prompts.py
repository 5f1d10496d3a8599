"""Dialogs that ask one question."""

from collections.abc import Callable, Sequence

from mazeviz.view.widgets.basic import Button, Label, Row, Widget
from mazeviz.view.widgets.dialog import Dialog, Hint, ok_and_cancel
from mazeviz.view.widgets.fields import TextField
from mazeviz.view.widgets.text_buffer import TextBuffer


class PromptDialog(Dialog):
    """A form for a short text, which stays open if `then` refuses that. The `offered` text is selected."""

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
    centred = True
    hints = Hint("← →", "choose"), Hint("Enter", "take that choice"), Hint("Esc", "cancel")

    def __init__(self, question: str, verb: str, then: Callable[[], object]) -> None:
        super().__init__(focus="Cancel")
        self.question, self.verb, self.then = question, verb, then

    def content(self) -> Sequence[Widget]:
        buttons = Button(self.verb, self.accept), Button("Cancel", self.close, "primary")
        return [Label(self.question, 16, "text"), Row(buttons, "right")]

    def accept(self) -> None:
        self.close()
        self.then()


class UnsavedWorkDialog(Dialog):
    """The one question on quitting."""

    title = "Some of your work is not saved"
    hints = ConfirmDialog.hints

    def __init__(
        self, reason: str, names: Sequence[str], save_as: Callable[[], object] | None, leave: Callable[[], object]
    ) -> None:
        """There is no `save_as` if none of that work is a document as it now stands."""
        super().__init__(focus="Save as…" if save_as else "Cancel")
        self.reason, self.names, self.save_as, self.leave = reason, names, save_as, leave

    def content(self) -> Sequence[Widget]:
        buttons = [Button("Quit anyway", self.leave), Button("Cancel", self.close)]
        advice = "To keep it all, cancel, fix that, and quit again."
        if self.save_as:
            buttons.insert(0, Button("Save as…", self.save_as, "primary"))
            advice += " Save as keeps one maze or talk at a time."
        lost = Label(f"If you quit now, you lose: {'; '.join(self.names)}.", 15, "text")
        return [lost, Label(f"Autosaves have failed: {self.reason}. {advice}"), Row(tuple(buttons), "right")]
