"""Cards, which take the board's place: a title with a few lines, or one of the story's figures."""

from typing import NamedTuple

from pygame import Rect

from mazeviz.view.graphics.canvas import CENTRE, LEFT, Canvas
from mazeviz.view.graphics.colour import blend
from mazeviz.view.graphics.fonts import BOLD, REGULAR
from mazeviz.view.sample_rule.figure import draw_sample_figure
from mazeviz.view.scene import Card, Scene
from mazeviz.view.tile_rule.figures import draw_joining, draw_words

MAX_CARD_LINES = 30  # more line breaks than this become spaces
FIGURES = {"words": draw_words, "tiles": draw_joining, "sample": draw_sample_figure}  # by the landmark of each


class CardLine(NamedTuple):
    text: str
    size: float
    lead: float  # its height, in sizes
    is_title: bool = False


def draw_card(canvas: Canvas, scene: Scene, card: Card, area: Rect) -> None:
    theme = canvas.theme
    canvas.clickable(area, "card")
    if card.figure:
        FIGURES[card.figure](Canvas(canvas.surface, theme, min(area.w / 900, area.h / 440)), area, scene)
        return
    for shrink in (1, 0.85, 0.7, 0.55, 0.42, 0.3, 0.2):  # as large as fits
        lines = card_lines(canvas, card, shrink, area.w * 9 // 10)
        height = sum(canvas.px(line.size * line.lead) for line in lines)
        if height <= area.h:
            break
    widths = [canvas.width(line.text, line.size, BOLD if line.is_title else REGULAR) for line in lines]
    if card.over_board:
        plaque = Rect(0, 0, max(widths, default=0) + canvas.px(100), height + canvas.px(60))
        plaque.center = area.center
        canvas.box(plaque, theme.background, 22)
    # Indented lines, as of code, keep their shape only if they share a left edge.
    is_indented = any(line[:1].isspace() for line in card.lines.splitlines() if line.strip())
    left = area.centerx - max((w for w, line in zip(widths, lines, strict=True) if not line.is_title), default=0) / 2
    y, was_title = area.centery - height / 2, True
    for line in lines:
        middle = y + canvas.px(0.65 * line.size)
        if line.is_title:
            canvas.text(line.text, (area.centerx, middle), line.size, theme.text, BOLD, CENTRE)
        elif was_title:
            canvas.fill(Rect(area.centerx - canvas.px(40), middle, canvas.px(80), canvas.px(4)), theme.accent)
        else:
            x, align = (left, LEFT) if is_indented else (area.centerx, CENTRE)
            canvas.text(line.text, (x, middle), line.size, blend(theme.quiet, theme.text, 0.45), REGULAR, align)
        y, was_title = y + canvas.px(line.size * line.lead), line.is_title


def card_lines(canvas: Canvas, card: Card, shrink: float, width: int) -> list[CardLine]:
    """The title, an empty line for the rule under it, and the rest."""
    title_size, size = 60 * shrink, 30 * shrink
    lines = [CardLine(text, title_size, 1.25, True) for text in canvas.lines(card.title, title_size, width, BOLD)]
    paragraphs = card.lines.splitlines()
    if len(paragraphs) > MAX_CARD_LINES:
        paragraphs = [" ".join(card.lines.split())]
    for number, paragraph in enumerate(paragraphs):
        indent = "  " * min(len(paragraph) - len(paragraph.lstrip()), 24)  # a space of this typeface is narrow
        parts = canvas.lines(paragraph.lstrip(), size, max(width - canvas.width(indent, size), 1)) or [""]
        lines += [] if number else [CardLine("", size, 1.7)]
        lines += [CardLine(indent + text, size, 1.3) for text in parts[:-1]] + [CardLine(indent + parts[-1], size, 1.6)]
    return lines
