"""The app without its window: events in, time in, frames out."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pygame
from pygame import Event, Surface

from mazeviz.app.actions import filing, form, typing
from mazeviz.app.focus import Curtain, Picking, Typing
from mazeviz.app.input import keys
from mazeviz.app.input.chords import chord
from mazeviz.app.input.pointer import Pointer
from mazeviz.app.moving import is_moving, move
from mazeviz.app.settling import refusals_told, settle
from mazeviz.app.staging import cursor_of, scene_of, title_of
from mazeviz.app.state import Message, State
from mazeviz.app.unattended import Unattended
from mazeviz.view.renderer import Renderer
from mazeviz.view.scene import Scene

LONGEST_TICK = 0.1  # seconds; a stalled clock must not skip the show


class App:
    def __init__(self, state: State) -> None:
        self.state = state
        self.pointer = Pointer(state)
        self.unattended = Unattended()
        self.renderer = Renderer()
        self.held: set[int] = set()  # SDL marks no event as a repeat
        self.density = 1.0  # the surface's pixels for each of the window's points

    @contextmanager
    def telling(self) -> Iterator[None]:
        with refusals_told(self.state):
            yield
        settle(self.state)

    def handle(self, event: Event) -> None:
        state, pointer = self.state, self.pointer
        at = (event.pos[0] * self.density, event.pos[1] * self.density) if hasattr(event, "pos") else pointer.at
        digits = isinstance(state.focus, Picking) or form.takes_text(state)
        state.idle *= event.type not in (pygame.KEYDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN)
        with self.telling():
            match event.type:
                case pygame.QUIT | pygame.WINDOWCLOSE:
                    state.running = False
                case pygame.KEYDOWN if name := chord(event, digits=digits):
                    repeat = event.scancode in self.held
                    self.held.add(event.scancode)
                    pointer.cancel()
                    state.message = Message()
                    if not self.turns_page(name):
                        keys.press(state, name, repeat=repeat)
                case pygame.TEXTINPUT:
                    typing.insert(state, event.text)
                case pygame.TEXTEDITING:
                    typing.compose(state, event.text)
                case pygame.KEYUP:
                    self.held.discard(event.scancode)
                case pygame.WINDOWFOCUSLOST:
                    self.held.clear()
                case pygame.MOUSEMOTION:
                    pointer.move(at)
                case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                    pointer.cancel()
                    state.message = Message()
                    pointer.press(at, event.button)
                case pygame.MOUSEBUTTONUP if event.button <= pygame.BUTTON_RIGHT:
                    pointer.release()
                case pygame.MOUSEWHEEL if event.y:
                    pointer.wheel(event.y)
                case pygame.DROPFILE:
                    filing.open_path(state, Path(event.file).absolute())

    def turns_page(self, chord: str) -> bool:
        """Only the last frame knows whether the keys needed more than one page."""
        curtain, paged = self.state.focus, any(target.kind == "pages" for _, target in self.pointer.targets)
        if turns := isinstance(curtain, Curtain) and curtain.kind == "keys" and paged and chord in ("F1", "?"):
            assert isinstance(curtain, Curtain)
            self.state.focus = replace(curtain, page=curtain.page + 1)
        return turns

    def update(self, seconds: float) -> None:
        state, work = self.state, self.state.session.work
        state.idle += seconds
        state.message.seconds -= seconds
        if state.message.seconds <= 0:
            state.message = Message()
        seconds = 0 if isinstance(state.focus, Curtain) else min(seconds, LONGEST_TICK)
        with self.telling():
            state.session.catch_up()
            filing.collect(state)
            state.player.update(seconds)
            self.unattended.update(state, seconds)
        if state.session.work is not work:
            self.pointer.cancel()
        move(state, seconds)

    @property
    def lively(self) -> bool:
        """Whether something on screen moves, or is about to."""
        state = self.state
        passing = self.unattended.fade or (cursor_of(state) and state.look.clean)
        waiting = state.tour.pending or state.wants_walk
        return bool(state.player.target or state.unattended or is_moving(state) or passing or waiting)

    @property
    def busy(self) -> bool:
        """Whether the next frame may differ from the last, even if nobody does anything."""
        state = self.state
        return state.desk.busy or ((self.lively or bool(state.jobs.recording)) and not isinstance(state.focus, Curtain))

    @property
    def typing(self) -> bool:
        """Whether a field wants text in any script, and so the system's input method."""
        return isinstance(self.state.focus, Typing)

    def scene(self) -> Scene:
        return replace(scene_of(self.state), fade=self.unattended.fade)

    def title(self) -> str:
        return title_of(self.state)

    def draw(self, surface: Surface) -> None:
        state = self.state
        if state.desk.wants_picture:
            state.desk.wants_picture = False
            self.renderer.draw(surface, self.scene().still())
            filing.save_picture(state, surface)
        if isinstance(state.focus, Curtain) and state.focus.kind == "blank":
            surface.fill("black")
        else:
            with state.jobs.held():
                self.pointer.targets = self.renderer.draw(surface, self.scene())
