"""The notes and doubts that gather while a text is read."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice

from mazeviz.engine.arrays import Position
from mazeviz.files.reading import Meaning, Question, legend_option, symbol_name

ACCEPTED = "a text maze is a grid of symbols or costs, a drawing in lines, or a table of wall codes"
CORRECT_THE_FILE = "correct the file, or open it in the window"
FILL_IN = "with wall, floor, start, goal, treasure, hazard or a cost in place of each ?"
MAX_LISTED = 8


@dataclass
class Remarks:
    """Notes tell the user what was decided. Doubts become the question, which the user must settle."""

    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)
    squares: list[Position] = field(default_factory=list)
    unsure: set[str] = field(default_factory=set)  # symbols whose meaning a legend must give

    def ask(self, doubt: str, advice: str = CORRECT_THE_FILE, squares: Iterable[Position] = ()) -> None:
        self.doubts.append(doubt)
        self.advice.append(advice)
        self.squares += squares

    def ask_meaning(self, doubt: str, symbols: Iterable[str], squares: Iterable[Position] = ()) -> None:
        self.doubts.append(doubt)
        self.unsure.update(symbols)
        self.squares += squares

    def question(self, legend: Mapping[str, Meaning | None]) -> Question | None:
        """All the doubts as one, so that following the advice once is enough. `legend` is for the user to complete."""
        if not self.doubts:
            return None
        advice = [f"give {legend_option(legend)} {FILL_IN}"] if self.unsure else []
        advice += dict.fromkeys(self.advice)
        return Question(", and ".join(self.doubts), ", and ".join(advice), tuple(dict.fromkeys(self.squares)))


def listed(symbols: Iterable[str]) -> str:
    r"""
    >>> print(listed("x \t"))
    x, space, '\t'
    """
    names = [symbol_name(symbol) if symbol.isprintable() else repr(symbol) for symbol in symbols]
    return ", ".join(islice(names, MAX_LISTED)) + (" and more" if len(names) > MAX_LISTED else "")
