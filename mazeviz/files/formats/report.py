"""What `solve --json` prints."""

import json
from collections.abc import Generator
from functools import partial
from io import BytesIO
from math import log10

from mazeviz.engine.routes import estimating
from mazeviz.engine.search_tree import squares_at
from mazeviz.engine.solve import Solution

PIECE = 4096  # squares of the route written at a time, since as Python objects they take ten times the room


def report(solution: Solution) -> Generator[float, None, bytes]:
    """Yields the share of the routes that have been counted."""
    count = yield from estimating(solution)
    task, indices = solution.task, solution.indices
    squares = partial(squares_at, stride=task.maze.size[0] + 2)
    fields = {
        "start": task.start,
        "goal": squares(indices[-1]).tolist() if len(indices) else task.goals[0],
        "rule": task.rule,
        "solver": str(task.solver),
        "expanded": solution.expanded,
        "length": solution.length,
        "cost": solution.cost,
        "routes": count if count is not None and count <= 2**53 else None,  # beyond that, JSON readers round
        "routes_log10": log10(count) if count else None,
        "unreachable_treasures": solution.missed if task.rule == "collect" else None,
    }
    if not len(indices):
        return json.dumps({**fields, "route": None}).encode() + b"\n"
    text = BytesIO()
    text.write(json.dumps(fields).removesuffix("}").encode() + b', "route": [')
    for first in range(0, len(indices), PIECE):
        piece = squares(indices[first : first + PIECE])
        if first:
            text.write(b", ")
        text.write(b", ".join([b"[%d, %d]"] * len(piece)) % tuple(piece.ravel().tolist()))
    text.write(b"]}\n")
    return text.getvalue()
