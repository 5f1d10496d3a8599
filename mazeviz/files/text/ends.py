"""Finds the start and the goals of a text maze: by their symbols, by positions in its header, or at its gaps."""

import re
from collections import Counter
from dataclasses import replace
from typing import Literal

from mazeviz.engine.arrays import Mask, Position
from mazeviz.engine.maze import Maze
from mazeviz.files.plausibility import border, free_gaps, gap_count, has_route, holds_border, with_gaps
from mazeviz.files.reading import GIVE_ENDS, Meaning, first_squares
from mazeviz.files.text.grid import Grid
from mazeviz.files.text.key import WORDS
from mazeviz.files.text.legend import Legend
from mazeviz.files.text.remarks import Remarks, listed
from mazeviz.files.text.rows import NUMBERS
from mazeviz.files.text.symbols import GOAL_ON_START, MARKED_COST

Unit = Literal["squares", "rooms", "rooms as x,y"]  # what the positions in a header count

USUAL_ENDS = ["SG", "SE", "AB", "SF", "IF"]  # a start and its goals; either may stand alone
PAIRED_ENDS = ["DA", "EF", "EX", "PG", "PE", "SX", "XY", "MC", "RC", "23", "13"]  # only if there is one of each
LIKELY_STARTS = "@PM1IRO"  # as in a dungeon, a player, a mouse, the first, in, a robot, a ball
LIKELY_GOALS = "XTDF$*29"  # exit, target, destination, finish, the prize
USUAL_ITEMS: Legend = {"$": "treasure", "!": "hazard"}
PACMAN: Legend = {"P": "start", ".": "goal", "O": "treasure", "G": "hazard"}
NOWHERE = (-1, -1)  # an end that a header lacks, or gives in an unknown form
MAX_EXITS = 4  # gaps that are all goals, if only the start is marked

START_NAMES, GOAL_NAMES = WORDS["start"], WORDS["goal"]
COUNTS_FROM_ZERO = re.compile(r"(?i)\b(?:0|zero)[- ](?:based|index)|\bcount\w* from (?:0|zero)\b")
COORDINATE = r"""["']?(?:[a-z]+["' ]*[=:] *)?(\d{1,9})(?:\.0*)?"""  # perhaps named, as in x=3
POSITION = rf"""\w*[\s"'=:]*+[(\[{{]?\s*+{COORDINATE}[\s,;]++{COORDINATE}(?![.\d])"""


def marker_legend(grid: Grid, ground: Legend, remarks: Remarks, *, guess: bool = True) -> Legend:
    """The markers among the symbols that `ground` leaves open. With `guess`, a lone symbol may be a missing end."""
    letters = {symbol: marker_letter(symbol) for symbol in grid.counts if symbol not in ground}
    counts: Counter[str] = Counter()
    for symbol, letter in letters.items():
        counts[letter] += grid.counts[symbol]
    has_pacman_walls = ground.get("%") == "wall" and ("." in counts or counts.keys() <= PACMAN.keys())
    if "S" not in counts and (has_pacman_walls or (counts["P"] == 1 and counts["G"] > 1)):
        return {symbol: PACMAN[letter] for symbol, letter in letters.items() if letter in PACMAN}

    known = usual_ends(counts, PAIRED_ENDS if guess else [])
    ends = {letter: end for letter, end in known.items() if end not in ground.values()}
    if guess:
        lone = [letter for letter, count in counts.items() if count == 1 and letter not in ends and letter != "!"]
        if ends or len(lone) < 2:
            lone = [letter for letter in lone if letter != "$"]  # only beside an unusual start is it the goal
        guessed = lone_ends(lone, {"start", "goal"} - {*ends.values(), *ground.values()})
        ends |= guessed
        doubtful = doubtful_ends(grid, ground, letters, ends, guessed)
        if unsure := [symbol for symbol, letter in letters.items() if letter in doubtful]:
            doubt = f"{listed(unsure)} may mark an end, or mean something else"
            remarks.ask_meaning(doubt, unsure, first_squares(grid.mask(unsure)))
    if not ends.keys() <= set("".join(USUAL_ENDS)):
        remarks.notes.append("took " + " and ".join(f"{letter} for the {end}" for letter, end in ends.items()))
    meanings = USUAL_ITEMS | ends
    return {symbol: meanings[letter] for symbol, letter in letters.items() if letter in meanings}


