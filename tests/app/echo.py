"""The program, but its title lists the keys and the text that have come. F2 starts and stops typing."""

import pygame

from mazeviz.app.app import App
from mazeviz.app.input.chords import chord
from mazeviz.cli import main

heard = []


def handle(app, event):
    if event.type == pygame.TEXTINPUT:
        heard.append(repr(event.text))
    elif event.type == pygame.KEYDOWN and (name := chord(event)):
        heard.append(name)
        app.state.running = name != "Ctrl+Q"


if __name__ == "__main__":
    App.handle = handle
    App.typing = property(lambda _: heard.count("F2") % 2 == 1)
    App.title = lambda _: " ".join([*heard, "|"])
    raise SystemExit(main([]))
