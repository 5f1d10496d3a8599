"""The controls round the board, made from the command table for each frame."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from mazeviz.app.app import App
from mazeviz.app.commands.search import RULE_LABELS
from mazeviz.app.commands.table import (
    COMMANDS,
    MENUS,
    SPEED_MENU,
    TAB_MENUS,
    Items,
    open_menu,
    open_popup,
)
from mazeviz.app.commands.tabs import TABS
from mazeviz.app.dialogs.menu import BarMenu, menu_bar
from mazeviz.app.dialogs.sample_editor import thumbnails
from mazeviz.app.keyboard import for_this_keyboard
from mazeviz.app.modes.board_input import CommandHint
from mazeviz.app.modes.tools import COST_BRUSHES, GOAL, WALLS, Brush
from mazeviz.app.user_solver_controls import controls_below_code, controls_beside_code, running_progress
from mazeviz.engine.terrain import MUD, PLAIN, WATER
from mazeviz.model.moment import Phase
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.scene import Controls, DocumentStatus, TaskProgress
from mazeviz.view.widgets.basic import Button, Label, Row, Stack, Widget

MAX_HINTS = 5


class Toolbars:
    """`rect_of` finds a control of the last frame by its label, so that a menu can open beside it."""

    def __init__(self, app: App, rect_of: Callable[[str], Rect]) -> None:
        self.app, self.rect_of = app, rect_of

    def controls(self) -> Controls:
        """The stage shows no bars, so there they are left empty."""
        app = self.app
        bars = self.menu_bar, self.tabs, self.transport, self.actions, self.hints
        menus, tabs, transport, actions, hints = (bar() if app.look.metrics.for_pointing else Row(()) for bar in bars)
        return Controls(
            menus,
            self.document_status(),
            tabs,
            transport,
            actions,
            hints,
            self.in_use(),
            controls_beside_code(app, self.button),
            tuple(app.dialogs),
            for_this_keyboard(app.message),
            app.io.progress or running_progress(app) or self.engine_progress(),
            is_still=app.is_still,
            message_is_warning=app.message_is_warning,
        )

    def run(self, command_id: str) -> None:
        """A click on a control closes any menu or dialog, but leaves a form in the panel open."""
        if (top := self.app.dialogs.top) and not top.docked:
            self.app.dialogs.close_all()
        COMMANDS[command_id].run(self.app)

    def button(self, command_id: str, label: str = "", **look: Any) -> Button:
        command = COMMANDS[command_id]
        refusal = command.refusal(self.app)
        tooltip = refusal or (f"{command.label} ({command.shown_key})" if command.keys else command.label)
        return Button(
            label or command.label, partial(self.run, command_id), enabled=not refusal, tooltip=tooltip, **look
        )

    def popup(self, label: str, items: Items) -> None:
        rect = self.rect_of(label)
        is_low = rect.centery > self.app.size[1] / 2
        open_popup(self.app, items, rect.topleft if is_low else rect.bottomleft)

    @property
    def open_menu_name(self) -> str:
        bottom = self.app.dialogs[0] if self.app.dialogs else None
        return bottom.name if isinstance(bottom, BarMenu) else ""

    def menu_bar(self) -> Row:
        def press(name: str) -> None:
            if name == self.open_menu_name:
                self.app.dialogs.close_all()
            else:
                open_menu(self.app, name)

        def hover(name: str) -> None:
            if self.open_menu_name not in ("", name):
                open_menu(self.app, name)

        return menu_bar(list(MENUS), press, hover, self.open_menu_name)

    def document_status(self) -> DocumentStatus:
        document, talk = self.app.user_session.document, self.app.user_session.talk
        chapter = f", chapter {talk.index + 1} of {len(talk.chapters)}" if len(talk.chapters) > 1 else ""
        autosaver, status = self.app.io.autosaver, self.app.controller.status()
        if autosaver.has_unsafe_document and not (status and status.is_warning):
            name = document.file.path.stem if document.file else talk.chapter.full_label
            return DocumentStatus(name, "autosave failed", f"Save with Ctrl+S: {autosaver.failure}", is_warning=True)
        if status:
            return status
        if document.file:
            state = "saved" if document.is_saved(talk) else "edited"
            return DocumentStatus(document.file.path.stem + chapter, state, str(document.file.path))
        name = (talk.chapters[0].title or "Untitled talk") if talk.has_stops_or_chapters else talk.chapter.full_label
        state = "autosaved only" if document.has_work(talk) else "not saved"
        return DocumentStatus(name + chapter, state, "Ctrl+S saves it under a name. Ctrl+O lists all autosaves.")

    def tabs(self) -> Row:
        app = self.app
        buttons = (
            Button(name, partial(COMMANDS[tab.command].run, app), "tab", name == app.tab, tooltip=tab.tooltip)
            for name, tab in TABS.items()
        )
        return Row(tuple(buttons), gap=2)

    def actions(self) -> Row:
        """The mode's own buttons, after any that open a menu of what else its tab has."""
        menus = TAB_MENUS.get(self.app.mode.tab, {})
        buttons = (Button(label, partial(self.popup, label, items)) for label, items in menus.items())
        return Row((*buttons, *self.row_of(self.app.mode.actions()).children))

    def transport(self) -> Row:
        app = self.app
        if instead := app.controller.buttons():
            return self.row_of(instead)
        is_running, speed = app.player.playing or app.controller.unattended, f"{app.player.speed:g}×"
        buttons = (
            self.button("play.back", style="flat", icon="back"),
            self.button("play.toggle", style="round", icon="pause" if is_running else "play"),
            self.button("play.forward", style="flat", icon="forward"),
            Button(speed, partial(self.popup, speed, SPEED_MENU), tooltip="Speed (+ and -)"),
        )
        return Row(buttons, gap=6)

    def stage_buttons(self) -> Row:
        return replace(self.row_of(self.app.venue.buttons), gap=4)

    def row_of(self, offers: Sequence[CommandHint]) -> Row:
        def is_on(offer: CommandHint) -> bool:
            return offer.command == "walk.fog" and self.app.mode.walk.fog

        return Row(tuple(self.button(offer.command, offer.label, selected=is_on(offer)) for offer in offers))

    def hints(self) -> Row:
        app, top = self.app, self.app.dialogs.top
        hints = [CommandHint("", label, keys) for keys, label in top.hints] if top else app.controller.hints()
        buttons = []
        for command_id, label, keys in hints:
            if not command_id:
                buttons.append(Button(label, lambda: None, "flat", keys=for_this_keyboard(keys)))
            elif not COMMANDS[command_id].refusal(app):
                buttons.append(
                    Button(label, partial(self.run, command_id), "flat", keys=keys or COMMANDS[command_id].shown_key)
                )
        return Row(tuple(buttons[:MAX_HINTS]))

    def in_use(self) -> Stack:
        """The tool and the route rule show in the panel only while they are not the usual ones."""
        app, tool = self.app, self.app.mode.tool
        rows: list[Widget] = []
        if not app.venue.shows_tool:
            return Stack(())
        if app.chapter.rule != "shortest":
            rows.append(self.button("search.next_rule", RULE_LABELS[app.chapter.rule]))
        if tool is not GOAL:
            rows += [Label(tool.label, 15, "text", BOLD), Label(tool.help, 13)]
            if isinstance(tool, Brush):
                brushes = {
                    "Wall": WALLS,
                    "Mud": COST_BRUSHES[MUD],
                    "Water": COST_BRUSHES[WATER],
                    "Dry": COST_BRUSHES[PLAIN],
                }
                rows.append(Row(tuple(self.brush_button(each, name) for name, each in brushes.items()), "fill", 4))
                costs = (self.brush_button(each, str(cost)) for cost, each in COST_BRUSHES.items())
                rows.append(Row(tuple(costs), "fill", 2))
            rows.append(self.button("view.escape", "Put the tool away"))
        if tool is GOAL:
            rows += controls_below_code(app, self.button)
        if not rows and self.offers_samples:
            rows += [
                self.button("maze.sample", "Draw on the sample…" if app.settings.sample else "From a drawing…"),
                Row(thumbnails(app), "fill", 4),
            ]
        return Stack(tuple(rows), 5)

    @property
    def offers_samples(self) -> bool:
        """Until the search, while the panel has nothing else to show."""
        app, mode = self.app, self.app.mode
        is_busy = (
            mode.overlays.code_panel or mode.walk.is_active or not mode.cursor.is_idle or app.controller.unattended
        )
        is_one_maze = app.chapter.settings and not app.chapter.compare
        return bool(is_one_maze and app.player.moment.phase in (Phase.GROW, Phase.GOAL) and not is_busy)

    def brush_button(self, brush: Brush, label: str) -> Button:
        return self.button(f"tool.{brush.id}", label, selected=brush is self.app.mode.tool)

    def engine_progress(self) -> TaskProgress | None:
        app, timeline = self.app, self.app.timeline
        is_waiting = app.controller.busy or not timeline.knows(app.player.requested)
        if is_waiting and not (timeline.complete or timeline.running_user_code) and not app.controller.unattended:
            return TaskProgress("Working ahead…", timeline.offset(app.player.moment, timeline.share))
        return None
