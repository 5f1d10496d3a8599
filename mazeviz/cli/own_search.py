"""A search of the user's own on the command line: `check`, and `solve` with a file for its solver."""

import json
import sys
from argparse import Namespace

import numpy as np

from mazeviz.cli.terminal import standard_output, tell, with_progress
from mazeviz.engine.errors import BadInput
from mazeviz.engine.search_tree import indices_at
from mazeviz.engine.solve import Solution
from mazeviz.engine.solvers import Task
from mazeviz.engine.steps import run
from mazeviz.files.formats.txt import write_text
from mazeviz.usercode import PROMISES
from mazeviz.usercode.check import Failure, Findings, check
from mazeviz.usercode.limits import MAX_PRINTED
from mazeviz.usercode.script import read_script
from mazeviz.usercode.solver import UserSolver
from mazeviz.usercode.verdict import judge
from mazeviz.view.graphics.printable import printable

BROKEN = 1  # the exit status


def solved(task: Task) -> Solution:
    """What the search printed goes to standard error, so that the output stays clean."""
    assert isinstance(task.solver, UserSolver)
    record = run(task.solver.run_on(task, traced=False))
    for line in record.printed.splitlines():
        print(printable(line.expandtabs()), file=sys.stderr)
    if record.is_printed_cut:
        tell(f"{record.name} printed more than these {MAX_PRINTED:,} characters")
    verdict = run(judge(record, task))
    if verdict.is_fault:
        raise BadInput(verdict.with_place)
    if verdict.outcome == "poor":
        tell(verdict.with_place)
    return Solution(task, None, verdict.yours.expanded, indices_at(record.route, task.maze.size[0] + 2))


def check_file(options: Namespace) -> int:
    findings = with_progress("checking", check(read_script(options.script)), float)
    if options.json:
        text = json.dumps({promise: failure and fields_of(failure) for promise, failure in findings.failures.items()})
    else:
        text = "\n".join(lines_of(findings))
    with standard_output() as file:
        file.write(f"{text}\n".encode())
    return BROKEN if findings.failures[options.expect] else 0


def fields_of(failure: Failure) -> dict[str, object]:
    maze = failure.maze
    return {
        "walls": maze.walls.astype(int).tolist(),
        "costs": (np.ones(maze.walls.shape, int) if maze.costs is None else maze.costs).tolist(),
        "start": maze.start,
        "goal": maze.goals[0],
        "reason": failure.reason,
    }


def lines_of(findings: Findings) -> list[str]:
    """A line for each promise, and then each board that breaks any, once."""
    failures = findings.failures
    lines = [
        f"{promise:8}  {'BROKEN' if failures[promise] else 'holds':6}  {PROMISES[promise]}" for promise in failures
    ]
    for failure in dict.fromkeys(filter(None, failures.values())):
        broken = ", ".join(promise for promise in failures if failures[promise] is failure)
        board = write_text(failure.maze).decode().rstrip("\n")
        lines += ["", f"{broken}: {printable(failure.reason)}", "", board]
    return lines if any(failures.values()) else [*lines, "", f"It was right on all {findings.boards} boards."]
