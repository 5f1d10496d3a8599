"""The dialog that says where the user's solver is, and leads to it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import Rect

from mazeviz.app import solver_files
from mazeviz.app.app import App
from mazeviz.engine.errors import BadInput
from mazeviz.model.jobs import Job
from mazeviz.view.graphics.canvas import Canvas
from mazeviz.view.layout import Layout
from mazeviz.view.widgets.basic import Button, Label, Row, Widget
from mazeviz.view.widgets.clipboard import copy_to_clipboard
from mazeviz.view.widgets.dialog import Dialog, Hint

EDIT = "Open in an editor"


class SolverFileDialog(Dialog):
    width = 540
    dims = False  # the search plays behind it
    hints = Hint("← →", "choose"), Hint("Enter", "take that choice"), Hint("Esc", "close")

    def __init__(self, app: App, path: Path) -> None:
        super().__init__(focus=EDIT)
        self.app, self.path, self.title = app, path, f"Your search is in {path.name}"
        self.launching: Job[None] | None = None

    def content(self) -> Sequence[Widget]:
        buttons = (
            Button(EDIT, partial(self.launch, solver_files.open_in_editor), "primary"),
            Button("Show the folder", partial(self.launch, solver_files.open_folder)),
            Button("Copy the path", self.copy_path),
            Button("Close", self.close),
        )
        advice = Label(
            "Change it in any editor, beside this window. Each time that you save it, it runs again here.", 15
        )
        return [Label(str(self.path), 15, "text"), advice, Row(buttons)]

    def position(self, canvas: Canvas, layout: Layout, box: Rect) -> None:
        """Clear of the code."""
        box.midbottom = layout.board.centerx, layout.board.bottom - canvas.px(8)

    def launch(self, program: Callable[[Path], None]) -> None:
        self.launching = self.app.jobs.call(partial(program, self.path))
        self.launching.wait(0.1)  # for the failure that comes at once

    def backdrop(self, layout: Layout) -> Rect:
        """The panel's buttons still work."""
        return layout.board

    def refresh(self) -> None:
        if (job := self.launching) and not job.busy:
            self.launching = None
            try:
                job.result()
            except BadInput as error:
                self.error = str(error)

    def copy_path(self) -> None:
        copy_to_clipboard(str(self.path).encode(errors="replace").decode())
        self.close()
        self.app.say(f"Copied: {self.path}")
