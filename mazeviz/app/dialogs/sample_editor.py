"""The form that takes the panel's place to choose a sample, or to draw one. The maze follows each stroke."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from pygame import Rect

from mazeviz.app.app import App
from mazeviz.app.background_io import BackgroundTask
from mazeviz.app.dialogs.file_dialogs import OpenDialog
from mazeviz.app.dialogs.maze_settings import resized
from mazeviz.app.modes.tools import squares_between
from mazeviz.engine.arrays import Mask, Position
from mazeviz.engine.sample import (
    MAX_SAMPLE,
    PATTERN_SIZES,
    SAMPLE_NAMES,
    Sample,
    built_in_sample,
    check_sample_size,
    checked_sample,
)
from mazeviz.engine.settings import MAX_SAMPLE_CELLS, parse_size
from mazeviz.files.atomic import default_folder
from mazeviz.files.suffixes import PICTURES
from mazeviz.model.edits import with_origin
from mazeviz.model.moment import Moment, Phase
from mazeviz.view.graphics.canvas import Canvas, Point, Target
from mazeviz.view.sample_rule.pictures import draw_sample, draw_thumbnail, sample_area
from mazeviz.view.widgets.basic import ARROWS, Button, CustomWidget, Focus, Label, Row, Stack, Widget, draw_focus_ring
from mazeviz.view.widgets.chooser import CentredLabel
from mazeviz.view.widgets.dialog import Dialog, Hint
from mazeviz.view.widgets.fields import Stepper

DRAWING = "Sample"  # the name of the widget that is drawn on
YOURS = "yours"  # the name of the user's own sample
ABOUT_HEIGHT, DRAWING_HEIGHT, THUMBNAIL_HEIGHT = 36, 180, 42  # design pixels
TURN_TOOLTIP = "Also use each pattern turned and mirrored"
TILES_TOOLTIP = "Go back to the usual way of growing, from eight tiles"
SAMPLE_TOOLTIPS = {"tangle": "Tangle, which often meets a contradiction"}  # the others have their names
LINE_KEYS = [f"Shift+{key}" for key in ARROWS]


@dataclass(frozen=True)
class Thumbnail(Button):
    """A button that shows a sample."""

    sample: Sample = ()

    def height(self, canvas: Canvas, width: int) -> int:
        return min(width, canvas.px(THUMBNAIL_HEIGHT))

    def draw(self, canvas: Canvas, rect: Rect, focus: Focus) -> None:
        theme, is_lit = canvas.theme, self.selected or canvas.pointer_in(rect)
        draw_thumbnail(canvas, rect, self.sample, theme.accent if is_lit else theme.quiet)
        if focus.name == self.name:
            draw_focus_ring(canvas, rect.inflate(canvas.px(6), canvas.px(6)), 4)
        tooltip = SAMPLE_TOOLTIPS.get(self.label, self.label.title())
        canvas.add_target(rect, Target("widget", self.label, tooltip=tooltip, press=lambda _: self.action()))


def thumbnails(app: App) -> tuple[Thumbnail, ...]:
    """The built-in samples, and the user's latest. Each opens the editor, with the maze growing from it."""
    samples = {name: built_in_sample(name) for name in SAMPLE_NAMES} | {YOURS: app.chapter.own_sample or app.own_sample}
    return tuple(
        Thumbnail(name, partial(edit_sample, app, sample), selected=sample == app.settings.sample, sample=sample)
        for name, sample in samples.items()
        if sample
    )


def edit_sample(app: App, sample: Sample | None = None) -> None:
    """Open the editor on this sample; or else on the maze's own, the user's latest, or the first built-in one."""
    own = app.chapter.settings.sample if app.chapter.settings else None
    sample = sample or own or app.own_sample or built_in_sample(SAMPLE_NAMES[0])
    if not own:
        begin_growing_from(app, sample)
    if not isinstance(editor := app.dialogs.top, SampleEditor):
        app.dialogs.open(editor := SampleEditor(app))
    editor.replace_sample(sample)


