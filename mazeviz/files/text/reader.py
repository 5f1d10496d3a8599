"""Reads a text maze: finds its rows, cuts them into symbols, gives each a meaning, and asks what stays in doubt."""

import re
from dataclasses import dataclass, field, replace

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_MARKERS, Maze
from mazeviz.files.plausibility import border, reading_order
from mazeviz.files.reading import Meaning, Reading, ReadOptions, first_squares, legend_option
from mazeviz.files.regions import positions_in
from mazeviz.files.text.blanks import check_blank_floor, check_row_lengths, round_outline
from mazeviz.files.text.drawing import DrawnRooms, is_drawing, read_drawing
from mazeviz.files.text.ends import LIKELY_GOALS, Unit, marker_legend, with_unmarked_ends
from mazeviz.files.text.grid import Grid, grid_of, narrowed, square_width
from mazeviz.files.text.key import is_same, key_entries
from mazeviz.files.text.legend import RARE, Legend, cost_in, ground_legend, is_trail
from mazeviz.files.text.remarks import FILL_IN, Remarks, listed
from mazeviz.files.text.rows import NO_MAZE, MazeRows, decoded, lines_of, listed_rows, plain_rows
from mazeviz.files.text.standards import MOVING_AI, SHAPE, moving_ai_rows, read_pyamaze, read_wall_codes, shape_grid
from mazeviz.files.text.symbols import ARROWS, COVERED_LINE, LINES, MARKED_COST, MARKS, SOLID

TRAIL = "*.·•oOxX@~"  # what a drawn route may leave in a doorway
MAX_LETTERS = 6  # in a drawing: more kinds of letter label its rooms
USUAL: Legend = {"#": "wall", " ": "floor", ".": "floor", "S": "start", "G": "goal", "$": "treasure", "!": "hazard"}


def read_text(data: bytes, options: ReadOptions | None = None) -> Reading:
    reader = TextReader(options or ReadOptions())
    text = decoded(data)
    maze, remarks = with_covered_markers(reader.maze_in(COVERED_LINE.sub("", text)), text), reader.remarks
    if maze.walls.all() and not remarks.doubts:
        raise BadInput("the maze has no floor")
    if absent := [symbol for symbol in reader.options.legend if symbol not in reader.legend]:
        remarks.notes.append(f"the legend names {listed(absent)}, which the maze does not have")
    to_name = {  # the advice repeats what the user has said, and leaves every guess for them to fill in
        symbol: reader.options.legend.get(symbol)
        for symbol, meaning in reader.legend.items()
        if symbol in {*remarks.unsure, *reader.options.legend} or meaning not in (USUAL.get(symbol), cost_in(symbol))
    }
    lines = tuple(text.removesuffix("\n").split("\n"))
    return Reading(maze, tuple(remarks.notes), None, remarks.question(to_name), lines, reader.legend)


def with_covered_markers(maze: Maze, text: str) -> Maze:
    """A maze with the treasures and hazards that an export lists below its rows."""
    markers = {"treasure": list(maze.treasures), "hazard": list(maze.hazards)}
    for name, squares in COVERED_LINE.findall(text):
        numbers = re.findall(r"[\w.-]+", squares)
        if len(numbers) % 2 or not all(re.fullmatch("[0-9]{1,4}", number) for number in numbers):
            raise BadInput(f"after '{name} also at', each square must be two whole numbers, as in 5,3")
        markers[name.lower()] += zip(map(int, numbers[::2]), map(int, numbers[1::2]), strict=True)
    treasures, hazards = (tuple(sorted(squares, key=reading_order)) for squares in markers.values())
    check_marker_count(len(maze.goals) + len(treasures) + len(hazards))
    return replace(maze, treasures=treasures, hazards=hazards)


def check_marker_count(count: int) -> None:
    if count > MAX_MARKERS:
        raise BadInput(f"it has more than {MAX_MARKERS:,} markers")


