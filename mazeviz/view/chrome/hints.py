"""The line of keys that matter now."""

from collections.abc import Sequence

from pygame import Rect

from mazeviz.view.paint.letters import BOLD
from mazeviz.view.paint.pen import CENTRE, Pen
from mazeviz.view.scene import Hint


def draw_key(pen: Pen, keys: str, x: int, middle: int, size: float = 13) -> int:
    """A key cap. Gives its width."""
    cap = Rect(x, 0, pen.width(keys, size, BOLD) + pen.px(14), pen.px(size + 9))
    cap.centery = middle
    pen.box(cap, pen.theme.chip, 5)
    pen.text(keys, cap.center, size, pen.theme.text, BOLD, CENTRE)
    return cap.w


def draw_hints(pen: Pen, hints: Sequence[Hint], area: Rect) -> None:
    """The last hint leads to all the others, so it is the one that always stays."""

    def width(hint: Hint) -> int:
        return pen.width(hint.keys, 13, BOLD) + pen.width(hint.label, 14) + pen.px(14 + 7 + 18)

    shown = list(hints)
    while len(shown) > 1 and sum(map(width, shown)) > area.w + pen.px(18):
        del shown[-2]
    x = area.x
    for hint in shown:
        cap = draw_key(pen, hint.keys, x, area.centery)
        pen.text(hint.label, (x + cap + pen.px(7), area.centery), 14, pen.theme.quiet)
        if hint.chord:
            pen.clickable(Rect(x, area.y + pen.px(4), width(hint) - pen.px(14), area.h), "key", hint.chord)
        x += width(hint)
