"""Text that is being typed."""

from dataclasses import dataclass, replace
from typing import Self
from unicodedata import combining


@dataclass(frozen=True)
class Line:
    """It may hold line breaks. `composing` is what an input method has not yet handed over."""

    before: str = ""  # the caret
    after: str = ""
    composing: str = ""

    @property
    def text(self) -> str:
        return self.before + self.after

    @property
    def shown(self) -> str:
        return f"{self.before}{self.composing}|{self.after}"

    def inserted(self, text: str, most: int) -> Self:
        return replace(self, before=self.before + text[: max(most - len(self.text), 0)], composing="")

    def moved(self, way: int) -> Self:
        """By so many characters. A mark stays with its letter.

        >>> Line("ab", "c").moved(-1).shown, Line("ab", "c").moved(99).shown
        ('a|bc', 'abc|')
        """
        text, caret = self.text, min(max(len(self.before) + way, 0), len(self.text))
        while 0 < caret < len(text) and combining(text[caret]):
            caret += 1 if way > 0 else -1
        return replace(self, before=text[:caret], after=text[caret:])

    def erased(self, way: int) -> Self:
        moved = self.moved(way)
        return replace(self, before=moved.before) if way < 0 else replace(self, after=moved.after)
