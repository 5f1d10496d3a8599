"""Drives the real app with made-up events and a made-up clock."""

import time
from pathlib import Path

import pygame

from mazeviz import Settings
from mazeviz.app.app import App
from mazeviz.app.input.chords import NAMED
from mazeviz.app.state import State
from mazeviz.files.document import Document
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import Moment
from mazeviz.model.talk import Talk
from mazeviz.view.layout import Look

CODES = {name: code for code, name in reversed(NAMED.items()) if len(name) > 1}


def key_event(chord):
    name = chord.removeprefix("Ctrl+").removeprefix("Shift+")
    mod = pygame.KMOD_CTRL * ("Ctrl+" in chord) | pygame.KMOD_SHIFT * ("Shift+" in chord)
    key, text = (CODES[name], "") if name in CODES else (ord(name.lower()), name.lower())
    return pygame.Event(pygame.KEYDOWN, key=key, mod=mod, unicode=text, scancode=1000 + key % 1000)


class Driver:
    """If `patient`, it lets the engine finish before each frame, so that tests do not depend on its speed."""

    def __init__(self, chapter=None, size=(1280, 720), *, patient=True, looping=False, **look):
        document = (
            Document(chapter) if isinstance(chapter, Talk) else Document.of(chapter or Chapter(Settings(14, 8, 7)))
        )
        self.state = State(document, Look(**look), looping=looping)
        self.app, self.surface, self.patient = App(self.state), pygame.Surface(size, 0, 32), patient
        self.tick(0)

    def send(self, kind, **fields):
        self.app.handle(pygame.Event(kind, **fields))

    def press(self, chords, *, draw=True):
        for chord in chords.split():
            event = key_event(chord)
            self.app.handle(event)
            self.send(pygame.KEYUP, scancode=event.scancode)
            self.tick(0, draw=draw)
        return self

    def write(self, text):
        """As an input method hands it over."""
        self.send(pygame.TEXTINPUT, text=text)
        return self.tick(0)

    def click(self, at, button=1):
        return self.drag(at, button=button)

    def drag(self, *points, button=1):
        self.send(pygame.MOUSEBUTTONDOWN, pos=points[0], button=button)
        for at in points[1:]:
            self.send(pygame.MOUSEMOTION, pos=at)
            self.tick(0)
        self.send(pygame.MOUSEBUTTONUP, pos=points[-1], button=button)
        return self.tick(0)

    def point(self, square):
        self.send(pygame.MOUSEMOTION, pos=self.pixel(square))
        return self

    def pixel(self, square):
        return self.state.camera.centre(square)

    def target(self, kind, name="", number=None):
        found = (
            rect for rect, it in self.app.pointer.targets if it[:2] == (kind, name) and number in (None, it.number)
        )
        return next(found)

    def tick(self, seconds, *, draw=True):
        if self.patient:
            self.state.session.wait(everything=True)
        self.app.update(seconds)
        if draw:
            self.app.draw(self.surface)
        return self

    def drop(self, name, text=None):
        if text:
            Path(name).write_text(text)
        self.send(pygame.DROPFILE, file=name)
        while self.state.desk.opening:
            self.tick(0)
        return self

    def hold(self, phase, step, part=0):
        """Pause at a moment, with nothing over the board."""
        self.state.player.hold(Moment(phase, step, part))
        self.rest()
        self.state.cursor = None
        self.state.say("")
        return self.tick(0)

    def rest(self):
        """Let time pass until nothing moves. Gives how much did."""
        seconds = 0
        while self.app.busy:
            self.tick(0.05, draw=False)
            seconds += 0.05
            time.sleep(0.0002)
        self.tick(0)
        return seconds

    @property
    def title(self):
        return self.app.title()

    def picture(self):
        self.rest()
        return pygame.image.tobytes(self.surface, "RGB")
