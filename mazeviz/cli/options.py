"""The commands and their options."""

import argparse
import os
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from typing import NoReturn

from mazeviz import __version__
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_SQUARES
from mazeviz.engine.sample import PATTERN_SIZES, SAMPLE_NAMES
from mazeviz.engine.settings import STYLES
from mazeviz.engine.solvers import RULES, SOLVERS, is_script_name
from mazeviz.engine.weights import WEIGHT_NAMES
from mazeviz.model.comparisons import COMPARISONS, parse_comparison
from mazeviz.model.daily import parse_day
from mazeviz.model.moment import PHASE_NAMES, Phase, phase_named
from mazeviz.usercode import PROMISES
from mazeviz.view.graphics.theme import THEMES

ABOUT = {
    "": """Watch a maze grow by wave-function collapse, then watch breadth-first search solve it.

commands, each with its own --help:
  generate    print or write a maze
  solve       print a maze with its route, or JSON
  record      render the show as GIF, MP4, a poster, a PDF or a web page
  code        print a solver as a Python file to start from
  check       try a search of your own on many boards""",
    "code": "Print a solver as a Python file, to start a search of your own from.",
    "check": "Try your search on many boards. Exit status: 0 the expected promise holds, 1 it does not, 2 bad input.",
    "generate": "Grow a maze and print it as text, or write it to a file.",
    "solve": "Print a maze with its route. Exit status: 0 solved, 1 no route, 2 bad input.",
    "record": "Render the show as GIF or MP4, its last frame as PNG, or a talk as PDF or HTML. It needs no display.",
}
EXAMPLES = {
    "": """mazeviz                              the show; all else is in its menus
  mazeviz --size 60x34 --seed 7        a maze that you can get again
  mazeviz --present --theme light      a talk, driven by PageDown
  mazeviz --compare solvers            four solvers race
  mazeviz --text HELLO --weights long  a maze in the shape of a word
  mazeviz --sample spirals             a maze that grows from a small drawing
  mazeviz --blank 14x10                a board to draw on
  mazeviz --solver mine.py             your own search, run again at each save
  mazeviz --daily                      five beacons in the fog
  mazeviz maze.png                     search a maze from a file""",
    "code": "mazeviz code astar > mine.py",
    "check": "mazeviz check mine.py --expect cheapest",
    "generate": """mazeviz generate --size 20x8 --seed 7
  mazeviz generate --style winding -o worksheet.svg
  mazeviz generate --seed 7 --draw-route --scale 8 -o answer.png""",
    "solve": """mazeviz solve maze.txt
  mazeviz generate | mazeviz solve - --json
  mazeviz solve maze.png --start 1,1 --goal 39,39 -o route.svg""",
    "record": """mazeviz record --seed 7 -o show.mp4
  mazeviz record maze.txt --seconds 8 --resolution 800x450 -o search.gif
  mazeviz record class.mazeviz --present -o handout.pdf
  mazeviz record class.mazeviz --present -o class.html""",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message.removeprefix('argument ')} (see {self.prog} --help)")


def numbers(shape: str, low: int = 0, high: int = 10**6) -> Callable[[str], tuple[int, ...]]:
    """A reader of whole numbers in a shape such as X,Y or WxH."""
    mark = "x" if "x" in shape else ","

    def read(text: str) -> tuple[int, ...]:
        parts = [part.strip() for part in text.lower().split(mark)]
        if len(parts) != len(shape.split(mark)) or not all(part.isdecimal() and len(part) < 10 for part in parts):
            raise argparse.ArgumentTypeError(f"must be {shape} in whole numbers, not {text!r}")
        if not all(low <= int(part) <= high for part in parts):
            raise argparse.ArgumentTypeError(f"each number must be from {low} to {high}, not {text!r}")
        return tuple(map(int, parts))

    return read


def between(low: float, high: float, kind: Callable[[str], float] = float) -> Callable[[str], float]:
    def read(text: str) -> float:
        try:
            if low <= (number := kind(text)) <= high:
                return number
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(
            f"must be a {'whole number' if kind is int else 'number'} from {low} to {high}, not {text!r}"
        )

    return read


def checked_by(read: Callable[[str], object]) -> Callable[[str], object]:
    """argparse would hide the message of a BadInput, which is a ValueError."""

    def checked(text: str) -> object:
        try:
            return read(text)
        except BadInput as error:
            raise argparse.ArgumentTypeError(str(error)) from error

    return checked


