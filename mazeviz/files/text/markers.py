"""Which symbols mark the start, the goals, the treasures and the hazards."""

from collections import Counter
from collections.abc import Callable
from dataclasses import astuple, dataclass, replace

from mazeviz.engine.arrays import Mask, Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MOST_MARKERS, Maze
from mazeviz.files.text.sheet import Sheet

PLAYERS = "@PMRO"  # as in a dungeon, or a player, a mouse, a robot, a ball
LIKELY_STARTS = "12IB" + PLAYERS  # the lower of two digits, in, begin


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


def markers_among(counts: Counter[str], notes: list[str]) -> Markers:
    """`counts` are of the symbols that are neither wall nor floor. Two that stand alone can only be the ends."""
    known = max(WELL_KNOWN, key=lambda markers: (markers.start in counts) + (markers.goal in counts))
    start, goal, treasure, hazard = (symbol if symbol in counts else "" for symbol in astuple(known))
    markers = Markers(start, goal, treasure, hazard)
    lone = [symbol for symbol, count in counts.items() if count == 1 and symbol not in markers.symbols]
    if len(lone) == 1 and bool(start) != bool(goal):
        markers = replace(markers, start=start or lone[0], goal=goal or lone[0])
    elif len(lone) == 2 and not start + goal and (starts := [symbol for symbol in LIKELY_STARTS if symbol in lone]):
        lone.remove(starts[0])
        markers = replace(markers, start=starts[0], goal=lone[0])
    elif len(lone) == 1 and not start + goal and lone[0] in PLAYERS:
        notes.append(f"took {lone[0]} for the start")
        return replace(markers, start=lone[0])
    else:
        return markers
    notes.append(f"took {markers.start} for the start and {markers.goal} for the goal")
    return markers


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
