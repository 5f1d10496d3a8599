"""What `solve --json` prints."""

import json
from math import log10

from mazeviz.cli.terminal import with_progress
from mazeviz.engine.search.routes import counting
from mazeviz.engine.search.solving import Solution


def report(solution: Solution) -> bytes:
    layers = iter(range(len(solution.tree.ends) + 1))
    count = with_progress("counting", counting(solution), lambda _: next(layers) / len(solution.tree.ends))
    fields = {
        "start": solution.tree.start,
        "goal": solution.route[-1] if solution.route else solution.task.goals[0],
        "rule": solution.task.rule,
        "solver": solution.task.solver,
        "expanded": solution.expanded,
        "length": solution.length,
        "routes": count if count is not None and count <= 2**53 else None,  # beyond that, JSON readers round
        "routes_log10": log10(count) if count else None,
        "unreachable_treasures": solution.missed if solution.task.rule == "collect" else None,
        "route": solution.route,
    }
    return json.dumps(fields).encode() + b"\n"