def parse_phases(text: str) -> tuple[Phase, ...]:
    return tuple(map(phase_named, text.lower().replace(",", " ").split() or [text]))


def parse_solver(text: str) -> str:
    """A key of `SOLVERS`, or the path of a file."""
    if text.lower() not in SOLVERS and not is_script_name(text):
        raise BadInput(f"must be one of {', '.join(SOLVERS)}, or a file that ends in .py, not {text!r:.40}")
    return text if is_script_name(text) else text.lower()


def parse(arguments: Sequence[str]) -> tuple[str, argparse.Namespace]:
    command = arguments[0] if arguments and arguments[0] in ABOUT else ""
    parser = Parser(
        f"mazeviz {command}".strip(),
        description=ABOUT[command],
        epilog=f"examples:\n  {EXAMPLES[command]}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"mazeviz {__version__}")
    if add_options := {"code": add_code, "check": add_check}.get(command):  # these share none with the others
        add_options(parser.add_argument)
        return command, parser.parse_args(arguments[1:])
    if command != "generate":
        about = "a maze as text or a picture, or a saved show; - for standard input"
        parser.add_argument("file", type=Path, nargs=None if command == "solve" else "?", metavar="FILE", help=about)
        about = "what the symbols in FILE mean, such as 'W=wall,+=floor,f=10,A=start,B=goal'"
        parser.add_argument("--legend", metavar="LIST", help=about)
    parser.add_argument("--invert", action="store_true", help="swap wall and floor in FILE, --shape or --sample")
    if command != "solve":
        add_maze(parser.add_argument_group("maze").add_argument)
    add_route(parser.add_argument_group("route").add_argument)
    if command in ("", "record"):
        add_look(parser.add_argument_group("look").add_argument)
    if command:
        add_output(parser.add_argument_group("output").add_argument, command)
    else:
        add_window(parser.add_argument_group("window").add_argument)
    options, extra = parser.parse_known_args(with_values_attached(arguments[1:] if command else arguments))
    if not command and options.file and not os.path.lexists(options.file) and (extra or str(options.file) in ABOUT):
        parser.error(
            f"a command must come first, and be generate, solve, record, code or check; found {str(options.file)!r}"
        )
    if extra:
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    return command, options


def with_values_attached(arguments: Sequence[str]) -> list[str]:
    """argparse would take a negative position, or the legend -1=wall, for an option.

    >>> with_values_attached(["--at", "-5,3", "--loop"])
    ['--at=-5,3', '--loop']
    """
    attached: list[str] = []
    for argument in arguments:
        if attached[-1:] in (["--at"], ["--legend"], ["--text"]):
            attached[-1] += f"={argument}"
        else:
            attached.append(argument)
    return attached


def add_maze(add: Callable[..., object]) -> None:
    add("--size", metavar="WxH", help="in cells, 1 to 2000 a side; 40 means 40x40 (default: 28x16)")
    add("--seed", metavar="N", help="the same seed gives the same maze (default: a short random one)")
    add("--depth", metavar="K", help="adjust sweeps in a round, 1 to 8 (default: 2)")
    add("--style", type=str.lower, choices=STYLES, help="(default: connected)")
    add("--rounds", metavar="N", help="how long a classic maze grows, up to 10000 (default: 400)")
    add("--weights", metavar="NAME", help=f"{', '.join(WEIGHT_NAMES)}, or eight numbers from 0 to 9 with commas")
    about = f"grow by the textbook's rule, from a small drawing: {', '.join(SAMPLE_NAMES)}, or a file"
    add("--sample", metavar="NAME", help=about)
    add("--pattern-size", type=int, choices=PATTERN_SIZES, help="the side of a sample's patterns (default: 3)")
    add("--upright", action="store_true", help="neither turn nor mirror a sample's patterns")
    add("--text", metavar="WORDS", help="grow inside these words; --size is then the box that they fit in")
    add("--shape", type=Path, metavar="PICTURE", help="grow inside the outline of a picture")
    add("--blank", type=numbers("WxH", 1, MAX_SQUARES), metavar="WxH", help="so many squares of floor, to draw on")
    add("--terrain", action="store_true", help="lay patches of mud and water, by the seed")
    shape, about = "X,Y,TILE,STEP", "a tile, or a sample's pattern, picked by hand, as Ctrl+C writes it"
    add("--pick", type=numbers(shape), action="append", metavar=shape, help=about)


def add_route(add: Callable[..., object]) -> None:
    add("--start", type=numbers("X,Y"), metavar="X,Y", help="column and row of a square, from 0 at the top left")
    add("--goal", type=numbers("X,Y"), action="append", metavar="X,Y", help="repeat it for several goals")
    add("--route", type=str.lower, choices=RULES, help="the rule for hazards and treasure (default: shortest)")
    about = f"{', '.join(SOLVERS)}, or your own FILE.py (default: bfs, or dijkstra where there are costs)"
    add("--solver", type=checked_by(parse_solver), metavar="SOLVER", help=about)


def add_look(add: Callable[..., object]) -> None:
    add("--theme", type=str.lower, choices=THEMES, help="(default: dark)")
    add("--text-size", type=between(0.8, 1.5), metavar="N", help="0.8 to 1.5 (default: 1)")
    add("--resolution", type=numbers("WxH", 16, 8192), metavar="WxH", help="in pixels (default: 1280x720)")
    add("--no-panel", action="store_true", help="leave out the side panel")
    about = f"boards side by side: {', '.join(COMPARISONS)}, or 2 to 4 solvers such as astar,mine.py"
    add("--compare", type=checked_by(lambda text: parse_comparison(text).name), metavar="WHAT", help=about)
    add("--endless", action="store_true", help="the maze with no edge")
    add("--at", metavar="X,Y", help="where on it to begin (default: 0,0)")
    add("--present", action="store_true", help="the talk, with large captions; in the window, full screen and paused")
    add("--clean", action="store_true", help="the board alone")
    add("--plain-walls", action="store_true", help="no colours for the colonies")


def add_window(add: Callable[..., object]) -> None:
    add("--speed", type=between(0.125, 16), default=1, metavar="N", help="0.125 to 16 (default: 1)")
    add("--display", type=between(0, 99, int), metavar="N", help="the monitor, from 0")
    add("--notes", action="store_true", help="with --present: the presenter's window, even on one display")
    about = "the daily run of that day (default: today)"
    add("--daily", type=checked_by(parse_day), nargs="?", const=date.today(), metavar="YYYY-MM-DD", help=about)
    add("--loop", action="store_true", help="grow and solve one maze after another")
    add("--reduce-motion", action="store_true", help="no easing and no camera moves")
    add("--resume", action="store_true", help="open the latest autosave")


def add_output(add: Callable[..., object], command: str) -> None:
    formats = ".gif, .mp4, .png, .pdf or .html" if command == "record" else ".txt, .png, .svg or .mazeviz"
    add("-o", "--output", type=Path, required=command == "record", metavar="FILE", help=formats)
    add("--force", action="store_true", help="replace FILE if it exists")
    switch = argparse.BooleanOptionalAction
    if command == "record":
        add("--seconds", type=between(0.1, 3600), metavar="N", help="(default: as long as the show plays)")
        add("--fps", type=between(1, 120, int), metavar="N", help="(default: 25 for GIF, 30 for MP4, 20 for HTML)")
        add("--no-captions", action="store_true", help="leave out the sentence for each step")
        add("--captions", dest="no_captions", action="store_false", help="(default)")
        add("--notes", action="store_true", help="put the presenter's notes in a web page")
        add("--phases", type=checked_by(parse_phases), metavar="LIST", help=f"only some of {','.join(PHASE_NAMES)}")
        return
    add("--scale", type=between(1, 8192, int), metavar="N", help="pixels a square (default: up to 16)")
    add("--draw-route", action=switch, default=command == "solve", help="(default: on for solve only)")
    if command == "solve":
        add("--json", action="store_true", help="print the result as one JSON object")


def add_code(add: Callable[..., object]) -> None:
    add("name", type=str.lower, choices=SOLVERS, metavar="SOLVER", help=", ".join(SOLVERS))


def add_check(add: Callable[..., object]) -> None:
    add("script", type=Path, metavar="FILE.py", help="a file with a function search(graph, start, goal)")
    add("--expect", type=str.lower, choices=PROMISES, default="any", help="the promise for the status (default: any)")
    add("--json", action="store_true", help="print the result as one JSON object")
