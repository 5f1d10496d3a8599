"""What `solve --json` prints."""

import json
from collections.abc import Generator
from io import BytesIO
from math import log10

from mazeviz.engine.routes import estimating
from mazeviz.engine.solve import Solution

PIECE = 4096  # squares of the route written at a time, since as Python objects they take ten times the room


def report(solution: Solution) -> Generator[float, None, bytes]:
    """Yields the share of the routes that have been counted."""
    count = yield from estimating(solution)
    tree, indices = solution.tree, solution.indices
    fields = {
        "start": tree.start,
        "goal": tree.position(indices[-1]) if len(indices) else solution.task.goals[0],
        "rule": solution.task.rule,
        "solver": solution.task.solver,
        "expanded": solution.expanded,
        "length": solution.length,
        "cost": solution.cost,
        "routes": count if count is not None and count <= 2**53 else None,  # beyond that, JSON readers round
        "routes_log10": log10(count) if count else None,
        "unreachable_treasures": solution.missed if solution.task.rule == "collect" else None,
    }
    if not len(indices):
        return json.dumps({**fields, "route": None}).encode() + b"\n"
    text = BytesIO()
    text.write(json.dumps(fields).removesuffix("}").encode() + b', "route": [')
    for first in range(0, len(indices), PIECE):
        piece = tree.squares(indices[first : first + PIECE])
        if first:
            text.write(b", ")
        text.write(b", ".join([b"[%d, %d]"] * len(piece)) % tuple(piece.ravel().tolist()))
    text.write(b"]}\n")
    return text.getvalue()
