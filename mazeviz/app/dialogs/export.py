"""The Export dialog: a choice, its options and a preview, and then the file's name."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from mazeviz.app.app import App, as_sentence
from mazeviz.app.dialogs.file_dialogs import SaveDialog
from mazeviz.app.exports import CHOICES, EXPORTS, Export, ExportOptions, ExportSource, Preview, start_export
from mazeviz.app.requirements import FINITE, HAS_SEARCH, refusal
from mazeviz.engine.errors import BadInput
from mazeviz.files.atomic import unused_path
from mazeviz.model.jobs import Job
from mazeviz.model.moment import Phase
from mazeviz.view.graphics.theme import THEMES
from mazeviz.view.phases import PHASES
from mazeviz.view.widgets.basic import ROW, Button, Row, Stack, Widget
from mazeviz.view.widgets.chooser import CentredLabel, LargeChoice, LargeChoices, PictureBox, Sidebar
from mazeviz.view.widgets.dialog import Dialog, Hint, ok_and_cancel

CHOICES_WIDTH, PREVIEW_HEIGHT = 236, 392  # in design pixels
LETTERS_IN_A_ROW = 70
NO_SEARCH = "The endless maze has a route only once you have searched it."


class ExportDialog(Dialog):
    title = "Export"
    width = 900
    padding = 20
    centred = True
    freezes_show = True
    hints = Hint("↑ ↓", "choose"), Hint("← →", "options"), Hint("Space", "switch"), Hint("Enter", "export")

    def __init__(self, app: App, folder: Path, name: str) -> None:
        super().__init__(focus="choices")
        self.app, self.folder, self.name, self.source = app, folder, name, ExportSource(app)
        self.refusals = {key: refusal(app, export.needs) for key, export in EXPORTS.items()}
        self.route_refusal = "" if HAS_SEARCH.holds(app) else NO_SEARCH
        self.phases = [phase for phase in app.timeline.tracks if phase != Phase.GOAL and FINITE.holds(app)]
        self.is_zoomed = FINITE.holds(app) and not app.mode.camera.fitted
        self.options_of = {key: export.first_options(self.source) for key, export in EXPORTS.items()}
        self.choice, self.format = 0, CHOICES[0].formats[0]
        self.preview: Preview | None = None
        self.previewed: tuple[str, ExportOptions] | None = None  # what the preview is of, or its job is
        self.job: Job[Preview] | None = None
        self.failure = ""  # why there is no preview

    @property
    def export(self) -> Export:
        return EXPORTS[self.format]

    @property
    def options(self) -> ExportOptions:
        return self.options_of[self.format]

    # The preview.

    @property
    def busy(self) -> bool:
        return bool(self.job) or self.previewed != (self.format, self.options)

    def refresh(self) -> None:
        """A new job waits for a cancelled one of the same format, since a large picture takes much memory."""
        if self.job and self.previewed != (self.format, self.options):
            self.job.cancel()
            self.previewed = None
        if self.job and not self.job.busy:
            ended, self.job = self.job, None
            try:
                self.preview, self.failure = ended.result() or self.preview, ""
            except BadInput as error:
                self.preview, self.failure = None, as_sentence(error)
        if self.busy and not self.job:
            self.previewed = self.format, self.options
            self.job = self.app.jobs.start(self.export.preview(self.source, self.options))

    def on_close(self) -> None:
        if self.job:
            self.job.cancel()

    # The widgets.

    def content(self) -> Sequence[Widget]:
        picture = self.preview.picture if self.preview else None
        rows = self._option_rows()
        height = PREVIEW_HEIGHT - (len(rows) - 1) * (ROW + Stack.gap)  # so that the dialog keeps its size
        box = PictureBox(picture, height, "Drawing the preview…" if self.busy else self.failure)
        body = Sidebar(self._choices(), Stack((box, *rows)), CHOICES_WIDTH)
        buttons = replace(ok_and_cancel(self, "Export…"), align="left")
        return [body, Row((CentredLabel(self._note()), buttons), "rest", 16)]

    def _option_rows(self) -> list[Row]:
        """Related buttons stay together, and a row takes as many groups as it has room for."""
        rows: list[list[Row]] = [[]]
        letters = 0
        groups = self._formats(), self._views(), self._sizes(), self._phases(), self._themes(), self._notes()
        for group in filter(None, groups):
            needed = sum(len(button.label) + 4 for button in group)  # with its padding
            if letters + needed > LETTERS_IN_A_ROW:
                rows.append([])
                letters = 0
            letters += needed
            rows[-1].append(Row(tuple(group), gap=4))
        return [Row(tuple(groups), gap=24) for groups in rows]

    def _note(self) -> str:
        """What the file holds, and then why any option is disabled."""
        reasons = [self.refusals[key] for key in CHOICES[self.choice].formats]
        reasons.append(self.route_refusal if "with_route" in self.export.offers else "")
        return " ".join(filter(None, [self.preview.note if self.preview and not self.busy else "", *reasons]))

    def _choices(self) -> LargeChoices:
        choices = []
        for choice in CHOICES:
            reasons = [self.refusals[key] for key in choice.formats]
            choices.append(LargeChoice(choice.title, choice.about, reasons[0] if all(reasons) else ""))
        return LargeChoices(choices, self.choice, self.choose, PREVIEW_HEIGHT)

    def _formats(self) -> list[Button]:
        keys = CHOICES[self.choice].formats
        return [self._format_button(key) for key in keys] if len(keys) > 1 else []

    def _format_button(self, key: str) -> Button:
        why, choose = self.refusals[key], partial(self.choose_format, key)
        return Button(EXPORTS[key].label, choose, selected=key == self.format, enabled=not why, tooltip=why)

    def _views(self) -> list[Button]:
        options, offers, why = self.options, self.export.offers, self.route_refusal
        buttons = []
        if self.export.first_options(self.source).with_route is None and not why:
            is_on = options.with_route is None
            buttons.append(self._switch("This moment", is_on, with_route=False if is_on else None))
        if "with_route" in offers:
            route = self._switch("With the route", bool(options.with_route), with_route=not options.with_route)
            buttons.append(replace(route, enabled=not why, tooltip=why))
        if "whole_maze" in offers and self.is_zoomed:
            buttons.append(self._switch("Whole maze", options.whole_maze, whole_maze=not options.whole_maze))
        return buttons

    def _sizes(self) -> list[Button]:
        return [self._switch(label, size == self.options.size, size=size) for label, size in self.export.sizes.items()]

    def _themes(self) -> list[Button]:
        names = THEMES if "theme" in self.export.offers else ()
        return [self._switch(f"{name.title()} theme", name == self.options.theme, theme=name) for name in names]

    def _notes(self) -> list[Button]:
        is_on = self.options.with_notes
        switch = self._switch("With the notes", is_on, with_notes=not is_on)
        return [switch] if "with_notes" in self.export.offers else []

    def _phases(self) -> list[Button]:
        return [
            Button(PHASES[phase].name, partial(self.toggle_phase, phase), selected=phase in self.options.phases)
            for phase in (self.phases if "phases" in self.export.offers else ())
        ]

    def _switch(self, label: str, is_on: bool, **changes: Any) -> Button:
        return Button(label, partial(self.change, **changes), selected=is_on)

    # Input.

    def key(self, chord: str) -> bool:
        if chord in ("Up", "Down"):
            self.focus.name = "choices"
        elif chord == "Enter" and self.focus.name != "Cancel":
            self.accept()
            return True
        return super().key(chord)

    def choose(self, index: int) -> None:
        if index != self.choice:
            self.choice = index
            self.choose_format(next(key for key in CHOICES[index].formats if not self.refusals[key]))

    def choose_format(self, key: str) -> None:
        if self.job and key != self.format:  # the handout of a huge maze may take seconds to stop
            self.job.cancel()
            self.job = self.previewed = None
        self.format = key

    def change(self, **changes: Any) -> None:
        self.options_of[self.format] = replace(self.options, **changes)

    def toggle_phase(self, phase: Phase) -> None:
        """The search begins with the finished maze, so those two go together."""
        phases = self.options.phases ^ ({phase, Phase.GOAL} if phase == Phase.SEARCH else {phase})
        if phases.isdisjoint(self.phases):
            raise BadInput("A recording needs at least one phase.")
        self.change(phases=phases)

    def accept(self) -> None:
        """The name is asked for over this dialog, so that Esc comes back to it."""
        suffix = self.export.suffix
        offered = unused_path(self.folder, self.name, suffix).stem
        self.app.dialogs.push(SaveDialog("Export as", self.folder, offered, suffix, self.write, verb="Export"))

    def write(self, path: Path, *, force: bool) -> None:
        self.close()
        start_export(self.app, path, self.export.write(self.source, self.options, path, force=force))
