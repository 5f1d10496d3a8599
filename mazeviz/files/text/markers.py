"""Which symbols mark the start, the goals, the treasures and the hazards."""

from collections import Counter
from collections.abc import Callable
from dataclasses import astuple, dataclass, replace

from mazeviz.engine.arrays import Mask, Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MOST_MARKERS, Maze
from mazeviz.files.text.sheet import Sheet

PLAYERS = "@PMRO"  # as in a dungeon, or a player, a mouse, a robot, a ball
LIKELY_STARTS = "12I" + PLAYERS  # the lower of two digits, or in
TARGETS = "DTX"  # destination, target, exit


@dataclass(frozen=True)
class Markers:
    start: str
    goal: str
    treasure: str = "$"
    hazard: str = "!"

    @property
    def symbols(self) -> str:
        return "".join(astuple(self))


WELL_KNOWN = [Markers("S", "G"), Markers("S", "E"), Markers("A", "B"), Markers("S", "F")]
PACMAN = Markers("P", ".", "O", "G")


def known_markers(counts: Counter[str]) -> Markers:
    """`counts` are of the symbols that are neither wall nor floor. A marker that is not among them is empty."""
    best = max(WELL_KNOWN, key=lambda markers: (markers.start in counts) + (markers.goal in counts))
    return Markers(*(symbol if symbol in counts else "" for symbol in astuple(best)))


def likely_markers(counts: Counter[str], notes: list[str]) -> Markers:
    """The known ones, with symbols that stand alone for the ends that they lack."""
    known = known_markers(counts)
    start, goal = known.start, known.goal
    lone = [symbol for symbol, count in counts.items() if count == 1 and symbol not in known.symbols]
    if len(lone) == 1 and not start and goal == "B" and lone[0] not in LIKELY_STARTS:
        start, goal = "B", lone[0]  # without an A, it stands for begin
    elif len(lone) == 1 and bool(start) != bool(goal):
        start, goal = start or lone[0], goal or lone[0]
    elif len(lone) == 1 and not start:
        start, goal = (lone[0] if lone[0] in likely else "" for likely in (PLAYERS, TARGETS))
    elif len(lone) == 2 and not start + goal and (starts := [symbol for symbol in LIKELY_STARTS if symbol in lone]):
        lone.remove(starts[0])
        start, goal = starts[0], lone[0]
    if start not in "SA" and not goal and counts[known.treasure] == 1:
        goal = known.treasure  # with no well-known marker beside it, it is what the player is after
    if (start, goal) != (known.start, known.goal):
        ends = [f"{symbol} for the {end}" for symbol, end in ((start, "start"), (goal, "goal")) if symbol]
        notes.append(f"took {' and '.join(ends)}")
    return replace(known, start=start, goal=goal, treasure=known.treasure * (goal != known.treasure))


def marked(
    walls: Mask, sheet: Sheet, markers: Markers, square_at: Callable[[Position], Position] = lambda at: at
) -> Maze:
    """`square_at` gives the square of a character."""
    if sheet.count(markers.goal + markers.treasure + markers.hazard) > MOST_MARKERS:
        raise BadInput(f"it has more than {MOST_MARKERS:,} markers")
    if sheet.counts[markers.start] > MOST_MARKERS:
        raise BadInput(f"it has {sheet.counts[markers.start]:,} starts; a maze has one")
    found = [sheet.positions(symbol) for symbol in astuple(markers)]
    starts, goals, treasures, hazards = (tuple(map(square_at, positions)) for positions in found)
    for position, square in zip(found[0], starts, strict=True):
        if square != starts[0]:
            raise sheet.fault(position, "a second start; a maze has one")
    return Maze(walls, None, starts[0] if starts else None, goals, treasures, hazards)
