"""The preview of a file's maze beside its source, where the user settles whatever the reader is unsure of."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from mazeviz.app.app import App, as_sentence
from mazeviz.app.background_io import BackgroundTask
from mazeviz.app.choices import cycled
from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_SQUARES, Maze
from mazeviz.engine.settings import within
from mazeviz.engine.solve import solve
from mazeviz.files.contents import Contents
from mazeviz.files.reading import NAMED_MEANINGS, Meaning, Reading, Source, parse_legend, symbol_name
from mazeviz.files.regions import positions_in
from mazeviz.view.maze_preview import MazePreview
from mazeviz.view.widgets.basic import Button, Label, Row, Stack, Widget
from mazeviz.view.widgets.dialog import Dialog, Hint, ok_and_cancel
from mazeviz.view.widgets.fields import Stepper

MEANINGS: tuple[Meaning, ...] = (*NAMED_MEANINGS, *range(2, 10))
SYMBOL_COLUMNS, SYMBOLS_SHOWN = 3, 8
MAX_SOLVED = 500**2  # squares; a larger maze is previewed without its route
TOOLS = {"Flip squares": "Space", "Place the start": "S", "Place the goal": "G"}  # with their keys


class PreviewDialog(Dialog):
    """Settings read the data again. Flipped squares and placed ends lie over the reading."""

    width = 900
    centred = True
    freezes_show = True
    closes_on_click_outside = False
    hints = Hint("Tab", "next"), Hint("Arrows", "move or change"), Hint("Enter", "accept"), Hint("Esc", "cancel")

    def __init__(self, app: App, source: Source, reading: Reading, then: Callable[[Contents], object]) -> None:
        super().__init__(focus="Accept")
        self.app, self.source, self.then = app, source, then
        self.title = f"Is this the maze in {source.name}?"
        self.options, self.tool, self.first_symbol = source.options, "Flip squares", 0
        self.refusal = ""  # why the data cannot be read with the present options
        self.is_reading = self.accepts_when_read = False
        self.steppers: dict[str, Stepper] = {}
        self.panes = MazePreview(self.use_tool)
        self.flipped: set[Position] = set()
        self.start: Position | None = None
        self.goal: Position | None = None
        self._show(reading)

    def restore(self, accepted: Maze) -> None:
        """Take up the corrections that made this maze of the reading."""
        read = self.reading.maze
        self.flipped = set(positions_in(accepted.walls != read.walls))
        self.start = accepted.start if accepted.start != read.start else None
        self.goal = accepted.goals[0] if accepted.goals and accepted.goals != read.goals else None
        self._show(self.reading)

    def content(self) -> Sequence[Widget]:
        question = self.reading.question
        doubt = f"In doubt{' (marked red)' if question.squares else ''}: {question.doubt}. " if question else ""
        status = Label(self.refusal or doubt + self.verdict, 15, "error" if self.refusal else "text")
        tools = [Button(name, partial(self.choose_tool, name), selected=name == self.tool) for name in TOOLS]
        buttons = Row((*tools, Button("Swap wall and floor", self.swap))), ok_and_cancel(self, "Accept")
        help_text = "Numbers can be typed. On the maze, click to use the tool, or press Space, S or G."
        return [status, *self._settings(), self.panes, Label(help_text, 13), Row(buttons, "rest")]

    def _settings(self) -> list[Widget]:
        """What each symbol of a text means, or the columns and rows of a picture."""
        widgets: list[Widget] = []
        if self.reading.picture is not None:
            widgets += [self._side_stepper(axis, name) for axis, name in enumerate(("Columns", "Rows"))]
        symbols = list(self.legend)
        widgets += map(self._symbol_stepper, symbols[self.first_symbol :][:SYMBOLS_SHOWN])
        if len(symbols) > SYMBOLS_SHOWN:
            widgets.append(Button("More symbols", self.turn_symbols))
        widgets += [Stack(())] * (-len(widgets) % SYMBOL_COLUMNS)
        starts = range(0, len(widgets), SYMBOL_COLUMNS)
        return [Row(tuple(widgets[first : first + SYMBOL_COLUMNS]), "fill", 28) for first in starts]

    @property
    def legend(self) -> dict[str, Meaning]:
        return dict(sorted({**self.reading.symbols, **self.options.legend}.items()))

    def turn_symbols(self) -> None:
        following = self.first_symbol + SYMBOLS_SHOWN
        self.first_symbol = following if following < len(self.legend) else 0

    def _symbol_stepper(self, symbol: str) -> Stepper:
        def put(meaning: Meaning) -> None:
            self.read_again(legend=self.legend | {symbol: meaning})

        def step(way: int) -> None:
            meaning = self.legend[symbol]
            put(cycled(MEANINGS, meaning if meaning in MEANINGS else "floor", way))

        def value() -> str:
            return f"costs {meaning}" if isinstance(meaning := self.legend[symbol], int) else meaning

        def put_typed(text: str) -> None:
            put(parse_legend(f"{symbol_name(symbol)}={text}")[symbol])

        label = f"{symbol_name(symbol)} is"
        stepper = Stepper(label, value, step, put_typed)
        return self.steppers.setdefault(label, stepper)

    def _side_stepper(self, axis: int, name: str) -> Stepper:
        def value() -> int:
            return (self.options.grid or self.reading.maze.size)[axis]

        def put(count: object) -> None:
            sides = list(self.options.grid or self.reading.maze.size)
            sides[axis] = within(name.lower(), count, 1, MAX_SQUARES)
            self.read_again(grid=(sides[0], sides[1]))

        def typed(text: str) -> None:
            put(int(text) if text.strip().isdecimal() else text)

        return self.steppers.setdefault(name, Stepper(name, value, lambda way: put(value() + way), typed))

    def swap(self) -> None:
        opposite: dict[Meaning, Meaning] = {"wall": "floor", "floor": "wall"}
        if "wall" in self.legend.values():
            self.read_again(legend={symbol: opposite.get(each, each) for symbol, each in self.legend.items()})
        else:
            self.read_again(invert=not self.options.invert)

    def read_again(self, **changes: Any) -> None:
        options = self.options = replace(self.options, **changes)

        def read() -> Reading | BadInput:
            from mazeviz.files.opening import read_maze

            try:
                return read_maze(self.source._replace(options=options))
            except BadInput as error:
                return error

        def take(result: Reading | BadInput) -> None:
            self.is_reading, self.refusal = False, as_sentence(result) if isinstance(result, BadInput) else ""
            if isinstance(result, Reading):
                if result.maze.size != self.reading.maze.size:
                    self.flipped, self.start, self.goal = set(), None, None
                self._show(result)
            if self.accepts_when_read and self in self.app.dialogs:
                self.accept()

        self.is_reading = True
        self.app.io.tasks["open"] = BackgroundTask("Reading…", self.app.jobs.call(read), take)

    def choose_tool(self, name: str) -> None:
        self.tool = name

    def use_tool(self, square: Position, key: str) -> None:
        """The tool with that key, or else the chosen one."""
        match key or TOOLS[self.tool]:
            case "Space":
                self.flipped ^= {square}
            case _ if not self.maze.is_floor(square):
                raise BadInput("That square is a wall. Flip it first.")
            case "S":
                self.start = square
            case "G":
                self.goal = square
        self._show(self.reading)

    def _show(self, reading: Reading) -> None:
        self.reading, read = reading, reading.maze
        walls = read.walls.copy()
        for x, y in self.flipped:
            walls[y, x] = not walls[y, x]

        def on_floor(*squares: Position | None) -> tuple[Position, ...]:
            return tuple(square for square in squares if square and not walls[square[::-1]])

        start = next(iter(on_floor(self.start, read.start)), None)
        goals = on_floor(self.goal) or on_floor(*read.goals)
        treasures, hazards = on_floor(*read.treasures), on_floor(*read.hazards)
        outside = None if read.outside is None else read.outside & walls
        self.maze = Maze(walls, None, start, goals, treasures, hazards, read.costs, outside)
        solution = solve(self.maze) if walls.size <= MAX_SOLVED and not walls.all() else None
        self.verdict = "It has {}×{} squares".format(*self.maze.size)
        if solution:
            self.verdict += (
                ", and no route" if solution.length is None else f", and a route of {solution.length:,} steps"
            )
        self.verdict += "."
        source = reading.lines if reading.picture is None else reading.picture
        self.panes.show(source, self.maze, reading.question.squares if reading.question else (), solution)

    def key(self, chord: str) -> bool:
        """The keys for the maze work wherever the focus is, unless they are being typed."""
        if chord in ("S", "G") and not self.buffer:
            self.focus.name = self.panes.name
        return super().key(chord)

    def accept(self) -> None:
        from mazeviz.files.opening import contents_of

        self.accepts_when_read = self.is_reading
        if self.refusal and not self.is_reading:
            raise BadInput("Settle that first, or cancel.")
        if not self.is_reading:
            accepted = replace(self.reading, maze=self.maze, notes=())
            contents = contents_of(accepted, self.source._replace(options=self.options)).with_ends()
            self.close()
            self.then(replace(contents, is_work=True))
