"""The command palette: every command, and the files near at hand, narrowed by typing."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from mazeviz.view.widgets.basic import Label, Widget
from mazeviz.view.widgets.dialog import Dialog, Hint
from mazeviz.view.widgets.fields import TextField
from mazeviz.view.widgets.list_box import Entry, ListBox
from mazeviz.view.widgets.text_buffer import TextBuffer

ROWS = 10


class PaletteItem(NamedTuple):
    entry: Entry
    words: str  # other words to find it by
    action: Callable[[], object]


def match_rank(item: PaletteItem, typed: str) -> int | None:
    """0 is the best match, and None is no match."""
    label, wanted = item.entry.label.casefold(), typed.casefold().split()
    own, others = re.findall(r"[\w*]+", label), item.words.split()

    def begin_words_of(words: list[str]) -> bool:
        return all(any(word.startswith(part) for word in words) for part in wanted)

    tests = (
        label.startswith(" ".join(wanted)),
        set(wanted) <= set(own),
        set(wanted) <= set(own + others),
        begin_words_of(own),
        begin_words_of(own + others),
        all(part in f"{label} {item.entry.aside}".casefold() for part in wanted),
    )
    return next((rank for rank, passed in enumerate(tests) if passed), None)


class CommandPalette(Dialog):
    title = "Find a command"
    width = 560
    hints = Hint("↑ ↓", "choose"), Hint("Enter", "do it"), Hint("Esc", "close")

    def __init__(self, items: Sequence[PaletteItem]) -> None:
        super().__init__(focus="Command")
        self.items = self.matches = items
        self.typed = TextBuffer(changed=self.narrow, limit=100)
        self.list = ListBox([item.entry for item in items], self.run, rows=ROWS)

    def narrow(self, typed: str) -> None:
        """Among equal matches, those that can be used now come first."""
        ranked = [(rank, item) for item in self.items if (rank := match_rank(item, typed)) is not None]
        self.matches = [item for _, item in sorted(ranked, key=lambda pair: (pair[0], bool(pair[1].entry.tooltip)))]
        self.list.rows = min(max(len(self.matches), 1), ROWS)
        self.list.fill([item.entry for item in self.matches])

    def content(self) -> Sequence[Widget]:
        field = TextField("Command", self.typed, "Type what you want to do")
        return [field, self.list if self.matches else Label("Nothing matches.")]

    def key(self, chord: str) -> bool:
        if chord in ("Up", "Down", "PageUp", "PageDown", "Enter", "Tab"):
            self.list.key("Down" if chord == "Tab" else chord)
            return True
        return super().key(chord)

    def run(self, index: int) -> None:
        self.close()
        self.matches[index].action()
