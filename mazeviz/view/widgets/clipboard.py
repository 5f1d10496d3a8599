"""The system's clipboard."""

import pygame

from mazeviz.engine.errors import BadInput


def clipboard_text() -> str:
    try:
        return pygame.scrap.get_text()
    except UnicodeDecodeError as error:
        raise BadInput("The clipboard’s text is not UTF-8. Copy it again from a text editor.") from error
    except pygame.error as error:
        raise BadInput("The clipboard cannot be read. If the text is long, save it and open the file.") from error


def copy_to_clipboard(text: str) -> None:
    try:
        pygame.scrap.put_text(text)
    except pygame.error as error:
        raise BadInput(f"There is no clipboard here. The text is: {text}") from error