def doubtful_ends(grid: Grid, ground: Legend, letters: dict[str, str], ends: Legend, guessed: Legend) -> set[str]:
    """The letters among the `ends` that might mean the other end, or something else."""
    walls = grid.mask(symbol for symbol, meaning in ground.items() if meaning == "wall")
    squares = {end: grid.mask(symbol for symbol in letters if letters[symbol] == end) for end in ends}
    in_outer_wall = {end for end in ends if holds_border(walls | squares[end]) and border(squares[end]).any()}
    if ends.keys() == {"2", "3"} and not ground.keys().isdisjoint("456789"):
        return {"2", "3"}  # its other numbers follow no custom, so these may not either
    if ends.keys() == {"@"}:
        return in_outer_wall  # the player at the entrance, or the exit
    if ends.keys() == {"2"} and gap_count(walls | squares["2"]) > 1:
        return {"2"}  # the goal, or the start with the gaps for exits
    likely = {"start": LIKELY_STARTS, "goal": LIKELY_GOALS}
    doubtful = {letter for letter, end in guessed.items() if letter not in set(likely[str(end)])}
    # The top left corner is where mazes start, so a D there may be a departure rather than a destination.
    doubtful |= {letter for letter, end in guessed.items() if end == "goal" and squares[letter][0, 0]}
    if len(ends) == 2 and len(doubtful) == 1:  # beside a sure end, any other symbol in the outer wall is the second
        return doubtful - (in_outer_wall - set(LIKELY_STARTS + LIKELY_GOALS))
    return doubtful


def marker_letter(symbol: str) -> str:
    return marked[1] if (marked := MARKED_COST.fullmatch(symbol)) else symbol.upper()


def usual_ends(counts: Counter[str], pairs: list[str]) -> Legend:
    """The ends by the first convention of which the grid has both letters, or failing that one."""
    whole = [ends for ends in USUAL_ENDS if counts[ends[0]] and counts[ends[1]]]
    whole += [ends for ends in pairs if counts[ends[0]] == counts[ends[1]] == 1]
    halves = [
        ends for ends in USUAL_ENDS if counts[ends[0]] or (counts[ends[1]] == 1 and ends != "AB")
    ]  # B may be begin
    letters = (whole + halves + USUAL_ENDS)[0]
    ends: Legend = {letters[0]: "start", letters[1]: "goal"}
    return {letter: end for letter, end in ends.items() if letter in counts}


def lone_ends(lone: list[str], missing: set[str]) -> Legend:
    """Symbols that appear once, for the ends that are `missing`: one for each, or those that suggest an end."""
    starts, goals = ([letter for letter in lone if letter in set(likely)] for likely in (LIKELY_STARTS, LIKELY_GOALS))
    if len(lone) == len(missing) and all(map(str.isprintable, lone)):
        ordered = sorted(lone, key=lambda letter: (letter not in starts, letter in goals and letter != "2"))
        starts, goals = ordered[:1], ordered[-1:]
    candidates: dict[Meaning, list[str]] = {"start": starts, "goal": goals}
    return {letters[0]: end for end, letters in candidates.items() if end in missing and len(letters) == 1}


