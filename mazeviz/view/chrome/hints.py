"""The line of keys that matter now."""

from collections.abc import Sequence

from pygame import Rect

from mazeviz.view.canvas import CENTRE, Canvas
from mazeviz.view.scene import Hint
from mazeviz.view.text.fonts import BOLD


def draw_key(canvas: Canvas, keys: str, x: int, middle: int, size: float = 13) -> int:
    """A key cap. Gives its width."""
    cap = Rect(x, 0, canvas.width(keys, size, BOLD) + canvas.px(14), canvas.px(size + 9))
    cap.centery = middle
    canvas.box(cap, canvas.theme.chip, 5)
    canvas.text(keys, cap.center, size, canvas.theme.text, BOLD, CENTRE)
    return cap.w


def draw_hints(canvas: Canvas, hints: Sequence[Hint], area: Rect) -> None:
    """The last hint leads to all the others, so it is the one that always stays."""

    def width(hint: Hint) -> int:
        return canvas.width(hint.keys, 13, BOLD) + canvas.width(hint.label, 14) + canvas.px(14 + 7 + 18)

    shown = list(hints)
    while len(shown) > 1 and sum(map(width, shown)) > area.w + canvas.px(18):
        del shown[-2]
    x = area.x
    for hint in shown:
        cap = draw_key(canvas, hint.keys, x, area.centery)
        canvas.text(hint.label, (x + cap + canvas.px(7), area.centery), 14, canvas.theme.quiet)
        if hint.chord:
            canvas.clickable(Rect(x, area.y + canvas.px(4), width(hint) - canvas.px(14), area.h), "key", hint.chord)
        x += width(hint)
