"""Drives the real app with made-up events and a made-up clock."""

import time
from itertools import pairwise
from pathlib import Path

import pygame

from mazeviz.app.app import App
from mazeviz.app.interface import Interface
from mazeviz.app.keyboard import NAMED
from mazeviz.engine.settings import Settings
from mazeviz.files.contents import Contents
from mazeviz.files.opening import open_file
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import Moment
from mazeviz.model.talk import Talk
from mazeviz.view.layout import Look
from mazeviz.view.phases import caption_of
from tests.picture import Picture

CODES = {name: code for code, name in reversed(NAMED.items()) if len(name) > 1}
WAYS = {(1, 0): "right", (-1, 0): "left", (0, 1): "down", (0, -1): "up"}
PATIENCE = 60  # real seconds, after which a wait fails


def key_event(chord):
    name = chord.removeprefix("Ctrl+").removeprefix("Shift+")
    mod = (pygame.KMOD_CTRL if "Ctrl+" in chord else 0) | (pygame.KMOD_SHIFT if "Shift+" in chord else 0)
    key, text = (CODES[name], "") if name in CODES else (ord(name.lower()), name.lower())
    return pygame.Event(pygame.KEYDOWN, key=key, mod=mod, unicode=text, scancode=1000 + key % 1000)


def on_disk():
    """Every saved show, autosave and backup."""
    return [open_file(path) for path in Path().rglob("*.mazeviz")]


class Driver:
    """If `patient`, it lets the engine finish before each frame, so that tests do not depend on its speed."""

    def __init__(self, subject=None, size=(1280, 720), *, patient=True, preferences=None, **look):
        subject = subject or Chapter(Settings(14, 8, 7))
        subject = Talk((subject,)) if isinstance(subject, Chapter) else subject
        self.app = App(subject if isinstance(subject, Contents) else Contents(subject), Look(**look), preferences)
        self.ui, self.surface, self.patient = Interface(self.app), pygame.Surface(size, 0, 32), patient
        self.tick(0)

    chapter = property(lambda self: self.app.chapter)
    talk = property(lambda self: self.app.user_session.talk)
    mode = property(lambda self: self.app.mode)
    board = property(lambda self: self.app.session.board)
    camera = property(lambda self: self.app.mode.camera)
    player = property(lambda self: self.app.player)
    walker = property(lambda self: self.app.mode.walk.walker)
    dialog = property(lambda self: self.app.dialogs.top)
    message = property(lambda self: self.app.message)
    title = property(lambda self: self.app.title())
    caption = property(lambda self: caption_of(self.app.scene()))

    def run(self, command_ids, *, draw=True):
        for command_id in command_ids.split():
            self.ui.run(command_id)
            self.tick(0, draw=draw)
        return self

    def press(self, chords, *, draw=True):
        """For dialogs, and for tests of the keys themselves."""
        for chord in chords.split():
            event = key_event(chord)
            self.ui.handle(event)
            self.send(pygame.KEYUP, scancode=event.scancode)
            self.tick(0, draw=draw)
        return self

    def send(self, kind, **fields):
        self.ui.handle(pygame.Event(kind, **fields))

    def write(self, text):
        """As an input method hands it over."""
        self.send(pygame.TEXTINPUT, text=text)
        return self.tick(0)

    def click(self, at, button=1):
        return self.drag(at, button=button)

    def click_on(self, *labels):
        for label in labels:
            rect = self.ui.mouse.rect_of(label)
            assert rect, f"nothing on screen is called {label}"
            self.click(rect.center)
        return self

    def drag(self, *points, button=1):
        self.send(pygame.MOUSEBUTTONDOWN, pos=points[0], button=button)
        for at in points[1:]:
            self.send(pygame.MOUSEMOTION, pos=at)
            self.tick(0)
        self.send(pygame.MOUSEBUTTONUP, pos=points[-1], button=button)
        return self.tick(0)

    def point(self, square):
        x, y = self.pixel(square)
        for at in (x + 0.01, y), (x, y):
            self.send(pygame.MOUSEMOTION, pos=at)
        return self

    def pixel(self, square):
        return self.camera.centre(square)

    def target(self, kind, number=None):
        return next(rect for rect, it in self.ui.mouse.targets if it.kind == kind and number in (None, it.number))

    def add_stop(self, caption, notes=""):
        self.run("talk.add_stop").write(caption)
        return (self.press("Tab").write(notes) if notes else self).press("Enter")

    def save_as(self, name):
        return self.run("file.save_as").write(name).press("Enter").rest()

    def walk_along(self, route):
        for (x, y), (u, v) in pairwise(route):
            self.run(f"walk.{WAYS[u - x, v - y]}", draw=False)
        return self

    def drop(self, name, text=None):
        if text:
            Path(name).write_text(text, "utf-8")
        self.send(pygame.DROPFILE, file=name)
        return self.until(lambda: "open" not in self.app.io.tasks, 0)

    def quit(self):
        self.app.close()
        return self

    def tick(self, seconds, *, draw=True):
        if self.patient:
            self.app.session.wait(PATIENCE, everything=True)
        self.ui.update(seconds)
        if draw:
            self.ui.draw(self.surface)
        return self

    def until(self, condition, seconds=0.05):
        """Let frames of so many seconds pass until the condition holds."""
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline
            self.tick(seconds, draw=False)
            time.sleep(0.0002)
        return self.tick(0)

    def rest(self):
        """Let time pass until nothing moves. A message stays."""

        def is_still():
            self.app.message_seconds = max(self.app.message_seconds, 1)
            return not self.app.busy

        return self.until(is_still)

    def hold(self, phase, step, part=0):
        """Pause at a moment, with nothing over the board."""
        self.player.hold(Moment(phase, step, part))
        self.rest()
        self.mode.cursor.hide()
        self.app.say("")
        return self.tick(0)

    def picture(self):
        self.rest()
        return Picture(self.surface)

    def board_picture(self):
        self.rest()
        return Picture(self.surface.subsurface(self.camera.area))