def stated_positions(header: str, size: Position) -> list[Position]:
    r"""The pairs of numbers in a header, other than the size. Those that it names start and goal come in that order.

    >>> stated_positions('"end": [5, 3], "start": [5, 1]', (7, 5)), stated_positions("UCS\n11\n1,3\n9,7", (11, 11))
    ([(5, 1), (5, 3)], [(1, 3), (9, 7)])
    """
    named = [re.search(rf"(?i)\b(?:{names}){POSITION}", header) for names in (START_NAMES, GOAL_NAMES)]
    if any(named) or re.search(rf"""(?i)\b(?:{START_NAMES}|{GOAL_NAMES})\w*["' ]*[=:] *[(\[{{]""", header):
        return [(int(match[1]), int(match[2])) if match else NOWHERE for match in named]
    numbers = list(map(int, re.findall(r"\d{1,9}", " ".join(filter(NUMBERS.fullmatch, header.split("\n"))))))
    if set(numbers[:2]) == set(size) and len(numbers) > 1:
        numbers = numbers[2:]
    numbers = numbers[len(numbers) % 2 :]  # an odd one is a size, or a count
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def with_unmarked_ends(maze: Maze, header: str, unit: Unit, outside: Mask | None, remarks: Remarks) -> Maze:
    """A maze with the ends that its symbols do not mark: from its header, if they fit one way alone, or its gaps."""
    if maze.start and GOAL_ON_START.lower() in header.lower():
        return replace(maze, goals=(maze.start, *maze.goals))
    if maze.start and maze.goals:
        return maze
    gaps = free_gaps(maze, outside)
    at_gaps = with_exits(maze, gaps, remarks)
    width, height = maze.size
    stated = stated_positions(header, maze.size if unit == "squares" else (width // 2, height // 2))
    from_zero, from_one = (fitting_ends(maze, [(x - first, y - first) for x, y in stated], unit) for first in (0, 1))
    if not from_zero or COUNTS_FROM_ZERO.search(header):
        from_one = []
    fitting = from_zero + from_one
    fitting = [ends for ends in fitting if set(ends) == {at_gaps.start, *at_gaps.goals}] or fitting
    if len(stated) != 2 or not fitting:
        if at_gaps.start and at_gaps.goals:
            return at_gaps
        if fitting or len(stated) > 1:
            remarks.ask("its header may give the ends, but not as two positions that fit the floor", GIVE_ENDS)
        elif len(gaps) > 1 and not has_route(at_gaps):
            remarks.ask("it has no route between the default ends, but its gaps may be the ends", GIVE_ENDS, gaps)
        return at_gaps
    if len(fitting) > 1:
        choices = ", or ".join("--start {},{} --goal {},{}".format(*start, *goal) for start, goal in fitting)
        doubts = {"be x,y or row,column": len(from_zero) > 1, "count from 0 or from 1": bool(from_one)}
        doubt = "its ends may " + ", and ".join(each for each, applies in doubts.items() if applies)
        remarks.ask(doubt, f"give {choices}", [end for ends in fitting for end in ends])
    start, goal = fitting[0]
    remarks.notes.append("took the start {},{} and the goal {},{} from its header".format(*start, *goal))
    return replace(maze, start=maze.start or start, goals=maze.goals or (goal,))


def fitting_ends(maze: Maze, stated: list[Position], unit: Unit) -> list[tuple[Position, ...]]:
    """The squares of the stated positions, in each order of their two numbers that puts them all on floor."""
    if unit != "squares":
        stated = [(2 * x + 1, 2 * y + 1) for x, y in stated]
    orders = [tuple(stated)] if unit == "rooms as x,y" else [tuple(stated), tuple((y, x) for x, y in stated)]
    return [ends for ends in dict.fromkeys(orders) if ends and all(map(maze.is_floor, ends))]


def with_exits(maze: Maze, gaps: list[Position], remarks: Remarks) -> Maze:
    """A maze with the gaps in its outer wall for the ends that it does not mark."""
    if maze.start and not maze.goals and len(gaps) <= MAX_EXITS:
        return replace(maze, goals=tuple(gaps))
    if maze.goals and not maze.start and 1 < len(gaps) <= MAX_EXITS:
        remarks.ask("no start is marked, and any of its gaps may be the start", GIVE_ENDS, gaps)
    return with_gaps(maze, gaps)
