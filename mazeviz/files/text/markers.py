"""Which symbols mark the start, the goals, the treasures and the hazards."""

from collections import Counter
from collections.abc import Callable, Container, Sequence
from dataclasses import astuple, dataclass, replace

from mazeviz.engine.arrays import Mask, Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_MARKERS, Maze
from mazeviz.files.plausibility import reading_order
from mazeviz.files.text.sheet import Sheet
from mazeviz.files.text.symbols import named

STARTS = "@PM12IRO"  # as in a dungeon, a player, a mouse, the lower of two numbers, in, a robot, a ball
GOALS = "XTD$"  # exit, target, destination, the prize


@dataclass(frozen=True)
class Markers:
    start: str
    goal: str
    treasure: str = "$"
    hazard: str = "!"

    @property
    def symbols(self) -> str:
        return "".join(astuple(self))

    @property
    def are_likely(self) -> bool:
        """Whether each end has a symbol that suggests it, as opposed to one that merely stands alone."""
        return self.are_known or (self.start in "SA" + STARTS and self.goal in "GEBF" + GOALS)

    def among(self, symbols: Container[str]) -> "Markers":
        """With those that are not among these symbols left empty."""
        return Markers(*(symbol if symbol in symbols else "" for symbol in astuple(self)))

    @property
    def are_known(self) -> bool:
        return Markers(self.start, self.goal) in WELL_KNOWN + PAIRS


WELL_KNOWN = [Markers("S", "G"), Markers("S", "E"), Markers("A", "B"), Markers("S", "F")]
PAIRS = [Markers(*pair) for pair in ("DA", "EF", "EX", "PG", "PE", "SX", "23")]  # ends only if there is one of each
PACMAN = Markers("P", ".", "O", "G")


def known_markers(counts: Counter[str], pairs: Sequence[Markers] = PAIRS) -> Markers:
    """`counts` are of the symbols that are neither wall nor floor."""
    whole = [markers for markers in WELL_KNOWN if markers.start in counts and markers.goal in counts]
    whole += [markers for markers in pairs if counts[markers.start] == counts[markers.goal] == 1]
    enemies = "E" * (counts["P"] == 1 and counts["E"] > 1)  # round a player
    halves = [markers for markers in WELL_KNOWN if counts.keys() & {markers.start, markers.goal} - {enemies}]
    return (whole + halves + WELL_KNOWN)[0].among(counts)


def likely_markers(sheet: Sheet, counts: Counter[str], plain: Maze, notes: list[str]) -> Markers:
    """The known ones, with symbols that stand alone for the ends that they lack. `plain` has its gaps for ends."""
    known = known_markers(counts)
    lone = sorted(symbol for symbol, count in counts.items() if count == 1 and symbol not in known.symbols + "\t")
    if lone and not known.start + known.goal and counts[known.treasure] == 1:
        lone.append(known.treasure)  # with no well-known end beside it, it is what the player is after
    start, goal = ends_among(lone, known, sheet, has_gaps=bool(plain.start))
    if (start, goal) != (known.start, known.goal) or Markers(start, goal) in PAIRS:
        ends = [f"{named(symbol)} for the {end}" for symbol, end in ((start, "start"), (goal, "goal")) if symbol]
        notes.append(f"took {' and '.join(ends)}")
    return replace(known, start=start, goal=goal, treasure=known.treasure * (goal != known.treasure))


def ends_among(lone: list[str], known: Markers, sheet: Sheet, *, has_gaps: bool) -> tuple[str, str]:
    start, goal = known.start, known.goal
    if lone and goal == "B" and not start and not set(lone) & set(STARTS):
        start, goal = "B", ""  # without an A, it stands for begin
    if len(lone) == 1 and (start or goal):
        return start or lone[0], goal or lone[0]
    if len(lone) == 1 and not has_gaps:
        return (lone[0], "") if only(lone, STARTS) else ("", lone[0])
    if len(lone) == 2 and not (start or goal):
        first, last = sorted(lone, key=lambda symbol: order_of(symbol, sheet))
        return first, last
    return start or only(lone, STARTS), goal or only(lone, GOALS)


def only(lone: list[str], likely: str) -> str:
    """The one of these symbols that is likely, if there is just one."""
    found = [symbol for symbol in lone if symbol in likely and not symbol.isdigit()]
    return found[0] if len(found) == 1 else ""


def order_of(symbol: str, sheet: Sheet) -> tuple[int, bool, Position]:
    """Sorts the start before the goal: by what each suggests, or else in reading order."""
    return (STARTS + symbol).index(symbol), symbol == "$", reading_order(sheet.positions(symbol)[0])


def marked(
    walls: Mask, sheet: Sheet, markers: Markers, square_at: Callable[[Position], Position] = lambda at: at
) -> Maze:
    """`square_at` gives the square of a character."""
    if sheet.count(markers.goal + markers.treasure + markers.hazard) > MAX_MARKERS:
        raise BadInput(f"it has more than {MAX_MARKERS:,} markers")
    if sheet.counts[markers.start] > MAX_MARKERS:
        raise BadInput(f"it has {sheet.counts[markers.start]:,} starts; a maze has one")
    found = [sheet.positions(symbol) for symbol in astuple(markers)]
    starts, goals, treasures, hazards = (tuple(map(square_at, positions)) for positions in found)
    for position, square in zip(found[0], starts, strict=True):
        if square != starts[0]:
            raise sheet.fault(position, "a second start; a maze has one")
    return Maze(walls, None, starts[0] if starts else None, goals, treasures, hazards)
