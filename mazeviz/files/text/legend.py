"""Works out which symbols of a grid are wall, floor or a cost: from a key, from custom, and from the maze they make."""

import re
from collections import Counter
from typing import NamedTuple, Self

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.engine.errors import BadInput
from mazeviz.files.plausibility import border, gap_count, holds_border, is_closed
from mazeviz.files.reading import COSTS, Meaning, first_squares
from mazeviz.files.regions import neighbours, regions
from mazeviz.files.text.grid import Grid
from mazeviz.files.text.remarks import Remarks, listed
from mazeviz.files.text.symbols import BLANK, MARKED_COST, MARKS, SOLID, wall_likeness

Legend = dict[str, Meaning]

RARE = 2  # a symbol on no more squares than this may be a marker
ONE_PIECE = 0.9  # the share of the floor that must hang together


def ground_legend(grid: Grid, named: Legend, remarks: Remarks) -> Legend:
    """The wall, floor and costs among the symbols that are not `named`. Markers and unknown symbols are left out."""
    counts = ground_counts(grid, named)
    if has_costs(grid, counts, named):
        return cost_legend(grid, counts, named, remarks)
    wall, floor = main_pair(grid, counts, named)
    if may_be_costs(grid, wall, floor, named):
        numbers = list(filter(cost_in, counts))
        remarks.ask_meaning(f"its numbers, {listed(numbers)}, may be costs, or codes for wall and floor", numbers)
    elif wall and floor and "wall" not in named.values() and not (wall in SOLID and floor in BLANK):
        wall, floor = right_way_round(grid, wall, floor, remarks)
        remarks.notes.append(f"took {listed([wall])} for wall and {listed([floor])} for floor; --invert swaps them")
    legend: Legend = {}
    for symbol in counts:  # all the solid blocks mean the same, and so do spaces and dots
        if symbol == wall or (symbol != floor and counts[symbol] > RARE and {symbol, wall} <= set(SOLID)):
            legend[symbol] = "wall"
        elif symbol == floor or {symbol, floor} <= set(BLANK):
            legend[symbol] = "floor"
    return legend


def ground_counts(grid: Grid, named: Legend) -> Counter[str]:
    """The symbols that may be wall, floor or a cost."""
    counts = Counter({symbol: count for symbol, count in grid.counts.items() if symbol not in named})
    for mark in MARKS:
        if grid.count("#.1") or not (counts[mark] > RARE and holds_border(grid.mask(mark))):
            del counts[mark]
    if "*" in counts and are_stars_a_route(grid):
        del counts["*"]
    if "%" in counts and " " in counts and not grid.count("Ss"):
        del counts["."]  # Pacman's dots are food, however many
    if sum(count > RARE for count in counts.values()) > 2 and not grid.has_inner_blanks:
        del counts[" "]  # blanks that are only at the ends of rows lie outside
    return counts


def are_stars_a_route(grid: Grid) -> bool:
    stars = grid.mask("*")
    if holds_border(stars) and (" " in grid.counts or border(stars).all()):
        return False
    marks = grid.mask(symbol for symbol in grid.counts if symbol in MARKS or MARKED_COST.fullmatch(symbol))
    return grid.count(SOLID) > RARE or (" " not in grid.counts and is_trail(stars, marks))


def is_trail(squares: Mask, ends: Mask) -> bool:
    """Whether the squares are in one piece, by way of `ends`, and stop only at `ends`."""
    trail = squares | ends
    if (squares & ~ends & (neighbours(trail) < 2)).any():
        return False
    labels, _ = regions(trail)
    return bool(labels[squares].min() == labels[squares].max() and labels[squares][0] in labels[ends])


def cost_in(symbol: str) -> int | None:
    """The cost that a number gives, or that a marker carries."""
    number = marked[2] if (marked := MARKED_COST.fullmatch(symbol)) else symbol
    return int(number) if re.fullmatch("[0-9]{1,3}", number) and int(number) in COSTS else None


