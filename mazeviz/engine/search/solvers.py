"""The table of solvers. A row here is a solver in the library, the command line and the window."""

from dataclasses import dataclass

from mazeviz.engine.search.ranked import Rank


@dataclass(frozen=True)
class Solver:
    """It keeps its `frontier` in some shape, and `takes` one square from it at a time.

    Breadth-first search has no `rank`, since it works in whole layers.
    """

    title: str
    frontier: str
    takes: str
    shortest: bool  # whether its route always is
    rank: Rank | None = None


SOLVERS = {
    "bfs": Solver("Breadth-first", "queue", "the oldest", shortest=True),
    "dfs": Solver("Depth-first", "stack", "the newest", shortest=False, rank=Rank(behind=0, ahead=0)),
    "astar": Solver("A*", "ranked list", "the least steps + guess", shortest=True, rank=Rank(behind=1, ahead=1)),
    "greedy": Solver("Greedy", "ranked list", "the least guess", shortest=False, rank=Rank(behind=0, ahead=1)),
}
