"""Actions on whatever line is being typed."""

import re
from dataclasses import replace
from unicodedata import category

from mazeviz.app.actions import wording
from mazeviz.app.actions.clipboard import clipboard_text
from mazeviz.app.focus import Finding, Outline, Typing, Wording
from mazeviz.app.line import Line
from mazeviz.app.state import State
from mazeviz.model.stop import MAX_CAPTION, MAX_TITLE
from mazeviz.view.text.letters import missing


def put(state: State, line: Line) -> None:
    focus = state.focus
    assert isinstance(focus, Typing)
    state.focus = replace(focus, line=line, row=0) if isinstance(focus, Finding) else replace(focus, line=line)
    if isinstance(state.focus, Wording) and line.text != focus.line.text:
        wording.apply(state, state.focus)


def insert(state: State, text: str) -> None:
    if not isinstance(focus := state.focus, Typing):
        return
    is_caption = isinstance(focus, Wording) and focus.field == "caption"
    lines = (
        "".join(char for char in line.expandtabs(1) if category(char) not in ("Cc", "Cs"))
        for line in re.split(r"\r\n?|\n", text)
    )
    text, most = ("\n" if is_caption else " ").join(lines), MAX_CAPTION if is_caption else MAX_TITLE
    put(state, focus.line.inserted(text, most))
    if len(focus.line.text + text) > most:
        state.say(f"This holds at most {most:,} characters, so the rest was left out.")
    elif lacking := missing(text):
        state.say(f"No font here has {' '.join(f'U+{ord(char):04X}' for char in lacking[:4])}. It shows as a box.")


def compose(state: State, text: str) -> None:
    if isinstance(state.focus, Typing):
        put(state, replace(state.focus.line, composing=text))


def move(state: State, way: int) -> None:
    if isinstance(state.focus, Typing):
        put(state, state.focus.line.moved(way))


def erase(state: State, way: int) -> None:
    if isinstance(state.focus, Typing):
        put(state, state.focus.line.erased(way))


def clear(state: State) -> None:
    put(state, Line())


def paste(state: State) -> None:
    insert(state, clipboard_text()[: 2 * MAX_CAPTION])


def close(state: State) -> None:
    if isinstance(state.focus, Typing | Outline):
        state.focus = state.focus.beneath
