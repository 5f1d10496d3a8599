"""The parts of the panel that take clicks: its tabs, the settings and the tools."""

from collections.abc import Sequence

from pygame import Rect

from mazeviz.view.chrome.column import Column
from mazeviz.view.markers import icon
from mazeviz.view.paint.letters import BOLD
from mazeviz.view.paint.pen import CENTRE
from mazeviz.view.scene import Control, Scene

TABS = {"Inspect": "inspect", "Inside": "inside", "Settings": "control"}
TOOLS = {
    "goal": "A click sets the goal.",
    "start": "A click moves the start.",
    "more": "A click adds or removes a goal.",
    "treasure": "A click lays or lifts treasure.",
    "hazard": "A click lays or lifts a hazard.",
    "wall": "Drag to draw or erase walls.",
}


def draw_tabs(column: Column, chosen: str) -> None:
    pen, row = column.pen, column.take(34)
    assert row
    for index, (name, kind) in enumerate(TABS.items()):
        tab = Rect(row.x + index * row.w // len(TABS), row.y, row.w // len(TABS), pen.px(25))
        if name == chosen:
            pen.box(tab, pen.theme.chip, 6)
        pen.text(name, tab.center, 13, pen.theme.text if name == chosen else pen.theme.quiet, BOLD, CENTRE)
        pen.clickable(tab, kind)


def draw_controls(column: Column, controls: Sequence[Control]) -> None:
    pen, theme = column.pen, column.pen.theme
    height = min(38, (column.room.h / pen.unit - 62) / len(controls))
    for index, control in enumerate(controls):
        if not (row := column.take(height)):
            return
        pen.text(control.label, row.midleft, 14.5, theme.text if control.focused else theme.quiet)
        box = Rect(row.right - pen.px(156), row.y + pen.px(3), pen.px(156), row.h - pen.px(6))
        pen.box(box, theme.background if control.typing else theme.chip, 6)
        if control.focused:
            pen.box(box, theme.error if control.error else theme.accent, 6, 2)
        value = pen.clipped(control.value + "|" * control.typing, 14, box.w - pen.px(44), BOLD)
        pen.text(value, box.center, 14, theme.text, BOLD, CENTRE)
        pen.clickable(row, "control", number=index)
        for way, mark, x in ("back", "‹", box.x), ("next", "›", box.right - pen.px(26)):
            button = Rect(x, box.y, pen.px(26), box.h)
            pen.text(mark, (button.centerx, button.centery - pen.px(1)), 18, theme.quiet, BOLD, CENTRE)
            pen.clickable(button, "control", way, index)
        if control.error:
            column.note(control.error, theme.error)
    column.take(8)
    column.note("Size, seed and depth can be typed. Ctrl+Z undoes a change to the maze.")


def draw_tools(column: Column, scene: Scene) -> None:
    pen = column.pen
    if not scene.hints or scene.unattended or scene.explorer:
        return
    pen.text(TOOLS[scene.tool], column.take_last(22).midleft, 13, pen.theme.quiet)
    row = column.take_last(34)

    def draw_buttons() -> None:
        for index, tool in enumerate(TOOLS):
            button = Rect(row.x + index * (row.w - pen.px(32)) // (len(TOOLS) - 1), row.y, pen.px(32), pen.px(32))
            pen.box(button, pen.theme.chip, 6)
            if tool == scene.tool:
                pen.box(button, pen.theme.accent, 6, 2)
            pen.stamp(icon(tool, pen.px(22), pen.theme), button.center)
            pen.clickable(button, "tool", tool)

    pen.again("tools", row, scene.tool, pen.theme.panel, draw_buttons)
    column.take_last(8)
