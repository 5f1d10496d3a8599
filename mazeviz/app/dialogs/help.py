"""Dialogs that only tell something: the pages of keys, and About. Also the blank screen."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from pygame import Rect

from mazeviz import __version__
from mazeviz.app.keyboard import for_this_keyboard
from mazeviz.view.graphics.canvas import Canvas, Target
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.layout import Layout
from mazeviz.view.widgets.basic import Button, CustomWidget, Label, Row, Stack, Widget, draw_key_cap
from mazeviz.view.widgets.dialog import Dialog, Hint

KEY_ROW, COLUMN_ROWS = 25, 15
CREDITS = (
    "The growth rule and the search come from samsergey’s article on Habr, which builds on a series by zdgzdgzdg. "
    "The typefaces are Inter, by Rasmus Andersson, and JetBrains Mono."
)
MOUSE = "Click for the goal. Right click for a menu. Drag to pan or to move a marker. The wheel zooms."


def key_row(hint: Hint, keys: Sequence[str]) -> CustomWidget:
    """`keys` are all those of its column, so that the labels line up."""

    def paint(canvas: Canvas, rect: Rect) -> None:
        draw_key_cap(canvas, for_this_keyboard(hint.keys), rect.x, rect.centery)
        indent = max(canvas.width(for_this_keyboard(key), 12.5, BOLD) for key in keys) + canvas.px(24)
        label = canvas.clipped(hint.label, 14, rect.w - indent)
        canvas.text(label, (rect.x + indent, rect.centery), 14, canvas.theme.text)

    return CustomWidget(paint, KEY_ROW - 2)


def key_column(rows: Sequence[Hint | str]) -> Stack:
    keys = [row.keys for row in rows if isinstance(row, Hint)]
    return Stack(
        tuple(key_row(row, keys) if isinstance(row, Hint) else Label(row, 16, "accent", BOLD) for row in rows), 2
    )


def in_columns(tables: dict[str, list[Hint]]) -> list[list[Hint | str]]:
    """A table is split only if no column could hold it."""
    columns: list[list[Hint | str]] = [[]]
    for heading, hints in tables.items():
        if columns[-1] and len(columns[-1]) + 1 + len(hints) > COLUMN_ROWS:
            columns.append([])
        rows: list[Hint | str] = [heading, *hints]
        for row in rows:
            if len(columns[-1]) >= COLUMN_ROWS:
                columns.append([])
            columns[-1].append(row)
    return columns


class KeysDialog(Dialog):
    """The first page has the keys that matter most, and the others have them all."""

    width = 780
    freezes_show = True
    hints = Hint("F1", "next page"), Hint("Esc", "close")

    def __init__(self, main_keys: Sequence[Hint], tables: dict[str, list[Hint]]) -> None:
        super().__init__(focus="Next page")
        half = ceil(len(main_keys) / 2)
        columns = [main_keys[:half], main_keys[half:], *in_columns(tables)]
        self.pages = [columns[first : first + 2] for first in range(0, len(columns), 2)]
        self.page = 0
        self.turn(0)

    def turn(self, way: int) -> None:
        self.page = (self.page + way) % len(self.pages)
        self.title = f"All keys, page {self.page} of {len(self.pages) - 1}" if self.page else "The keys that matter"

    def content(self) -> Sequence[Widget]:
        columns = [*map(key_column, self.pages[self.page]), Stack(())][:2]
        buttons = Button("Next page", partial(self.turn, 1), "primary"), Button("Close", self.close)
        return [Row(tuple(columns), "fill", 16), *([] if self.page else [Label(MOUSE)]), Row(buttons, "right")]

    def key(self, chord: str) -> bool:
        ways = {"F1": 1, "?": 1, "PageDown": 1, "Right": 1, "PageUp": -1, "Left": -1}
        if chord in ways:
            self.turn(ways[chord])
        return chord in ways or super().key(chord)


class AboutDialog(Dialog):
    title = f"mazeviz {__version__}"
    hints = (Hint("Esc", "close"),)

    def content(self) -> Sequence[Widget]:
        return [
            Label("A maze grows by wave-function collapse, and a search finds the way through it.", 15, "text"),
            Label(CREDITS),
            Row((Button("Close", self.close),), "right"),
        ]


class BlankScreen(Dialog):
    """A black screen that hides and holds the show. The next key or click only brings the show back."""

    dims = False
    freezes_show = True

    def content(self) -> Sequence[Widget]:
        return []

    def key(self, chord: str) -> bool:
        self.close()
        return chord != "Ctrl+Q"

    def draw(self, canvas: Canvas, layout: Layout) -> None:
        canvas.fill(layout.window, 0x000000)
        canvas.add_target(layout.window, Target("backdrop", press=lambda _: self.close()))
