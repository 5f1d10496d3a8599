"""Text that is being edited: its caret, selection and undo, and the keys that work on it."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from unicodedata import category

from mazeviz.engine.errors import BadInput
from mazeviz.view.widgets.clipboard import clipboard_text, copy_to_clipboard

CHARACTER, WORD = r"\X", r"\w\X*?(?=\W|\Z)"  # a character is all that a reader takes for one, such as a flag


def spans(pattern: str, text: str) -> list[tuple[int, int]]:
    if pattern == CHARACTER and text.isascii() and "\r\n" not in text:
        return [(index, index + 1) for index in range(len(text))]
    import regex  # late, since it takes as long as two frames

    return [match.span() for match in regex.finditer(pattern, text)]


class EditState(NamedTuple):
    text: str
    caret: int
    anchor: int  # the other end of the selection, or the caret if there is none


class TextBuffer:
    """`changed` is called with the text after each edit."""

    def __init__(
        self,
        text: str = "",
        changed: Callable[[str], object] | None = None,
        *,
        limit: int = 1000,
        multiline: bool = False,
    ) -> None:
        self.text, self.changed, self.limit, self.multiline = text, changed, limit, multiline
        self.caret = self.anchor = len(text)
        self.composing = ""  # what an input method has not yet handed over
        self._undo: list[EditState] = []
        self._redo: list[EditState] = []
        self._in_word = False  # the letters of one word are undone together

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    def reset(self, text: str, *, selected: bool = False) -> None:
        """Other text, put in by the program."""
        self.text, self.caret, self.anchor = text, len(text), 0 if selected else len(text)

    def move_to(self, caret: int, *, select: bool = False) -> None:
        self.caret, self.anchor, self._in_word = caret, self.anchor if select else caret, False

    def insert(self, text: str) -> None:
        """In place of the selection. Raises BadInput if only a part fits, after inserting that part."""
        lines = re.split(r"\r\n?|\n", text[: 2 * self.limit].expandtabs(4))
        clean = ["".join(char for char in line if category(char) not in ("Cc", "Cs")) for line in lines]
        text, (start, end) = ("\n" if self.multiline else " ").join(clean), self.selection
        room = max(self.limit - len(self.text) + end - start, 0)
        fitting = max((last for _, last in spans(CHARACTER, text) if last <= room), default=0)
        self.composing = ""
        self._replace(start, end, text[:fitting], joins_last=self._in_word and text.isalnum())
        self._in_word = text.isalnum()
        if fitting < len(text):
            raise BadInput(f"This holds at most {self.limit:,} characters, so the rest was left out.")

    def key(self, chord: str) -> bool:
        """Gives whether the key is one for editing text."""
        plain = chord.replace("Shift+", "")
        if (caret := self._destination(plain)) is not None:
            start, end = self.selection
            if start < end and chord in ("Left", "Right"):
                caret = start if chord == "Left" else end
            self.move_to(caret, select=plain != chord)
            return True
        actions: dict[str, Callable[[], object]] = {
            "Backspace": partial(self._erase, "Left"),
            "Delete": partial(self._erase, "Right"),
            "Ctrl+Backspace": partial(self._erase, "Ctrl+Left"),
            "Ctrl+Delete": partial(self._erase, "Ctrl+Right"),
            "Ctrl+U": lambda: self._replace(0, len(self.text), ""),
            "Ctrl+A": lambda: self.reset(self.text, selected=True),
            "Ctrl+C": self._copy,
            "Ctrl+X": self._cut,
            "Ctrl+V": lambda: self.insert(clipboard_text()),
            "Ctrl+Z": partial(self._travel, self._undo, self._redo),
            "Ctrl+Y": partial(self._travel, self._redo, self._undo),
            "Ctrl+Shift+Z": partial(self._travel, self._redo, self._undo),
        }
        if self.multiline:
            actions["Shift+Enter"] = lambda: self.insert("\n")
        if action := actions.get(plain if plain in ("Backspace", "Delete") else chord):
            action()
        types_a_character = len(plain) == 1 or plain == "Space"  # it comes again as text, and is no shortcut
        return bool(action) or types_a_character

    def _destination(self, key: str) -> int | None:
        """Where a key for moving would put the caret."""
        text, caret = self.text, self.caret
        pattern = WORD if key.startswith("Ctrl+") else CHARACTER
        match key:
            case "Left" | "Ctrl+Left":
                return max((start for start, _ in spans(pattern, text) if start < caret), default=0)
            case "Right" | "Ctrl+Right":
                return min((end for _, end in spans(pattern, text) if end > caret), default=len(text))
            case "Home":
                return text.rfind("\n", 0, caret) + 1
            case "End":
                return (text + "\n").index("\n", caret)
            case "Ctrl+Home" | "Ctrl+End":
                return 0 if key == "Ctrl+Home" else len(text)
        return None

    def _erase(self, key: str) -> None:
        start, end = self.selection
        if start == end:
            start, end = sorted((self.caret, self._destination(key) or 0))
        self._replace(start, end, "")

    def _copy(self) -> None:
        if selected := self.text[slice(*self.selection)]:
            copy_to_clipboard(selected)

    def _cut(self) -> None:
        self._copy()
        self._replace(*self.selection, "")

    def _replace(self, start: int, end: int, text: str, *, joins_last: bool = False) -> None:
        if start == end and not text:
            return
        if not joins_last:
            self._undo.append(EditState(self.text, self.caret, self.anchor))
        self._redo.clear()
        self._become(EditState(self.text[:start] + text + self.text[end:], start + len(text), start + len(text)))

    def _travel(self, source: list[EditState], sink: list[EditState]) -> None:
        if source:
            sink.append(EditState(self.text, self.caret, self.anchor))
            self._become(source.pop())

    def _become(self, state: EditState) -> None:
        (self.text, self.caret, self.anchor), self._in_word = state, False
        if self.changed:
            self.changed(self.text)