@dataclass
class TextReader:
    """One reading of one text, which gathers the legend and the remarks as it goes."""

    options: ReadOptions
    remarks: Remarks = field(default_factory=Remarks)
    legend: Legend = field(default_factory=dict)  # what the symbols have been taken for so far

    def maze_in(self, text: str) -> Maze:
        if maze := read_pyamaze(text, self.remarks):
            return self.maze_of_rooms(maze, "", "rooms as x,y")
        if not (found := listed_rows(text, self.remarks)):
            lines = lines_of(text)
            if found := moving_ai_rows(text, lines):
                return self.maze_of_grid(Grid.of(found.rows), found, MOVING_AI)
            if grid := shape_grid(lines):
                keys = "\n".join(line.text for line in lines if "=" in line.text)
                return replace(self.maze_of_grid(grid, MazeRows([], keys), SHAPE), outside=grid.mask(" "))
            found = plain_rows(lines, self.remarks)
        for row in found.rows:
            if "\N{REPLACEMENT CHARACTER}" in row.text:
                raise BadInput(f"line {row.number} is not UTF-8 text; save a text maze as UTF-8")

        has_lines = is_drawing(found.rows) and self.options.legend.keys().isdisjoint(set(LINES) - {"+"})
        if has_lines and (drawing := read_drawing(found.rows, self.remarks)):
            return self.maze_of_rooms(self.marked_drawing(drawing), found.header, "rooms")
        grid = grid_of(found.rows, self.remarks)
        if not self.options.legend and (maze := read_wall_codes(grid, self.remarks)):
            return self.maze_of_rooms(maze, found.header, "rooms as x,y")
        key: Legend = {symbol: "wall" for symbol, said in key_entries(found.header, grid.counts) if said == "wall"}
        if has_lines:
            strokes = [symbol for symbol in grid.counts if symbol in set(LINES + SOLID)]
            self.remarks.ask_meaning("its lines mark out no even rooms, but each character may be a square", strokes)
            key |= dict.fromkeys(strokes, "wall")
        return self.maze_of_grid(grid, found, key)

    def maze_of_rooms(self, maze: Maze, header: str, unit: Unit) -> Maze:
        if self.options.invert:
            raise BadInput("its lines or wall codes can only be walls, so it cannot be inverted")
        self.check_key(header)
        return self.with_ends(maze, header, unit)

    def maze_of_grid(self, grid: Grid, found: MazeRows, key: Legend) -> Maze:
        """`key` is what the file itself says of its symbols."""
        self.name_ground(grid, key)
        floor = self.symbols_for("floor")
        floor_is_blank = " " in floor and (len(floor) == 1 or grid.has_inner_blanks)
        walls = grid.mask(self.symbols_for("wall"))
        has_costs = any(self.cost_of(symbol) > 1 for symbol in grid.counts)
        may_be_ours = grid.counts["S"] == 1 and self.legend.get("#") == "wall" and not floor_is_blank
        if not (key in (MOVING_AI, SHAPE) or has_costs or may_be_ours) and (width := square_width(walls)) > 1:
            self.remarks.notes.append(f"took {width} characters for each square")
            grid, walls = narrowed(grid, width, floor), walls[:, ::width]
        outside, blank_is_named = None, self.options.legend.get(" ", "wall") != "wall"
        if floor_is_blank:
            outside = round_outline(walls, grid.mask(" "))
        elif " " in grid.counts and not (key is SHAPE or grid.has_inner_blanks or blank_is_named):
            outside, self.legend[" "] = grid.mask(" "), "wall"
            check_row_lengths(grid, walls & ~outside, self.remarks)
        if outside is not None and outside.any():
            self.remarks.notes.append("took the blanks outside its outline for wall")
            walls = walls | outside
        if not grid.mask(ARROWS)[1:-1, 1:-1].any():  # they only point through the gaps
            self.legend |= dict.fromkeys(grid.counts.keys() & set(ARROWS) - self.legend.keys(), "floor")
        self.legend |= marker_legend(grid, self.legend, self.remarks)
        maze = self.with_ends(self.marked(grid, walls), found.header, "squares", outside)
        self.name_unknown(grid, maze)
        self.check_key(found.header)
        if quotes := sorted(grid.counts.keys() & set("\"'") - self.options.legend.keys() - key.keys()):
            advice = f"delete them, or if they are squares give {legend_option(dict.fromkeys(quotes))} {FILL_IN}"
            self.remarks.ask("its quotes may only enclose its squares", advice)
        if self.symbols_for("start") and not maze.goals:
            self.check_lone_wall(grid, key)
        if floor_is_blank:
            check_blank_floor(maze, grid, found.rows, self.remarks)
        return maze

    def name_ground(self, grid: Grid, key: Legend) -> None:
        """Put wall, floor and costs in the legend. Inverting overrules the guess, but not the user's own legend."""
        named = {symbol: meaning for symbol, meaning in {**key, **self.options.legend}.items() if symbol in grid.counts}
        self.legend = ground_legend(grid, named, Remarks() if self.options.invert else self.remarks) | named
        if not self.legend and min(grid.codes.shape) < 3 and not any(symbol[0] in MARKS for symbol in grid.counts):
            raise BadInput(NO_MAZE)
        for symbol in self.legend.keys() - self.options.legend.keys() if self.options.invert else ():
            self.legend[symbol] = "floor" if self.legend[symbol] == "wall" else "wall"

    def name_unknown(self, grid: Grid, maze: Maze) -> None:
        """Take the symbols that are left for floor. Unless they are a drawn route, they raise a question."""
        has_our_walls = grid.count(SOLID) or not self.symbols_for("wall")
        if "*" in grid.counts and has_our_walls and self.symbols_for("goal"):  # or else stars may be the goals
            self.legend.setdefault("*", "floor")  # as mazeviz draws a route
        unknown = [symbol for symbol in grid.counts if symbol not in self.legend]
        self.legend |= dict.fromkeys(unknown, "floor")
        if not unknown:
            return
        squares, ends = grid.mask(unknown), grid.mask(self.symbols_for("treasure", "hazard"))
        for x, y in (maze.start or maze.default_start, *(maze.goals or [maze.default_goal])):
            ends[y, x] = True
        if (
            grid.count(unknown) > RARE
            and (len(unknown) == 1 or set(unknown) <= set(ARROWS))
            and is_trail(squares, ends)
        ):
            self.remarks.notes.append(f"took {listed(unknown)} for a route drawn on the floor")
        else:
            doubt = f"it has unknown symbols from line {grid.line_of(squares)} on: {listed(unknown)}"
            self.remarks.ask_meaning(doubt, unknown, first_squares(squares))

    def check_key(self, header: str) -> None:
        """A skipped line must not say of a symbol what the reading does not bear out. The user's word comes first."""
        settled = {*self.options.legend, *(self.symbols_for("wall", "floor") if self.options.invert else ())}
        entries = key_entries(header, self.legend)
        disputed = {symbol for symbol, said in entries if not is_same(said, self.legend[symbol])}
        if symbols := sorted(disputed - settled):
            self.remarks.ask_meaning(f"a line beside the maze may give another meaning to {listed(symbols)}", symbols)

    def check_lone_wall(self, grid: Grid, key: Legend) -> None:
        """In a grid with a start but no goal, a single `*` or `X` that was taken for wall may be the goal."""
        for symbol in sorted(set(self.symbols_for("wall")) - key.keys() - self.options.legend.keys()):
            if grid.counts[symbol] == 1 and symbol.upper() in set(LIKELY_GOALS):
                squares = first_squares(grid.mask([symbol]))
                self.remarks.ask_meaning(f"{symbol} may be wall or the goal", [symbol], squares)

    def marked_drawing(self, drawing: DrawnRooms) -> Maze:
        """In a room, whatever is no marker is floor. In a doorway, it may be a wall."""
        marks = drawing.marks
        symbols = [symbol for symbol in marks.counts if symbol != " "]
        letters = list(filter(str.isalpha, symbols))
        self.legend = dict.fromkeys(letters if len(letters) > MAX_LETTERS else [], "floor")
        self.legend |= {symbol: meaning for symbol, meaning in self.options.legend.items() if symbol in symbols}
        is_closed = bool(border(drawing.walls).all())  # gaps show the ends better than a guess
        self.legend |= marker_legend(marks, {" ": "floor", **self.legend}, self.remarks, guess=is_closed)
        unknown = [symbol for symbol in symbols if symbol not in self.legend]
        self.legend |= dict.fromkeys(unknown, "floor")

        doorways = ~drawing.walls
        doorways[1::2, 1::2] = False
        if doors := [symbol for symbol in unknown if symbol not in TRAIL and (marks.mask([symbol]) & doorways).any()]:
            squares = first_squares(marks.mask(doors) & doorways)
            self.remarks.ask_meaning(f"in a doorway, {listed(doors)} may be wall or floor", doors, squares)
        astray = drawing.walls & marks.mask(self.symbols_for("start", "goal", "treasure", "hazard"))
        if astray.any():
            self.remarks.ask("a marker is neither in a room nor at a gap", squares=first_squares(astray))
        return self.marked(marks, drawing.walls & ~astray | marks.mask(self.symbols_for("wall")))

    def marked(self, grid: Grid, walls: Mask) -> Maze:
        """A maze with the markers and the costs that the legend gives."""
        check_marker_count(grid.count(self.symbols_for("goal", "treasure", "hazard")))
        starts = first_squares(grid.mask(self.symbols_for("start")))
        if len(starts) > 1 and not self.options.start:
            squares = listed(f"{x},{y}" for x, y in starts)
            self.remarks.ask(f"it has several starts, at {squares}", "choose one with --start", starts)
        goals, treasures, hazards = (
            tuple(positions_in(grid.mask(self.symbols_for(meaning)))) for meaning in ("goal", "treasure", "hazard")
        )
        cost_by_code = np.array([self.cost_of(symbol) for symbol in grid.symbols], np.uint8)
        costs = cost_by_code[grid.codes] if cost_by_code.max() > 1 else None
        return Maze(walls, None, starts[0] if starts else None, goals, treasures, hazards, costs)

    def with_ends(self, maze: Maze, header: str, unit: Unit, outside: Mask | None = None) -> Maze:
        """A maze with the ends that the user gives, or else those that the file does."""
        start, goals = self.options.start, self.options.goals
        is_settled = (start or maze.start) and (goals or maze.goals)
        maze = with_unmarked_ends(maze, header, unit, outside, Remarks() if is_settled else self.remarks)
        return self.options.with_ends(maze, is_doubtful=bool(self.remarks.doubts))

    def symbols_for(self, *meanings: Meaning) -> list[str]:
        return [symbol for symbol, meaning in self.legend.items() if meaning in meanings]

    def cost_of(self, symbol: str) -> int:
        if isinstance(meaning := self.legend.get(symbol), int):
            return meaning
        return (cost_in(symbol) or 1) if MARKED_COST.fullmatch(symbol) else 1