def has_costs(grid: Grid, counts: Counter[str], named: Legend) -> bool:
    """Whether the numbers in a grid are costs, as opposed to codes for wall, floor and the ends."""
    if any(map(MARKED_COST.fullmatch, counts)):
        return True
    numbers = [symbol for symbol in counts if cost_in(symbol)]
    are_many = len(numbers) > 4 or sum(counts[symbol] > RARE for symbol in numbers) > 2
    others = counts.keys() - {*numbers, *SOLID, *"0*Xx", "-1"}
    if grid.count(numbers) <= grid.count(others):
        return False
    if "0" in counts:
        return are_many and grid.count("01") < 2 / 3 * counts.total()
    has_wall = "#" in counts or "wall" in named.values() or (grid.count(["-1", "X", "x"]) > RARE and len(numbers) > 1)
    is_marked = "S" in grid.counts and len(numbers) == len(counts)
    has_named_cost = any(meaning == cost_in(symbol) for symbol, meaning in named.items())
    return has_wall or is_marked or has_named_cost or (are_many and min(grid.codes.shape) > 2)


def may_be_costs(grid: Grid, wall: str, floor: str, named: Legend) -> bool:
    """Whether a number that was taken for wall has no 0 or blank beside it, and does not enclose a floor either."""
    if not cost_in(wall) or "floor" in named.values():
        return False
    return not floor or bool(cost_in(floor) and not is_closed(grid.mask([wall])))


def cost_legend(grid: Grid, counts: Counter[str], named: Legend, remarks: Remarks) -> Legend:
    if grid.codes.shape[1] == 2 and not named and all(symbol.isdigit() for symbol in grid.counts):
        raise BadInput("it is a list of pairs of numbers, not a grid")
    walls = counts.keys() & {"-1", *SOLID} or {symbol for symbol in "Xx" if counts[symbol] > RARE}
    has_wall = walls or "wall" in named.values()
    legend: Legend = {symbol: cost for symbol in counts if symbol[0] not in MARKS and (cost := cost_in(symbol))}
    legend |= dict.fromkeys(walls, "wall")
    legend |= dict.fromkeys(counts.keys() & set(".*"), "floor")
    corner = grid.symbols[grid.codes[0, 0]]
    is_marked = any(symbol.startswith("S") for symbol in grid.counts)  # as our own boards without walls are
    if "0" in counts:
        legend["0"] = "floor" if has_wall else "wall"
        remarks.ask_meaning("0 may be wall, or floor that is free to cross", "0", first_squares(grid.mask("0")))
    elif not (has_wall or is_marked or named) and corner in legend and holds_border(grid.mask([corner])):
        legend[corner] = "wall"
        remarks.ask_meaning(f"{corner} runs round the border, so it may be wall or a cost", [corner])
    return legend


def main_pair(grid: Grid, counts: Counter[str], named: Legend) -> tuple[str, str]:
    """The symbols that custom takes for wall and for floor. Either is empty if the grid has none."""

    def prominence(symbol: str) -> tuple[bool, int]:
        is_blank = symbol in BLANK + "0" and counts[symbol] > counts.total() / 20
        return symbol in SOLID or is_blank or holds_border(grid.mask([symbol])), counts[symbol]

    ranked = sorted((symbol for symbol in counts if counts[symbol] > RARE), key=prominence, reverse=True)
    for family in map(set, (SOLID, BLANK) if counts.keys() - set(BLANK + "ABEF") else ()):
        ranked = [symbol for at, symbol in enumerate(ranked) if symbol not in family or family.isdisjoint(ranked[:at])]
    if len(ranked) < 2:  # in a small or nearly empty grid, rare symbols count if they are well known
        sides = {wall_likeness(symbol) > 0 for symbol in ranked if wall_likeness(symbol)}
        by_likeness = sorted(counts.keys() - set(ranked), key=lambda symbol: (-abs(wall_likeness(symbol)), symbol))
        for is_wall in {False, True} - sides:
            ranked += [s for s in by_likeness if wall_likeness(s) and (wall_likeness(s) > 0) == is_wall][:1]
    pair = sorted(ranked[:2], key=wall_likeness, reverse=True)
    if "wall" in named.values():  # a second kind of wall must be a well-known one
        wall = pair[0] if pair and (pair[0] in SOLID or (len(pair) == 2 and wall_likeness(pair[0]) > 0)) else ""
        return wall, pair[-1] if pair and pair[-1] != wall else ""
    if len(pair) == 1:
        likeness = wall_likeness(pair[0])
        floor_is_named = grid.count(symbol for symbol in named if named[symbol] == "floor") > RARE
        is_wall = likeness > 0 or (
            pair[0] not in BLANK and (floor_is_named or (not likeness and prominence(pair[0])[0]))
        )
        return (pair[0], "") if is_wall else ("", pair[0] if likeness else "")
    return (pair[0], pair[1]) if pair else ("", "")


