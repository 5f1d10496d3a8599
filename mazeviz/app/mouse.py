"""What the mouse does. Positions here are in the surface's pixels."""

from collections.abc import Callable
from functools import partial
from math import dist, inf

import pygame
from pygame import Rect

from mazeviz.app.app import App
from mazeviz.app.commands.playback import jump
from mazeviz.app.commands.table import COMMANDS, open_context_menu
from mazeviz.app.dialogs.menu import Menu
from mazeviz.app.keyboard import for_this_keyboard
from mazeviz.app.modes.board_input import Drag
from mazeviz.engine.arrays import Position
from mazeviz.model.moment import END, Moment, Phase
from mazeviz.view.graphics.canvas import Point, Target, target_at
from mazeviz.view.scene import Tooltip
from mazeviz.view.widgets.dialog import Dialog

SLOP = 5  # a press that moves less far than this is a click
TOOLTIP_SECONDS = 0.5
STAGE_BUTTON_SECONDS = 2.5


class Mouse:
    def __init__(self, app: App) -> None:
        self.app = app
        self.targets: list[tuple[Rect, Target]] = []  # of the last frame, the topmost last
        self.at: Point | None = None  # None outside the window
        self.rested = 0.0  # seconds since it moved; below 0 after a click or a key, which puts a tooltip away
        self.stage_buttons_left = 0.0  # seconds for which the room can see the buttons of a talk
        self.pressed: Point | None = None  # on a board, and not yet a drag
        self.drag: Drag | None = None
        self.on_release: Callable[[], object] | None = None
        self._board_offset = 0, 0  # of the board that it is on, from the first one, which is the camera's
        self._mode = app.mode  # that a press or a drag began in
        self._is_on_board = False  # whether it began on a board
        self._drawn_dialogs: list[Dialog] = []

    def set_targets(self, targets: list[tuple[Rect, Target]]) -> None:
        self.targets, self._drawn_dialogs = targets, list(self.app.dialogs)

    def under(self, at: Point) -> tuple[Rect, Target]:
        """Nothing is, if a dialog has opened or closed since the last frame."""
        return target_at(self.targets if self._drawn_dialogs == self.app.dialogs else [], at)

    def show_stage_buttons(self) -> None:
        self.stage_buttons_left = STAGE_BUTTON_SECONDS if self.app.venue.buttons else 0

    def rect_of(self, name: str) -> Rect:
        return next((rect for rect, target in reversed(self.targets) if target.name == name), Rect())

    @property
    def awaits_tooltip(self) -> bool:
        return bool(self.at and 0 <= self.rested < TOOLTIP_SECONDS and self.under(self.at)[1].tooltip)

    def tooltip(self) -> Tooltip | None:
        if not self.at or self.drag or self.rested < TOOLTIP_SECONDS:
            return None
        rect, target = self.under(self.at)
        return Tooltip(for_this_keyboard(target.tooltip), rect, self.at) if target.tooltip else None

    def on_first_board(self, at: Point) -> Point:
        """The same spot on the camera's board. A drag stays on the board that it began on."""
        (rect, target), area = self.under(at), self.app.mode.camera.area
        if target.kind == "board" and not self.drag and not self.pressed:
            self._board_offset = rect.x - area.x, rect.y - area.y
        return at[0] - self._board_offset[0], at[1] - self._board_offset[1]

    def square_at(self, at: Point) -> Position | None:
        """The square of the maze under a pixel, if there is one."""
        if self.under(at)[1].kind != "board":
            return None
        square = self.app.mode.camera.square_at(self.on_first_board(at))
        return square if self.app.chapter.nearest(square) == square else None

    def move(self, at: Point) -> None:
        app, last = self.app, self.at
        self.at, self.rested = at, 0
        if last not in (None, at):
            self.show_stage_buttons()
        if (self.pressed or self.drag) and self._mode is not app.mode and self._is_on_board:
            self.cancel()
        if self.pressed and dist(at, self.pressed) > SLOP:
            self._begin_board_drag(self.pressed)
        if self.drag:
            self.drag(at)
        elif hover := self.under(at)[1].hover:
            hover(at)
        elif last not in (None, at):  # a window that opens under the mouse is told of a move
            square = self.square_at(at)
            if square or not app.dialogs:
                app.mode.active.hover(square)

    def press(self, at: Point, button: int) -> None:
        app, (rect, target) = self.app, self.under(at)
        self.cancel()
        self.at, self.rested, self._mode = at, -inf, app.mode
        self.show_stage_buttons()
        self._is_on_board = target.kind == "board"
        if target.kind == "backdrop" and target.press:
            target.press(at)
        elif button == pygame.BUTTON_MIDDLE and target.kind == "board":
            self.drag = self._pan_from(at)
        elif button == pygame.BUTTON_RIGHT and (target.kind == "board" or app.venue.menu or app.look.clean):
            app.mode.cursor.put(self.square_at(at) or app.mode.cursor.square)
            open_context_menu(app, at)
        elif button == pygame.BUTTON_LEFT:
            self._press_left(rect, target, at)

    def _press_left(self, rect: Rect, target: Target, at: Point) -> None:
        app = self.app
        match target.kind:
            case "widget" if target.press:
                if (top := app.dialogs.top) and target.name not in (top.focus.name, "Cancel"):
                    top.commit_typing()
                self.drag = target.drag
                target.press(at)
            case "board":
                self.on_first_board(at)
                app.mode.cursor.board = target.number
                self.pressed = at
            case "command":
                COMMANDS[target.name].run(app)
            case "card" if app.venue.card_command:
                COMMANDS[app.venue.card_command].run(app)
            case "timeline":
                self._begin_scrub(rect.inflate(-2 * target.number, 0), at)
            case "phase":
                jump(app, Moment(Phase(target.number), 1))
            case "overview":
                self.drag = partial(self._look_at, rect)
                self.drag(at)
            case "" | "document" if isinstance(app.dialogs.top, Menu) and self._drawn_dialogs == app.dialogs:
                app.dialogs.close_all()

    def release(self) -> None:
        app, pressed = self.app, self.pressed
        square = self.square_at(pressed) if pressed and self._mode is app.mode else None
        self.cancel()
        if square and not app.mode.active.click(square):
            app.mode.cursor.put(square)
            COMMANDS["cursor.activate"].run(app)

    def cancel(self) -> None:
        on_release = self.on_release
        self.pressed = self.drag = self.on_release = None
        self.app.mode.camera.carried = False
        if on_release:
            on_release()

    def wheel(self, notches: int) -> None:
        top, target = self.app.dialogs.top, self.under(self.at)[1] if self.at else Target("")
        if top and not top.docked:
            top.scroll(-2 * notches)
        elif not self.at:
            self.app.mode.camera.zoom_on(notches, self.app.mode.active.subject)
        elif target.kind == "listing":
            self.app.mode.scroll_listing(target.name, target.number - 3 * notches)
        elif target.kind not in ("widget", "dialog", "panel"):
            self.app.mode.camera.zoom(notches, self.on_first_board(self.at))

    def _begin_board_drag(self, start: Point) -> None:
        """A drag pans, unless the mode has a use for it."""
        app, offset = self.app, self._board_offset
        self.pressed, origin = None, (start[0] - offset[0], start[1] - offset[1])
        if app.controller.takes_guesses or not app.mode.active.drag_from(origin):
            self.drag = self._pan_from(start)
            return
        self._mode = app.take_board()  # which may have stopped the loop, and made another mode
        if edit := app.mode.active.drag_from(origin):
            self.drag = lambda at: edit((at[0] - offset[0], at[1] - offset[1]))

    def _pan_from(self, last: Point) -> Drag:
        def pan(at: Point) -> None:
            nonlocal last
            self.app.mode.camera.pan(at[0] - last[0], at[1] - last[1])
            last = at

        return pan

    def _begin_scrub(self, rail: Rect, at: Point) -> None:
        """The show waits while the playhead is held, and then goes on from a whole step if it was playing."""
        app, was_playing = self.app, self.app.player.playing

        def scrub(at: Point) -> None:
            moment = app.timeline.at((at[0] - rail.x) / max(rail.w, 1), app.timeline.share)
            app.player.paused = True
            jump(app, moment)
            if moment == END:
                app.mode.take_default_goal()

        def let_go() -> None:
            wanted = app.player.requested
            app.player.paused = not was_playing
            app.player.seek(wanted if wanted.step == inf else Moment(wanted.phase, wanted.current))

        self.drag, self.on_release = scrub, let_go
        scrub(at)

    def _look_at(self, overview: Rect, at: Point) -> None:
        camera = self.app.mode.camera
        across, down = (at[0] - overview.x) / overview.w, (at[1] - overview.y) / overview.h
        camera.aim((across * camera.size[0], down * camera.size[1]), camera.target[2])
