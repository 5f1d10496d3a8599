"""The user interface without its window: events in, time in, frames out."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from math import inf
from pathlib import Path

import pygame
from pygame import Event, Rect, Surface

from mazeviz.app.app import App, as_sentence
from mazeviz.app.commands.file import open_path, quit_app
from mazeviz.app.commands.table import COMMANDS, command_for
from mazeviz.app.commands.user_solver import follow_saves, run_dropped_file
from mazeviz.app.dialogs.help import BlankScreen
from mazeviz.app.keyboard import chord
from mazeviz.app.modes.tools import CostBrush
from mazeviz.app.mouse import Mouse
from mazeviz.app.toolbars import Toolbars
from mazeviz.engine.errors import BadInput
from mazeviz.engine.solvers import is_script_name
from mazeviz.view.renderer import Renderer, lay_out_and_fit
from mazeviz.view.scene import Scene
from mazeviz.view.widgets.text_buffer import TextBuffer

WINDOW_KEYS = "F6", "F7", "F11"
REFOCUS_SECONDS = 0.8  # longer than a keyboard waits before it repeats


class Interface:
    def __init__(self, app: App) -> None:
        self.app = app
        self.mouse = Mouse(app)
        self.toolbars = Toolbars(app, self.mouse.rect_of)
        self.renderer = Renderer()
        self.keys_down: set[int] = set()  # scancodes, since SDL marks no event as a repeat
        self._last_key, self._refocused = "", inf  # and the seconds since a window of ours lost the focus
        self._key_ran_command = False  # if so, its letter is no text for a dialog that the command has opened
        self.density = 1.0  # the surface's pixels for each of the window's points

    @contextmanager
    def handling_input(self) -> Iterator[None]:
        """A refusal shows in the dialog that caused it, or else as a message."""
        app, dialog = self.app, self.app.dialogs.top
        try:
            yield
        except BadInput as error:
            if dialog and dialog is app.dialogs.top and dialog.title:
                dialog.error = as_sentence(error)
            else:
                app.warn(as_sentence(error))
        app.after_input()

    def run(self, command_id: str) -> None:
        """Run a command as a menu would. Tests and benchmarks drive the app by this."""
        with self.handling_input():
            COMMANDS[command_id].run(self.app)

    def handle(self, event: Event) -> None:
        app, mouse = self.app, self.mouse
        at = (event.pos[0] * self.density, event.pos[1] * self.density) if hasattr(event, "pos") else (0, 0)
        if event.type in (pygame.KEYDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            app.wake()
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._key_ran_command = False
        with self.handling_input():
            match event.type:
                case pygame.QUIT | pygame.WINDOWCLOSE:
                    quit_app(app)
                case pygame.KEYDOWN if name := chord(event, digits=self._wants_digits):
                    self._key_down(name, event.scancode)
                case pygame.KEYUP:
                    self.keys_down.discard(event.scancode)
                case pygame.TEXTINPUT if self.buffer and not self._key_ran_command:
                    self._clear_messages()
                    self.buffer.insert(event.text)
                case pygame.TEXTEDITING if self.buffer:
                    self.buffer.composing = event.text
                case pygame.WINDOWFOCUSLOST:
                    self.keys_down.clear()
                    self._refocused = 0
                    if self.buffer:
                        self.buffer.composing = ""
                case pygame.WINDOWLEAVE | pygame.WINDOWSIZECHANGED:
                    mouse.at = None
                case pygame.MOUSEMOTION:
                    mouse.move(at)
                case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                    self._clear_messages()
                    mouse.press(at, event.button)
                case pygame.MOUSEBUTTONUP if event.button <= pygame.BUTTON_RIGHT:
                    mouse.release()
                case pygame.MOUSEWHEEL if event.y:
                    mouse.wheel(event.y)
                case pygame.DROPFILE:
                    (run_dropped_file if is_script_name(event.file) else open_path)(app, Path(event.file).absolute())

    def handle_from_presenter(self, event: Event) -> None:
        """An event of the mouse on the presenter's picture, in pixels. The room sees no buttons or tooltips for it."""
        self.mouse.at = x, y = event.pos  # the wheel has no position of its own
        self.handle(Event(event.type, event.dict | {"pos": (x / self.density, y / self.density)}))
        self.mouse.stage_buttons_left, self.mouse.rested = 0, -inf

    def _key_down(self, name: str, scancode: int) -> None:
        # A key that moves or opens a window takes the focus away, and then its repeats look like new presses.
        is_held_over = name in WINDOW_KEYS and name == self._last_key and self._refocused < REFOCUS_SECONDS
        is_repeat = scancode in self.keys_down or is_held_over
        self.keys_down.add(scancode)
        self._last_key = name
        is_for_input_method = self.buffer and self.buffer.composing and not name.startswith("Ctrl+")
        if not is_for_input_method:
            self.press(name, is_repeat=is_repeat)

    def press(self, name: str, *, is_repeat: bool = False) -> None:
        """A chord goes to the top dialog first. Under one that is not docked, few commands work."""
        app, dialog = self.app, self.app.dialogs.top
        self._clear_messages()
        self.mouse.cancel()
        self.mouse.rested = -inf
        if name == "Escape":  # it does not end a talk, so show what does
            self.mouse.show_stage_buttons()
        command = command_for(app, name)
        is_clicker = name in app.venue.clicker_keys and not app.is_frozen
        if dialog and not is_clicker:
            repeats_here = name not in ("Enter", "Escape", "Space", "Tab", "F1") and not isinstance(dialog, BlankScreen)
            if (is_repeat and not repeats_here) or dialog.key(name):
                return
            if command and not (dialog.docked or command.in_dialogs or command.id in dialog.shortcuts):
                return
        if command and (command.repeats or not is_repeat):
            self._key_ran_command = True
            command.run(app)

    def _clear_messages(self) -> None:
        self.app.say("")
        if self.app.dialogs.top:
            self.app.dialogs.top.error = ""

    @property
    def _wants_digits(self) -> bool:
        top = self.app.dialogs.top
        return top.wants_digits if top else isinstance(self.app.mode.tool, CostBrush)

    @property
    def buffer(self) -> TextBuffer | None:
        """The text that is being typed, if any. The system's input method is on only then."""
        return self.app.dialogs.top.buffer if self.app.dialogs.top else None

    @property
    def caret(self) -> Rect:
        """Where an input method should show its candidates."""
        return next((rect for rect, target in self.mouse.targets if target.kind == "caret"), Rect())

    def update(self, seconds: float) -> None:
        self._refocused += seconds
        self.mouse.rested += seconds
        self.mouse.stage_buttons_left -= seconds
        follow_saves(self.app)
        self.app.update(seconds)

    @property
    def busy(self) -> bool:
        return self.app.busy or self.mouse.awaits_tooltip or self.mouse.stage_buttons_left > 0

    def scene(self) -> Scene:
        scene = self.app.scene()
        scene.controls = replace(self.toolbars.controls(), tooltip=self.mouse.tooltip(), pointer=self.mouse.at)
        if self.mouse.stage_buttons_left > 0:
            scene.controls = replace(scene.controls, stage_buttons=self.toolbars.stage_buttons())
        if self.app.controller.has_notes_window:
            scene.controls = replace(scene.controls, message="", progress=None)  # those are for the presenter
        return scene

    def draw(self, surface: Surface) -> None:
        self.app.resize(surface.size)
        scene = self.scene()
        lay_out_and_fit(surface.size, scene)
        with self.app.jobs.suspended():
            self.mouse.set_targets(self.renderer.draw(surface, scene))