class Choice(NamedTuple):
    """The maze that one choice of wall makes."""

    has_route: bool  # between the marked ends, or else from corner to corner
    main_share: float  # of the floor, in its largest piece
    is_enclosed: bool  # by an outer wall whose gaps lead to each other
    is_solid: bool  # nearly all wall, as a maze seldom is, but the negative of open ground is

    @classmethod
    def of(cls, walls: Mask, ends: Mask) -> Self:
        labels, sizes = regions(~walls)
        at_ends = labels[ends] if np.count_nonzero(ends) > 1 else labels[[0, -1], [0, -1]]
        has_route = bool(at_ends.min() == at_ends.max() != 0)
        is_enclosed = is_closed(walls | ends) and len(set(border(labels)[~border(walls | ends)])) < 2
        is_solid = is_enclosed and bool(walls[1:-1, 1:-1].mean() > 2 / 3 or (walls | ends).mean() > 3 / 4)
        return cls(has_route, float(sizes.max() / sizes.sum()), is_enclosed, is_solid)

    @property
    def is_one_piece(self) -> bool:
        return self.main_share >= ONE_PIECE

    def rivals(self, other: "Choice") -> bool:
        """Whether this choice makes a whole maze too, or a better one than another that has no route."""
        if (self.is_enclosed and not self.is_solid) or (self.has_route and self.is_one_piece):
            return True
        return not other.has_route and (self.has_route or self.main_share > other.main_share)


def right_way_round(grid: Grid, wall: str, floor: str, remarks: Remarks) -> tuple[str, str]:
    """The wall and the floor, given the way round that custom suggests. A close call raises a question."""
    walls, others = grid.mask([wall]), grid.mask([floor])
    ends = grid.mask(symbol for symbol, count in grid.counts.items() if count == 1 and symbol not in (wall, floor))
    usual = Choice.of(walls, ends)
    if usual.is_enclosed and (usual.is_one_piece or (usual.main_share >= 0.5 and not usual.is_solid)):
        return wall, floor
    swapped = Choice.of(others, ends)
    has_custom = wall_likeness(wall) > wall_likeness(floor)
    if swapped.is_one_piece and floor != " " and wall not in SOLID:
        if swapped.has_route and not (usual.has_route or usual.is_one_piece or is_closed(walls | ends)):
            return floor, wall
        if swapped.is_enclosed and not (has_custom and (swapped.is_solid or may_be_a_way_round(others | ends))):
            return floor, wall
    if wall in "Xx" and floor in "_-" + BLANK and usual.has_route and usual.is_one_piece:
        return wall, floor
    if swapped.rivals(usual) or not (has_custom or (usual.has_route and usual.is_one_piece)):
        remarks.ask_meaning(f"either {listed([wall])} or {listed([floor])} may be wall", [wall, floor])
        is_maze = swapped.has_route or (swapped.is_enclosed and not swapped.is_solid)
        if is_maze and not (usual.is_enclosed or usual.is_one_piece):
            return floor, wall  # the likelier guess, for the preview and the advice
    return wall, floor


def may_be_a_way_round(ring: Mask) -> bool:
    """Whether squares that run round the border may be a margin, or the corridor of a maze with no outer wall."""
    return min(ring.shape) <= 5 or gap_count(ring) == 1 or not border(ring[1:-1, 1:-1]).any()
