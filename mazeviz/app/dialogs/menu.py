"""Menus: from the menu bar, from a button or a right click, and submenus."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pygame import Rect

from mazeviz.view.chrome.bars import menu_bar_area
from mazeviz.view.graphics.canvas import Canvas, Point
from mazeviz.view.layout import Layout
from mazeviz.view.widgets.basic import Button, Row, Widget
from mazeviz.view.widgets.dialog import Dialog, Hint
from mazeviz.view.widgets.list_box import Entry, ListBox

CHECK_MARK = 16  # room at the left of every item, in design pixels


class MenuItem(NamedTuple):
    entry: Entry
    action: Callable[[], object] | None = None
    children: Sequence["MenuItem"] = ()


class Menu(Dialog):
    """A menu that opens at a pixel. One that is opened by a key has its first item selected."""

    padding = 6
    dims = False
    hints = Hint("Arrows", "choose"), Hint("Enter", "do it"), Hint("Esc", "close")

    def __init__(self, items: Sequence[MenuItem], at: Point, *, by_key: bool = False) -> None:
        super().__init__(focus="list")
        self.items, self.at = items, at
        entries = [item.entry._replace(indent=CHECK_MARK) for item in items]
        self.list = ListBox(entries, partial(self.choose, by_key=True), on_hover=self.hover)
        if not by_key:
            self.list.select(-1)

    def content(self) -> Sequence[Widget]:
        return [self.list]

    def measure(self, canvas: Canvas) -> int:
        return self.list.width(canvas) + 2 * canvas.px(self.padding)

    def position(self, canvas: Canvas, layout: Layout, box: Rect) -> None:
        box.topleft = round(self.at[0]), round(self.at[1])
        if box.bottom > layout.dialogs.bottom:
            box.bottom = box.top

    @property
    def root(self) -> "Menu":
        return self

    def choose(self, index: int, *, by_key: bool) -> None:
        item = self.items[index]
        if item.children and self.stack is not None:
            self.stack.close_above(self)
            self.stack.push(ChildMenu(self, index, by_key=by_key))
        elif item.action:
            self.root.close()
            item.action()

    def hover(self, index: int) -> None:
        if index != self.list.selected and self.stack is not None:
            self.stack.close_above(self)
            self.list.select(index if self.items[index].entry.enabled else -1)
            if self.items[index].children:
                self.choose(index, by_key=False)

    def sideways(self, way: int) -> None:
        """Left or Right, where neither enters nor leaves a submenu."""

    def accept(self) -> None:
        """Enter with nothing selected does nothing."""

    def key(self, chord: str) -> bool:
        selected = self.list.selected
        if chord == "Right" and selected >= 0 and self.items[selected].children:
            self.choose(selected, by_key=True)
        elif chord == "Left" and self.root is not self:
            self.close()
        elif chord in ("Left", "Right"):
            self.root.sideways(1 if chord == "Right" else -1)
        elif chord == "F10":
            self.root.close()
        else:
            return super().key("Enter" if chord == "Space" else chord)
        return True


class ChildMenu(Menu):
    """A submenu, beside the item of its parent that opened it."""

    def __init__(self, parent: Menu, index: int, *, by_key: bool) -> None:
        super().__init__(parent.items[index].children, (0, 0), by_key=by_key)
        self.parent, self.index = parent, index

    @property
    def root(self) -> Menu:
        return self.parent.root

    def backdrop(self, layout: Layout) -> None:
        return None

    def position(self, canvas: Canvas, layout: Layout, box: Rect) -> None:
        parents_canvas, parents_box = self.parent.arrange(replace(canvas, unit=layout.unit), layout)
        row = dict(self.parent.list.places(parents_canvas, parents_box))[self.index]
        box.topleft = parents_box.right - canvas.px(4), row.y
        if box.right > layout.dialogs.right:
            box.right = parents_box.left + canvas.px(4)


class BarMenu(Menu):
    """A menu under its title in the menu bar."""

    def __init__(
        self,
        name: str,
        names: Sequence[str],
        items: Sequence[MenuItem],
        sideways: Callable[[int], object],
        *,
        by_key: bool,
    ) -> None:
        super().__init__(items, (0, 0), by_key=by_key)
        self.name, self.names, self._sideways = name, names, sideways

    def sideways(self, way: int) -> None:
        self._sideways(way)

    def position(self, canvas: Canvas, layout: Layout, box: Rect) -> None:
        canvas = replace(canvas, unit=layout.unit)
        titles = menu_bar(self.names, lambda _: None).places(canvas, menu_bar_area(canvas, layout.header))
        box.topleft = titles[self.names.index(self.name)][1].bottomleft


def menu_bar(
    names: Sequence[str],
    press: Callable[[str], object],
    hover: Callable[[str], object] | None = None,
    open_name: str = "",
) -> Row:
    def title(name: str) -> Button:
        on_hover = partial(hover, name) if hover else None
        return Button(
            name, partial(press, name), "flat", name == open_name, on_hover=on_hover, target_name=f"{name} menu"
        )

    return Row(tuple(map(title, names)), gap=2)
