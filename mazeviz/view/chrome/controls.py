"""The parts of the panel that take clicks: its tabs, the settings and the tools."""

from collections.abc import Sequence

from pygame import Rect

from mazeviz.view.canvas import CENTRE
from mazeviz.view.chrome.column import Column
from mazeviz.view.markers import icon
from mazeviz.view.scene import Control, Scene
from mazeviz.view.text.fonts import BOLD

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
    canvas, row = column.canvas, column.take(34)
    assert row
    for index, (name, kind) in enumerate(TABS.items()):
        tab = Rect(row.x + index * row.w // len(TABS), row.y, row.w // len(TABS), canvas.px(25))
        if name == chosen:
            canvas.box(tab, canvas.theme.chip, 6)
        canvas.text(name, tab.center, 13, canvas.theme.text if name == chosen else canvas.theme.quiet, BOLD, CENTRE)
        canvas.clickable(tab, kind)


def draw_controls(column: Column, controls: Sequence[Control]) -> None:
    canvas, theme = column.canvas, column.canvas.theme
    height = min(38, (column.room.h / canvas.unit - 62) / len(controls))
    for index, control in enumerate(controls):
        if not (row := column.take(height)):
            return
        canvas.text(control.label, row.midleft, 14.5, theme.text if control.focused else theme.quiet)
        box = Rect(row.right - canvas.px(156), row.y + canvas.px(3), canvas.px(156), row.h - canvas.px(6))
        canvas.box(box, theme.background if control.typing else theme.chip, 6)
        if control.focused:
            canvas.box(box, theme.error if control.error else theme.accent, 6, 2)
        value = canvas.clipped(control.value + "|" * control.typing, 14, box.w - canvas.px(44), BOLD)
        canvas.text(value, box.center, 14, theme.text, BOLD, CENTRE)
        canvas.clickable(row, "control", number=index)
        for way, mark, x in ("back", "‹", box.x), ("next", "›", box.right - canvas.px(26)):
            button = Rect(x, box.y, canvas.px(26), box.h)
            canvas.text(mark, (button.centerx, button.centery - canvas.px(1)), 18, theme.quiet, BOLD, CENTRE)
            canvas.clickable(button, "control", way, index)
        if control.error:
            column.note(control.error, theme.error)
    column.take(8)
    column.note("Size, seed and depth can be typed. Ctrl+Z undoes a change to the maze.")


def draw_tools(column: Column, scene: Scene) -> None:
    canvas = column.canvas
    if not scene.hints or scene.unattended or scene.explorer:
        return
    canvas.text(TOOLS[scene.tool], column.take_last(22).midleft, 13, canvas.theme.quiet)
    row = column.take_last(34)

    def draw_buttons() -> None:
        for index, tool in enumerate(TOOLS):
            button = Rect(
                row.x + index * (row.w - canvas.px(32)) // (len(TOOLS) - 1), row.y, canvas.px(32), canvas.px(32)
            )
            canvas.box(button, canvas.theme.chip, 6)
            if tool == scene.tool:
                canvas.box(button, canvas.theme.accent, 6, 2)
            canvas.stamp(icon(tool, canvas.px(22), canvas.theme), button.center)
            canvas.clickable(button, "tool", tool)

    canvas.draw_cached("tools", row, scene.tool, canvas.theme.panel, draw_buttons)
    column.take_last(8)
