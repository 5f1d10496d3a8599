"""The program, but its title lists the keys and the text that have come. F2 starts and stops typing."""

import pygame

from mazeviz.app.app import App
from mazeviz.app.interface import Interface
from mazeviz.app.keyboard import chord
from mazeviz.cli import main
from mazeviz.view.widgets.text_buffer import TextBuffer

heard = []


def handle(interface, event):
    if event.type == pygame.TEXTINPUT:
        heard.append(repr(event.text))
    elif event.type == pygame.KEYDOWN and (name := chord(event)):
        heard.append(name)
        interface.app.running = name != "Ctrl+Q"


if __name__ == "__main__":
    Interface.handle = handle
    Interface.buffer = property(lambda _: TextBuffer() if heard.count("F2") % 2 else None)
    App.title = lambda _: " ".join([*heard, "|"])
    raise SystemExit(main([]))
