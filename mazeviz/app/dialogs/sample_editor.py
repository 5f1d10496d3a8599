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
from mazeviz.view.graphics.canvas import Canvas, Point, Target
from mazeviz.view.sample_rule.pictures import draw_sample, draw_thumbnail, sample_area
from mazeviz.view.widgets.basic import ARROWS, Button, Focus, Label, Row, Stack, Widget, draw_focus_ring
from mazeviz.view.widgets.dialog import Dialog, Hint
from mazeviz.view.widgets.fields import Stepper

DRAWING = "Sample"  # the name of the widget that is drawn on
DRAWING_HEIGHT = 200  # design pixels
TURNING = "Also count each piece turned and mirrored"
TILES = "Go back to the article’s rule, which grows from eight tiles"
LINE_KEYS = [f"Shift+{key}" for key in ARROWS]


@dataclass(frozen=True)
class Thumbnail(Button):
    """A button that shows the built-in sample that its label names."""

    def height(self, canvas: Canvas, width: int) -> int:
        return width

    def draw(self, canvas: Canvas, rect: Rect, focus: Focus) -> None:
        theme, is_lit = canvas.theme, self.selected or canvas.pointer_in(rect)
        draw_thumbnail(canvas, rect, built_in_sample(self.label), theme.accent if is_lit else theme.quiet)
        if focus.name == self.name:
            draw_focus_ring(canvas, rect.inflate(canvas.px(6), canvas.px(6)), 4)
        canvas.add_target(rect, Target("widget", self.label, tooltip=self.label.title(), press=lambda _: self.action()))


def thumbnails(app: App) -> Row:
    """Each opens the editor, with the maze growing from that sample."""
    sample = app.chapter.settings and app.chapter.settings.sample
    buttons = (
        Thumbnail(name, partial(edit_sample, app, name), selected=sample == built_in_sample(name))
        for name in SAMPLE_NAMES
    )
    return Row(tuple(buttons), "fill", 4)


def edit_sample(app: App, name: str = "") -> None:
    """A maze that has no sample begins to grow from this one, or from the first."""
    if not isinstance(editor := app.dialogs.top, SampleEditor):
        editor = SampleEditor(app)
    if name or not (app.chapter.settings and app.chapter.settings.sample):
        editor.grow_from(built_in_sample(name or SAMPLE_NAMES[0]))
    if editor is not app.dialogs.top:
        app.dialogs.open(editor)


def begin_growing_from(app: App, sample: Sample) -> None:
    """In place of a maze that has none. The show begins again, at a size that the sample rule allows."""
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
        app.say(f"A maze from a drawing has up to {MAX_SAMPLE_CELLS} cells a side, so this one is smaller.")


def grow_from_tiles(app: App) -> None:
    if app.settings.sample:
        app.edit(loop_goes_on=True).change(with_origin(app.chapter, app.settings.with_sample(None)))
        app.restart()
        app.say("The maze grows from tiles again. Ctrl+Z brings the sample back.")


@dataclass(frozen=True)
class Drawing(Widget):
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
        if has_keys:
            draw_focus_ring(canvas, area.inflate(canvas.px(6), canvas.px(6)), 4)
        if pen := square_at(at) if (at := canvas.pointer_in(area)) else has_keys and editor.pen:
            frame = Rect(area.x + pen[0] * side, area.y + pen[1] * side, side, side)
            canvas.box(frame.inflate(canvas.px(4), canvas.px(4)), theme.accent, 3, 2)
        canvas.add_target(area, Target("widget", self.name, press=press, drag=lambda at: editor.draw_to(square_at(at))))


