"""The options of `code` and `check`, and the value of `--solver`."""

from argparse import ArgumentParser
from pathlib import Path

from mazeviz.engine.errors import BadInput
from mazeviz.engine.solvers import SOLVERS, is_script_name
from mazeviz.usercode import PROMISES


def add_code(parser: ArgumentParser) -> None:
    parser.add_argument("name", type=str.lower, choices=SOLVERS, metavar="SOLVER", help=", ".join(SOLVERS))


def add_check(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("script", type=Path, metavar="FILE.py", help="a file with a function search(graph, start, goal)")
    add("--expect", type=str.lower, choices=PROMISES, default="any", help="the promise for the status (default: any)")
    add("--json", action="store_true", help="print the result as one JSON object")


OWN_OPTIONS = {"code": add_code, "check": add_check}  # these commands share none with the others


def parse_solver(text: str) -> str:
    """A key of `SOLVERS`, or the path of a file."""
    if text.lower() not in SOLVERS and not is_script_name(text):
        raise BadInput(f"must be one of {', '.join(SOLVERS)}, or a file that ends in .py, not {text!r:.40}")
    return text if is_script_name(text) else text.lower()
