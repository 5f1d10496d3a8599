"""Widgets for a dialog with a few large choices beside a preview."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from mazeviz.view.graphics.canvas import CENTRE, Canvas, Point, Target
from mazeviz.view.graphics.colour import blend
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.graphics.render_cache import Same
from mazeviz.view.widgets.basic import SMALL, Focus, Label, Widget, draw_focus_ring

GAP = 8  # between two choices


class LargeChoice(NamedTuple):
    title: str
    about: str
    refusal: str = ""  # if set, why it is disabled


@dataclass(frozen=True)
class LargeChoices(Widget):
    """One above another. The up and down arrows pass over those that are disabled."""

    choices: Sequence[LargeChoice]
    selected: int
    select: Callable[[int], object]
    design_height: float  # which they share

    @property
    def name(self) -> str:
        return "choices"

    def height(self, canvas: Canvas, width: int) -> int:
        return canvas.px(self.design_height)

    def key(self, chord: str) -> bool:
        if chord not in ("Up", "Down"):
            return False
        enabled = [index for index, choice in enumerate(self.choices) if not choice.refusal]
        self.select(enabled[(enabled.index(self.selected) + (1 if chord == "Down" else -1)) % len(enabled)])
        return True

    def draw(self, canvas: Canvas, rect: Rect, focus: Focus) -> None:
        theme, gap = canvas.theme, canvas.px(GAP)
        pitch = (canvas.px(self.design_height) + gap) // len(self.choices)
        for index, choice in enumerate(self.choices):
            card = Rect(rect.x, rect.y + index * pitch, rect.w, pitch - gap)
            is_selected, is_hovered = index == self.selected, canvas.pointer_in(card) and not choice.refusal
            paper = theme.chip if is_hovered else blend(theme.panel, theme.chip, 0.55)
            canvas.box(card, blend(theme.chip, theme.accent, 0.2) if is_selected else paper, 8)
            if is_selected and focus.name == self.name:
                draw_focus_ring(canvas, card, 8)
            inner = card.inflate(-canvas.px(28), 0)
            about = Label(choice.refusal or choice.about, role="text" if is_selected else "quiet")
            top = card.centery - (canvas.px(22) + about.height(canvas, inner.w)) // 2
            ink = blend(theme.quiet, theme.panel, 0.35) if choice.refusal else theme.text
            canvas.text(choice.title, (inner.x, top + canvas.px(10)), 17, ink, BOLD)
            about.draw(canvas, Rect(inner.x, top + canvas.px(22), inner.w, 0), focus)
            press = None if choice.refusal else partial(self._press, index, focus)
            canvas.add_target(card, Target("widget", choice.title, index, press=press))

    def _press(self, index: int, focus: Focus, _: Point) -> None:
        focus.name = self.name
        self.select(index)


@dataclass(frozen=True)
class PictureBox(Widget):
    """A picture, as large as fits. With a `notice`, the picture is out of date and fades behind it."""

    picture: Surface | None
    design_height: float
    notice: str = ""

    def height(self, canvas: Canvas, width: int) -> int:
        return canvas.px(self.design_height)

    def draw(self, canvas: Canvas, rect: Rect, focus: Focus) -> None:
        theme = canvas.theme
        if self.picture and min(rect.size) > 0:
            place = self.picture.get_rect().fit(rect)
            scale = partial(pygame.transform.smoothscale, self.picture, place.size)
            scaled = canvas.cache.get("picture box", (Same(self.picture), place.size), scale)
            scaled.set_alpha(50 if self.notice else None)
            canvas.surface.blit(scaled, place)
            pygame.draw.rect(canvas.surface, theme.chip, place, 1)
        if self.notice:
            canvas.text(canvas.clipped(self.notice, SMALL, rect.w), rect.center, SMALL, theme.text, align=CENTRE)


@dataclass(frozen=True)
class Sidebar(Widget):
    """One widget of a fixed width at the left, and another in the rest."""

    left: Widget
    right: Widget
    left_width: float
    gap: float = 16

    def leaves(self) -> Iterator[Widget]:
        yield from self.left.leaves()
        yield from self.right.leaves()

    def height(self, canvas: Canvas, width: int) -> int:
        right = self.right.height(canvas, max(width - canvas.px(self.left_width + self.gap), 1))
        return max(self.left.height(canvas, canvas.px(self.left_width)), right)

    def draw(self, canvas: Canvas, rect: Rect, focus: Focus) -> None:
        indent = canvas.px(self.left_width + self.gap)
        self.left.draw(canvas, Rect(rect.topleft, (min(canvas.px(self.left_width), rect.w), rect.h)), focus)
        if indent < rect.w:
            self.right.draw(canvas, Rect(rect.x + indent, rect.y, rect.w - indent, rect.h), focus)


@dataclass(frozen=True)
class CentredLabel(Widget):
    """A line or two of text, level with the buttons beside it."""

    text: str

    def draw(self, canvas: Canvas, rect: Rect, focus: Focus) -> None:
        label = Label(self.text)
        label.draw(canvas, rect.move(0, (rect.h - label.height(canvas, rect.w)) // 2), focus)