def begin_growing_from(app: App, sample: Sample) -> None:
    """Replace a maze that has no sample. The show begins again, at a size that the sample rule allows."""
    settings = app.settings
    if (side := max(settings.width, settings.height)) > MAX_SAMPLE_CELLS:
        width, height = (max(length * MAX_SAMPLE_CELLS // side, 1) for length in (settings.width, settings.height))
        settings = resized(settings, (width, height))
    chapter = with_origin(replace(app.chapter, compare=""), settings.with_sample(sample))
    if app.chapter.settings:
        app.edit(loop_goes_on=True).change(chapter)
        app.restart()
    else:
        app.replace_maze(chapter, by_one_key=True)
    if side > MAX_SAMPLE_CELLS:
        app.warn(f"A maze from a drawing has up to {MAX_SAMPLE_CELLS} cells a side, so this one is smaller.")


def grow_from_tiles(app: App) -> None:
    if app.settings.sample:
        app.edit(loop_goes_on=True).change(with_origin(app.chapter, app.settings.with_sample(None)))
        app.restart()
        app.say("The maze grows from tiles again. Ctrl+Z brings the sample back.")


@dataclass(frozen=True)
class DrawingArea(Widget):
    """The sample, to draw on by mouse or by keys."""

    editor: "SampleEditor"

    @property
    def name(self) -> str:
        return DRAWING

    def height(self, canvas: Canvas, width: int) -> int:
        return canvas.px(DRAWING_HEIGHT)

    def key(self, chord: str) -> bool:
        editor, heading = self.editor, ARROWS.get(chord.removeprefix("Shift+"))
        if heading:
            editor.move_pen(heading, is_down=chord in LINE_KEYS)
        elif chord in ("Space", "Enter"):
            editor.begin_stroke(editor.pen)
        else:
            return False
        editor.shows_pen = True
        return True

    def draw(self, canvas: Canvas, rect: Rect, focus: Focus) -> None:
        editor, theme = self.editor, canvas.theme
        sample = tuple(map(tuple, editor.draft.tolist()))
        area, side = sample_area(sample, rect)
        draw_sample(canvas, rect, sample, theme.text)

        def square_at(at: Point) -> Position:
            return editor.nearest((int((at[0] - area.x) // side), int((at[1] - area.y) // side)))

        def press(at: Point) -> None:
            focus.name, editor.shows_pen = self.name, False
            editor.begin_stroke(square_at(at))

        has_keys = focus.name == self.name and editor.shows_pen
        colour, outline = (theme.accent, 2) if has_keys else (theme.quiet, 1)
        canvas.box(area.inflate(canvas.px(6), canvas.px(6)), colour, 4, outline)
        pointer = canvas.pointer_in(area)
        if pointer or has_keys:
            x, y = square_at(pointer) if pointer else editor.pen
            frame = Rect(area.x + x * side, area.y + y * side, side, side)
            canvas.box(frame.inflate(canvas.px(4), canvas.px(4)), theme.accent, 3, 2)
        canvas.add_target(area, Target("widget", self.name, press=press, drag=lambda at: editor.draw_to(square_at(at))))


class SampleEditor(Dialog):
    """The form for the sample. While its `draft` is all wall or all floor, the maze stays as it was."""

    title = "Grow from a drawing"
    docked = True
    padding = 14

    def __init__(self, app: App) -> None:
        super().__init__(focus=DRAWING)
        self.app, self.sample = app, app.settings.sample
        self.draft: Mask = np.array(self.sample)
        self._uncropped = self.draft  # as it was before it was last resized, so that going back loses nothing
        self._share: float | None = None  # of growth, at which the playhead is to be once the new maze gets there
        self.pen: Position = (0, 0)
        self.shows_pen = True  # until the mouse draws
        self.draws_wall: bool | None = None  # while a stroke is under way
        self._stroke_has_changed = False
        self.size = Stepper("Size", lambda: "{1}×{0}".format(*self.draft.shape), self.step_size, self.type_size)

    @property
    def hints(self) -> tuple[Hint, ...]:  # type: ignore[override]
        undo, close = Hint("Ctrl+Z", "undo"), Hint("Esc", "close")
        if self.focus.name != DRAWING:
            use = Hint("← →", "change") if self.focus.name == self.size.name else Hint("Enter", "use")
            return Hint("Tab", "next"), use, undo, close
        drawing = Hint("Arrows", "move"), Hint("Enter", "wall or floor"), Hint("Shift+Arrows", "draw a line")
        return *drawing, undo, close if self.app.player.is_maze_ready else Hint("End", "the whole maze")

    @property
    def refusal(self) -> str:
        if self.draft.all() or not self.draft.any():
            kind, missing = ("wall", "floor") if self.draft.any() else ("floor", "wall")
            return f"It is all {kind} now. The maze stays as it is until you draw some {missing}."
        return ""

    def content(self) -> Sequence[Widget]:
        settings, samples = self.app.settings, thumbnails(self.app)
        sizes = (
            Button(
                f"{n}×{n}",
                partial(self.apply, pattern_size=n),
                selected=n == settings.pattern_size,
                tooltip=f"Build the maze from {n}×{n} pieces of the sample",
            )
            for n in PATTERN_SIZES
        )
        turn = partial(self.apply, upright=not settings.upright)
        turning = Button("Turn", turn, selected=not settings.upright, tooltip=TURN_TOOLTIP)
        spare = [Label("")] * (8 - len(samples))
        back = Button("Back to tiles", partial(grow_from_tiles, self.app), tooltip=TILES_TOOLTIP)
        rows = (
            Row((Button("Clear", self.clear), Button("Open a file…", self.choose_file)), "fill", 4),
            self.size,
            Row((CentredLabel("Pattern"), *sizes, turning), "rest", 4),
            Row(samples[:4], "fill", 4),
            Row((*samples[4:], *spare), "fill", 4),
            Row((back, Button("Done", self.accept)), "fill", 4),
            Label("" if self.app.player.is_maze_ready else "Press Done for the legend.", 13, "quiet"),
        )
        return [CustomWidget(self._draw_about, ABOUT_HEIGHT), DrawingArea(self), Stack(rows, 4)]

    def _draw_about(self, canvas: Canvas, rect: Rect) -> None:
        """The note has a fixed height, so that nothing moves from under the mouse."""
        about = "Drag on this sample to draw a wall. Drag on a wall to erase it."
        Label(self.refusal or about, 13, "accent" if self.refusal else "quiet").draw(canvas, rect, self.focus)

    def refresh(self) -> None:
        """Follows undo, or anything else that has changed the chapter's sample."""
        settings = self.app.chapter.settings
        if not (settings and settings.sample):
            self.close()
            return
        if settings.sample != self.sample:
            self._share = None
            self._take(settings.sample)
        if self._share is not None and (growth := self.app.session.board.growth):
            step = max(round(growth.step_at_share(self._share)), 1)
            self.app.player.seek(Moment(Phase.GROW, step))
            if step <= growth.length:
                self._share = None

    def _take(self, sample: Sample) -> None:
        self.sample = sample
        self.draft = self._uncropped = np.array(sample)
        self.pen = self.nearest(self.pen)

    def key(self, chord: str) -> bool:
        if chord not in LINE_KEYS:
            self.draws_wall = None
        if chord == "Ctrl+Z" and self.refusal:
            self._take(self.sample)
            return True
        return super().key(chord)

    def accept(self) -> None:
        self.size.blur()
        self.close()

    # Drawing.

    def nearest(self, square: Position) -> Position:
        height, width = self.draft.shape
        return min(max(square[0], 0), width - 1), min(max(square[1], 0), height - 1)

    def begin_stroke(self, square: Position, *, draws_wall: bool | None = None) -> None:
        """Without `draws_wall`, a stroke erases if it begins on a wall."""
        self.pen, self._stroke_has_changed = square, False
        self.draws_wall = not self.draft[square[::-1]] if draws_wall is None else draws_wall
        self.draw_to(square)

    def draw_to(self, square: Position) -> None:
        """However long a stroke is, it is one step of undo."""
        if self.draws_wall is None:
            return
        draft, (x, y) = self.draft.copy(), zip(*squares_between(self.pen, square), strict=True)
        draft[y, x], self.pen = self.draws_wall, square
        self._uncropped = draft
        self._stroke_has_changed |= self.use(draft, undoable=not self._stroke_has_changed)

    def move_pen(self, heading: Position, *, is_down: bool) -> None:
        """A line is of wall, unless it goes on from a square that has just been erased."""
        if is_down and self.draws_wall is None:
            self.begin_stroke(self.pen, draws_wall=True)
        square = self.nearest((self.pen[0] + heading[0], self.pen[1] + heading[1]))
        self.draw_to(square)
        self.pen = square

    def clear(self) -> None:
        self.draft = self._uncropped = np.zeros_like(self.draft)
        self.focus.name = DRAWING

    def step_size(self, way: int) -> None:
        height, width = np.clip(np.add(self.draft.shape, way), 2, MAX_SAMPLE).tolist()
        self.resize(width, height)

    def type_size(self, text: str) -> None:
        self.resize(*parse_size(text))

    def resize(self, width: int, height: int) -> None:
        """The sample keeps its top-left corner, and gains floor."""
        check_sample_size(width, height)
        self.use(np.pad(self._uncropped, (0, MAX_SAMPLE))[:height, :width])
        self.pen = self.nearest(self.pen)

    # Changing the maze.

    def use(self, draft: Mask, *, undoable: bool = True) -> bool:
        """Gives whether the maze has changed."""
        self.draft = draft
        if self.refusal or (sample := checked_sample(draft)) == self.sample:
            return False
        self.apply(undoable=undoable, is_tweak=True, sample=sample)
        self.sample = sample
        return True

    def apply(self, *, undoable: bool = True, is_tweak: bool = False, **changes: Any) -> None:
        """Grow the same seed again, and stay at the same place on the timeline.

        Patterns get new numbers, so picks are dropped. A tweak needs no backup of what it changes.
        """
        app, settings, moment = self.app, self.app.settings, self.app.player.moment
        if (origin := replace(settings, **changes)) == settings:
            return
        if self._share is None and moment.phase == Phase.GROW and moment.step:
            self._share = app.timeline.tracks[Phase.GROW].share_at(moment.step)
        editor, skip_backup = app.edit(loop_goes_on=True), is_tweak and not app.chapter.user_edits.picks
        editor.change(replace(app.chapter, origin=origin), undoable=undoable, skip_backup=skip_backup)

    def replace_sample(self, sample: Sample) -> None:
        self.apply(sample=sample)
        self._take(sample)

    def choose_file(self) -> None:
        title = "Open a sample: rows of # and . or a small picture"
        self.app.dialogs.push(OpenDialog(title, default_folder(), self.read_file, suffixes=(".txt", *PICTURES)))

    def read_file(self, path: Path) -> None:
        def read() -> Sample:
            from mazeviz.files.opening import naming, read_bytes
            from mazeviz.files.samples import read_sample

            with naming(path):
                return checked_sample(read_sample(read_bytes(path)))

        def use(sample: Sample | None) -> None:
            self.app.dialogs.close_above(self)
            if sample:
                edit_sample(self.app, sample)

        self.app.io.tasks["open"] = BackgroundTask("Opening…", self.app.jobs.call(read), use)
