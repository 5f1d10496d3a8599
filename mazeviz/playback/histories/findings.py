"""What else can be asked about a search that has ended. Each is worked out only if somebody asks."""

from collections.abc import Generator
from dataclasses import replace
from itertools import islice

from mazeviz.engine.arrays import Ints
from mazeviz.engine.search.routes import shortest_routes
from mazeviz.engine.search.solving import Solution, find
from mazeviz.engine.search.task import Task
from mazeviz.engine.search.unshared import unshared_layers
from mazeviz.playback.histories.answer import rows
from mazeviz.playback.histories.history import Study
from mazeviz.playback.histories.unfolding import unfolded
from mazeviz.playback.histories.visits import Visits

MOST_BRANCHES = 100_000  # of the unshared tree


class Findings:
    def __init__(self, solution: Solution, visits: Visits, size: int, steps: int) -> None:
        """`size` and `steps` are those of the tree when the search ended."""
        goal = int(solution.places[-1]) if len(solution.places) else None
        self.diagram = Study(lambda: unfolded(visits, size, goal))
        self.unshared = Study(lambda: unshared_layers(solution.task, MOST_BRANCHES, steps - 1))
        self.routes: list[Ints] = []  # the shortest ones that have been listed so far
        self._unlisted = shortest_routes(solution) if solution.task.counts_routes else iter(())

    def list_routes(self, count: int) -> None:
        self.routes += map(rows, islice(self._unlisted, max(count - len(self.routes), 0)))


def fewest_moves(task: Task) -> Generator[object, None, int | None]:
    """What a solver that may go the long way round is measured against."""
    task = replace(task, solver="bfs")
    return (yield from find(task, task.plant())).length