class SampleEditor(Dialog):
    """Its `draft` is the chapter's sample, unless it is all wall or all floor. The maze then stays as it was."""

    title = "Grow from a drawing"
    docked = True
    padding = 14

    def __init__(self, app: App) -> None:
        super().__init__(focus=DRAWING)
        self.app, self.sample = app, app.settings.sample or built_in_sample(SAMPLE_NAMES[0])
        self.draft: Mask = np.array(self.sample)
        self.pen: Position = (0, 0)
        self.shows_pen = True  # until the mouse draws
        self.draws_wall: bool | None = None  # while a stroke is under way
        self._stroke_has_changed = False
        self.size = Stepper("Size", lambda: "{1}×{0}".format(*self.draft.shape), self.step_size, self.type_size)

    @property
    def hints(self) -> tuple[Hint, ...]:  # type: ignore[override]
        if self.focus.name != DRAWING:
            return Hint("Tab", "next"), Hint("Enter", "use"), Hint("Ctrl+Z", "undo"), Hint("Esc", "close")
        keys = Hint("Arrows", "move"), Hint("Enter", "wall or floor"), Hint("Shift+Arrows", "draw a line")
        return *keys, Hint("Ctrl+Z", "undo"), Hint("Esc", "close")

    @property
    def refusal(self) -> str:
        if self.draft.all() or not self.draft.any():
            kind, missing = ("wall", "floor") if self.draft.any() else ("floor", "wall")
            return f"The sample is all {kind}. The maze stays as it was until you draw some {missing}."
        return ""

    def content(self) -> Sequence[Widget]:
        settings, size, refusal = self.app.settings, self.app.settings.pattern_size, self.refusal
        about = f"Draw here. Each {size}×{size} piece of the maze is a piece of this sample."
        sizes = (
            Button(f"{side}×{side}", partial(self.apply, pattern_size=side), selected=side == size)
            for side in PATTERN_SIZES
        )
        turning = partial(self.apply, upright=not settings.upright)
        patterns = *sizes, Button("Turn, mirror", turning, selected=not settings.upright, tooltip=TURNING)
        sources = Button("Clear", self.clear), Button("Open a file…", self.choose_file)
        leaving = Button("Use tiles", partial(grow_from_tiles, self.app), tooltip=TILES), Button("Done", self.accept)
        rows = Row(sources, "fill", 4), self.size, Row(patterns, "rest", 4), Row(leaving, "fill", 4)
        return [
            Label(refusal or about, 13, "error" if refusal else "quiet"),
            Drawing(self),
            thumbnails(self.app),
            Stack(rows, 5),
        ]

    def refresh(self) -> None:
        """After undo, or anything else that has changed the chapter's sample."""
        settings = self.app.chapter.settings
        if not (settings and settings.sample):
            self.close()
        elif settings.sample != self.sample:
            self._take(settings.sample)

    def _take(self, sample: Sample) -> None:
        self.sample, self.draft = sample, np.array(sample)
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
        """Unless told, it erases if it begins on a wall."""
        self.pen, self._stroke_has_changed = square, False
        self.draws_wall = not self.draft[square[::-1]] if draws_wall is None else draws_wall
        self.draw_to(square)

    def draw_to(self, square: Position) -> None:
        """However long a stroke is, it is one step of undo."""
        if self.draws_wall is None:
            return
        draft, (x, y) = self.draft.copy(), zip(*squares_between(self.pen, square), strict=True)
        draft[y, x], self.pen = self.draws_wall, square
        self._stroke_has_changed |= self.use(draft, undoable=not self._stroke_has_changed)

    def move_pen(self, heading: Position, *, is_down: bool) -> None:
        """A line is of wall, unless it goes on from a square that has just been erased."""
        if is_down and self.draws_wall is None:
            self.begin_stroke(self.pen, draws_wall=True)
        square = self.nearest((self.pen[0] + heading[0], self.pen[1] + heading[1]))
        self.draw_to(square)
        self.pen = square

    def clear(self) -> None:
        self.draft, self.focus.name = np.zeros_like(self.draft), DRAWING

    def step_size(self, way: int) -> None:
        height, width = np.clip(np.add(self.draft.shape, way), 2, MAX_SAMPLE).tolist()
        self.resize(width, height)

    def type_size(self, text: str) -> None:
        self.resize(*parse_size(text))

    def resize(self, width: int, height: int) -> None:
        """It keeps its top-left corner, and gains floor."""
        check_sample_size(width, height)
        self.use(np.pad(self.draft, (0, MAX_SAMPLE))[:height, :width])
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
        """Grow the same seed again, and stay at the same moment. Patterns get new numbers, so picks are dropped."""
        app, settings = self.app, self.app.chapter.settings
        assert settings
        if replace(settings, picks=(), **changes) != replace(settings, picks=()):
            editor, origin = app.edit(loop_goes_on=True), replace(settings, picks=(), **changes)
            skip_backup = is_tweak and not settings.picks
            editor.change(replace(app.chapter, origin=origin), undoable=undoable, skip_backup=skip_backup)

    def grow_from(self, sample: Sample) -> None:
        """Another sample altogether."""
        if self.app.chapter.settings and self.app.chapter.settings.sample:
            self.apply(sample=sample)
        else:
            begin_growing_from(self.app, sample)
        self._take(sample)

    def choose_file(self) -> None:
        self.app.dialogs.push(
            OpenDialog("Open a sample", default_folder(), self.read_file, suffixes=(".txt", *PICTURES))
        )

    def read_file(self, path: Path) -> None:
        def read() -> Sample:
            from mazeviz.files.opening import naming, read_bytes
            from mazeviz.files.samples import read_sample

            with naming(path):
                return checked_sample(read_sample(read_bytes(path)))

        def use(sample: Sample | None) -> None:
            self.app.dialogs.close_above(self)
            if sample:
                self.grow_from(sample)

        self.app.io.opening = BackgroundTask("Opening…", self.app.jobs.call(read), use)
