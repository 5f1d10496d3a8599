"""The two forms that take the panel's place: a maze's settings, and its tile weights. Each change applies at once."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from mazeviz.app.app import App
from mazeviz.app.choices import cycled
from mazeviz.app.modes.endless import EndlessMode
from mazeviz.engine.arrays import Mask
from mazeviz.engine.errors import BadInput
from mazeviz.engine.settings import LIMITS, STYLES, Settings, parse_number, parse_size
from mazeviz.engine.weights import EVEN, MAX_WEIGHT, MIXED, WEIGHT_NAMES, Weights, format_weights
from mazeviz.model.edits import with_origin
from mazeviz.view.graphics.canvas import Canvas
from mazeviz.view.graphics.colour import blend
from mazeviz.view.tile_rule.cards import draw_tile
from mazeviz.view.widgets.basic import Button, Label, Row, Slider, Stack, Widget
from mazeviz.view.widgets.dialog import Dialog, Hint
from mazeviz.view.widgets.fields import Stepper

SIZES = ((8, 5), (14, 8), (28, 16), (56, 32), (112, 64), (280, 160), (700, 400), (2000, 1143), (2000, 2000))


def resized(settings: Settings, size: tuple[int, int]) -> Settings:
    """A shape keeps its proportions, and fits in a box of that size."""
    if settings.mask is None:
        return replace(settings, width=size[0], height=size[1], picks=())
    from mazeviz.files.shapes import resized_mask  # late, to keep Pillow off start-up

    return with_mask(settings, resized_mask(settings.mask, size))


def with_mask(settings: Settings, mask: Mask) -> Settings:
    return replace(settings, width=mask.shape[1], height=mask.shape[0], mask=mask, picks=())


class SettingsDialog(Dialog):
    docked = True
    hints = Hint("↑ ↓", "choose"), Hint("← →", "change"), Hint("Enter", "apply what was typed"), Hint("Esc", "close")

    def __init__(self, app: App) -> None:
        self.app = app
        self.size = Stepper(
            "Size", lambda: f"{self.settings.width}×{self.settings.height}", self.step_size, self.type_size
        )
        self.seed, self.depth = self._number("seed"), self._number("depth")
        self.style = Stepper("Style", lambda: self.settings.style, self.step_style)
        self.weights = Stepper("Weights", lambda: format_weights(self.settings.weights), self.step_weights)
        super().__init__(focus="Seed" if app.chapter.plane else "Size")
        self.title = "Size, seed and style"

    @property
    def settings(self) -> Settings:
        return self.app.chapter.settings or self.app.settings

    def content(self) -> Sequence[Widget]:
        if self.app.chapter.plane:
            steppers, note = [self.seed, self.depth, self.weights], "Seed and depth can be typed."
        else:
            steppers, note = (
                [self.size, self.seed, self.depth, self.style, self.weights],
                "Size, seed and depth can be typed.",
            )
        about = (
            "Size counts cells, of 2×2 squares each. Depth is how far a wall’s influence spreads before cells choose."
        )
        return [*steppers, Label(f"{note} {about}"), Row((Button("Done", self.accept),), "right")]

    def accept(self) -> None:
        for stepper in self.size, self.seed, self.depth:
            stepper.blur()
        self.close()

    def apply(self, name: str, settings: Settings) -> None:
        """Grow the maze again from its beginning. The loop leaves this setting alone from now on."""
        app, plane = self.app, self.app.chapter.plane
        origin = (
            replace(plane, seed=settings.seed, depth=settings.depth, weights=settings.weights) if plane else settings
        )
        if origin != app.chapter.origin:
            app.session.change(with_origin(app.chapter, origin if plane else replace(settings, picks=())))
            app.restart()
            app.pinned_settings.add(name)

    def _number(self, name: str) -> Stepper:
        def put(value: int) -> None:
            changes: dict[str, Any] = {name: value}
            self.apply(name, replace(self.settings, **changes))

        def step(way: int) -> None:
            low, high = LIMITS[name]
            put(min(max(getattr(self.settings, name) + way, low), high))

        return Stepper(
            name.title(), lambda: getattr(self.settings, name), step, lambda text: put(parse_number(name, text))
        )

    def step_size(self, way: int) -> None:
        old = self.settings
        if old.shape:
            factor = 1.5**way
            further = [(min(max(round(old.width * factor), 1), 2000), min(max(round(old.height * factor), 1), 2000))]
        else:
            further = [(w, h) for w, h in SIZES[::way] if (w * h - old.width * old.height) * way > 0]
        if further:
            self.apply("size", resized(old, further[0]))

    def type_size(self, text: str) -> None:
        if (size := parse_size(text)) != (self.settings.width, self.settings.height):
            self.apply("size", resized(self.settings, size))

    def step_style(self, way: int) -> None:
        self.apply("style", replace(self.settings, style=cycled(list(STYLES), self.settings.style, way)))

    def step_weights(self, way: int) -> None:
        name = format_weights(self.settings.weights)
        following = cycled(WEIGHT_NAMES, name, way) if name in WEIGHT_NAMES else WEIGHT_NAMES[0]
        self.apply("weights", replace(self.settings, weights=following))


class WeightsDialog(Dialog):
    title = "Tile weights"
    docked = True
    wants_digits = True
    hints = Hint("↑ ↓", "choose"), Hint("← →", "change"), Hint("0 to 9", "set"), Hint("Esc", "close")

    def __init__(self, app: App) -> None:
        super().__init__(focus="Tile 1")
        self.app = app
        self._drag_has_changed = False

    @property
    def weights(self) -> Weights:
        return (self.app.chapter.settings or self.app.chapter.plane or self.app.settings).weights

    def content(self) -> Sequence[Widget]:
        weights = self.weights
        numbers = EVEN if isinstance(weights, str) else weights
        sliders = (
            Slider(
                f"Tile {tile + 1}",
                weight,
                MAX_WEIGHT,
                partial(self.slide, tile),
                partial(self._draw_tile, tile, weight),
            )
            for tile, weight in enumerate(numbers)
        )
        presets = [
            Button(name, partial(self.apply, name), selected=name == format_weights(weights)) for name in WEIGHT_NAMES
        ]
        rows = (Row(tuple(presets[first : first + 4]), "fill", 3) for first in range(0, len(presets), 4))
        done = Row((Button("Done", self.close),), "right")
        about = "Each colony has weights of its own." if weights == MIXED else "A heavier tile is chosen more often."
        return [Label(about, 13), Stack(tuple(sliders), 5), Stack(tuple(rows), 3), done]

    def _draw_tile(self, tile: int, weight: int, canvas: Canvas, rect: Rect) -> None:
        theme = canvas.theme
        draw_tile(canvas, rect, tile, theme.colonies[0] if weight else blend(theme.chip, theme.quiet, 0.5), theme.chip)

    def slide(self, tile: int, weight: int, dragging: bool) -> None:
        """A whole drag is one step of undo."""
        numbers = list(EVEN if isinstance(self.weights, str) else self.weights)
        if not dragging:
            self._drag_has_changed = False
        if numbers[tile] != weight:
            numbers[tile] = weight
            self.apply(tuple(numbers), undoable=not self._drag_has_changed)
            self._drag_has_changed = True

    def apply(self, weights: Weights, *, undoable: bool = True) -> None:
        """Grow the same seed again, and stay at the same moment."""
        app, origin = self.app, self.app.chapter.settings or self.app.chapter.plane
        if not origin:
            raise BadInput("This maze does not grow, so it has no weights.")
        changed, is_tweak = replace(origin, weights=weights), not isinstance(weights, str)
        app.pinned_settings.add("weights")
        app.settings = replace(app.settings, weights=weights)
        if isinstance(changed, Settings):
            app.session.change(replace(app.chapter, origin=changed), undoable=undoable, skip_backup=is_tweak)
        elif changed != origin and isinstance(app.mode, EndlessMode):
            app.session.change(app.mode.chapter_from_here(weights=weights), undoable=undoable, skip_backup=is_tweak)
            camera = app.mode.camera
            app.restart()
            app.mode.camera = camera
