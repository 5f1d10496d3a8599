"""The two forms that take the panel's place: a maze's settings, and its tile weights. Each change applies at once."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from mazeviz.app.app import App, needs_new_mode
from mazeviz.app.choices import cycled
from mazeviz.app.requirements import FINITE
from mazeviz.engine.arrays import Mask
from mazeviz.engine.errors import BadInput
from mazeviz.engine.settings import LIMITS, STYLES, Settings, parse_number, parse_size
from mazeviz.engine.weights import EVEN, MAX_WEIGHT, MIXED, WEIGHT_NAMES, Weights, format_weights
from mazeviz.model.chapter import Plane
from mazeviz.model.edits import with_origin
from mazeviz.view.graphics.canvas import Canvas
from mazeviz.view.graphics.colour import blend
from mazeviz.view.tile_rule.cards import draw_tile
from mazeviz.view.widgets.basic import Button, Label, Row, Slider, Stack, Widget
from mazeviz.view.widgets.dialog import Dialog, Hint
from mazeviz.view.widgets.fields import Stepper

SIZES = ((8, 5), (14, 8), (28, 16), (56, 32), (112, 64), (280, 160), (700, 400), (2000, 1143))


def resized(settings: Settings, size: tuple[int, int]) -> Settings:
    """A shape keeps its proportions, and fits in a box of that size."""
    if settings.mask is None:
        return replace(settings, width=size[0], height=size[1], picks=())
    from mazeviz.files.shapes import resized_mask  # late, to keep Pillow off start-up

    return with_mask(settings, resized_mask(settings.mask, size))


def with_mask(settings: Settings, mask: Mask) -> Settings:
    return replace(settings, width=mask.shape[1], height=mask.shape[0], mask=mask, picks=())


class SettingsDialog(Dialog):
    title = "Size, seed and style"
    docked = True
    hints = Hint("↑ ↓", "choose"), Hint("← →", "change"), Hint("Enter", "apply what was typed"), Hint("Esc", "close")

    def __init__(self, app: App) -> None:
        super().__init__(focus="Size" if FINITE.holds(app) else "Seed")
        self.app = app
        self.size = Stepper(
            "Size", lambda: f"{app.settings.width}×{app.settings.height}", self.step_size, self.type_size
        )
        self.seed, self.depth = self._number("seed"), self._number("depth")
        self.style = Stepper("Style", lambda: app.settings.style, self.step_style)
        self.weights = Stepper("Weights", lambda: format_weights(app.settings.weights), self.step_weights)

    @property
    def origin(self) -> Settings | Plane:
        """What a change is made to. It has no picks, since they belong to one maze."""
        grown = self.app.chapter.grown
        return grown if isinstance(grown, Plane) else self.app.settings

    def content(self) -> Sequence[Widget]:
        about = "Size counts cells, of 2×2 squares each."
        steppers, typed = [self.size, self.seed, self.style], "Size and seed"
        if not self.app.settings.sample:
            about += " Depth is how far a wall’s influence spreads before cells choose."
            steppers, typed = [self.size, self.seed, self.depth, self.style, self.weights], "Size, seed and depth"
        if not FINITE.holds(self.app):
            steppers, typed = [self.seed, self.depth, self.weights], "Seed and depth"
        return [*steppers, Label(f"{typed} can be typed. {about}"), Row((Button("Done", self.accept),), "right")]

    def accept(self) -> None:
        for stepper in self.size, self.seed, self.depth:
            stepper.blur()
        self.close()

    def regrow(self, name: str, origin: Settings | Plane) -> None:
        """Grow the changed maze from the beginning, and pin the setting of this `name`."""
        app = self.app
        if origin != self.origin or not app.chapter.grown:
            app.edit(loop_goes_on=True).change(with_origin(app.chapter, origin))
            app.restart()
            app.pin_setting(name)

    def put(self, name: str, value: Any) -> None:
        self.regrow(name, replace(self.origin, **{name: value}))

    def _number(self, name: str) -> Stepper:
        def value() -> int:
            return int(getattr(self.app.settings, name))

        def step(way: int) -> None:
            low, high = LIMITS[name]
            self.put(name, min(max(value() + way, low), high))

        return Stepper(name.title(), value, step, lambda text: self.put(name, parse_number(name, text)))

    def step_size(self, way: int) -> None:
        old = self.app.settings
        if old.shape:
            width, height = (min(max(round(side * 1.5**way), 1), old.max_side) for side in (old.width, old.height))
            further = [(width, height)]
        else:
            sizes = [*(size for size in SIZES if max(size) <= old.max_side), (old.max_side, old.max_side)]
            further = [(w, h) for w, h in sizes[::way] if (w * h - old.width * old.height) * way > 0]
        if further:
            self.regrow("size", resized(old, further[0]))

    def type_size(self, text: str) -> None:
        if (size := parse_size(text)) != (self.app.settings.width, self.app.settings.height):
            self.regrow("size", resized(self.app.settings, size))

    def step_style(self, way: int) -> None:
        self.put("style", cycled(list(STYLES), self.app.settings.style, way))

    def step_weights(self, way: int) -> None:
        name = format_weights(self.app.settings.weights)
        self.put("weights", cycled(WEIGHT_NAMES, name, way) if name in WEIGHT_NAMES else WEIGHT_NAMES[0])


class WeightsDialog(Dialog):
    title = "Tile weights"
    docked = True
    wants_digits = True
    hints = Hint("↑ ↓", "choose"), Hint("← →", "change"), Hint("0 to 9", "set"), Hint("Esc", "close")

    def __init__(self, app: App) -> None:
        super().__init__(focus="Tile 1")
        self.app = app
        self._drag_has_changed = False

    def refresh(self) -> None:
        if self.app.settings.sample:  # as after undo
            self.close()

    @property
    def weights(self) -> Weights:
        return self.app.settings.weights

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
        app, before = self.app, self.app.mode.chapter_from_here()
        if not before.grown:
            raise BadInput("This maze does not grow, so it has no weights.")
        after = replace(before, origin=replace(before.grown, weights=weights))
        if after != before:
            is_tweak = not isinstance(weights, str)
            app.edit(loop_goes_on=True).change(after, undoable=undoable, skip_backup=is_tweak)
        if needs_new_mode(before, after):
            earlier_mode = app.mode
            app.restart()
            app.mode.take_view_of(earlier_mode)
        app.pin_setting("weights")
