"""One maze on screen: a show, and the tracks of its phases."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import partial

from mazeviz.engine.arrays import Mask, Position
from mazeviz.engine.maze import Maze
from mazeviz.engine.search.solvers import SOLVERS
from mazeviz.engine.search.solving import Solution
from mazeviz.engine.search.task import Task
from mazeviz.playback.comparisons import COMPARISONS
from mazeviz.playback.histories.answer import Answer
from mazeviz.playback.histories.findings import Findings, fewest_moves
from mazeviz.playback.histories.history import History, Shelf, Study
from mazeviz.playback.histories.making import Making
from mazeviz.playback.histories.turns import Turns
from mazeviz.playback.histories.visits import Visits
from mazeviz.playback.moment import Phase
from mazeviz.playback.show import Show
from mazeviz.playback.tracks.goal import GoalTrack, Unbegun
from mazeviz.playback.tracks.growth import GrowthTrack
from mazeviz.playback.tracks.layers import LayerTrack
from mazeviz.playback.tracks.search import SearchTrack
from mazeviz.playback.tracks.squares import SquareTrack
from mazeviz.playback.tracks.trace import TraceTrack
from mazeviz.playback.tracks.track import Track


class Board:
    """It changes only in `catch_up`, which also says what the engine should work out next."""

    def __init__(self, show: Show, shelf: Shelf, label: str = "") -> None:
        """A board with a `label` is one of a comparison."""
        self.show, self.shelf, self.label = show, shelf, label
        settings = show.settings
        self.making = shelf.get(settings, lambda: Making(settings)) if settings else None
        self.maze: Maze | None = None  # finished, with its edits and markers
        self.visits: Visits | None = None
        self.search: SearchTrack | None = None
        self.trace: TraceTrack | None = None
        self.findings: Findings | None = None
        self.fewest: Study[int | None] | None = None  # moves, if the solver may take more
        self.sealed: Study[int] | None = None  # regions that growth left, if that is compared
        self.tracks: dict[Phase, Track] = {}
        if self.making:
            self._lay(self.making.growth, *self.making.finishes)
        self._lay_unbegun()

    @property
    def base(self) -> Maze | None:
        """The finished maze before any edit, once it is known."""
        if isinstance(self.show.origin, Maze):
            return self.show.origin
        return self.making.maze if self.making else None

    @property
    def corner(self) -> Position:
        """What to add to a square of its maze, to name it to the user."""
        return 0, 0

    @property
    def growth(self) -> GrowthTrack | None:
        return self.making.growth if self.making else None

    @property
    def solution(self) -> Solution | None:
        return self.search.solution if self.search else None

    @property
    def answer(self) -> Answer | None:
        """Once it has its solution."""
        return self.search.answer if self.search and self.search.solution else None

    def catch_up(self) -> Iterator[History]:
        if not self.maze and (base := self.base):
            self._finish(base)
        studies = [study for study in (self.fewest, self.sealed) if study]
        if self.search and self.trace and not self.findings and all(study.done for study in studies):
            self._follow(self.search, self.trace)
        yield from filter(None, (self.making, self.visits, *studies, self.search and self.search.answer))

    def _follow(self, search: SearchTrack, trace: TraceTrack) -> None:
        search.catch_up()
        key = search.visits, search.task.goals, search.task.rule
        if search.ended and not search.answer:
            search.answer = self.shelf.get(key, lambda: Answer(search.task, search.tree))
            search.catch_up()
        trace.catch_up()
        if solution := search.solution:
            self.findings = self.shelf.get(
                (*key, Findings), lambda: Findings(solution, search.visits, search.size, search.steps)
            )

    def fitted(self) -> Show:
        """The show without the markers that its maze, once known, turns out to cover."""
        return self.show.fitted(self.maze.walls) if self.maze else self.show

    def _ground(self) -> Hashable:
        """All that the walls depend on."""
        return self.show.origin, self.show.edits

    def _placed(self, walls: Mask) -> Show:
        """The show with its markers as they stand on these walls. A comparison never waits for a goal."""
        comparison = COMPARISONS.get(self.show.compare)
        another_maze = self.label and comparison and not comparison.one_maze
        show = self.show.snapped(walls) if another_maze else self.show.fitted(walls)
        return replace(show, goals=(Maze(walls).default_goal,)) if comparison and not show.goals else show

    def _finish(self, base: Maze) -> None:
        """The maze is made, so the search can begin."""
        ground, comparison = self._ground(), COMPARISONS.get(self.show.compare)
        walls = self.shelf.get(ground, lambda: self.show.walls(base))
        show = self._placed(walls)
        maze = self.maze = show.maze(walls)
        task = Task.of(maze, rule=show.rule, solver=show.solver)
        self._lay_unbegun()
        if comparison and not self.label:
            return
        if self.growth and comparison and not comparison.one_maze:
            self.sealed = self.shelf.get((self.growth, "sealed"), partial(Study, self.growth.count_sealed))

        key = ground, task.start, maze.treasures, maze.hazards, task.blocked
        if not task.rank and not (comparison and comparison.one_maze):
            self.visits = self.shelf.get(key, lambda: Visits(task))
            self.search = LayerTrack(task, self.visits) if maze.goals else None
        elif maze.goals:
            self.visits = turns = self.shelf.get((key, task.solver, task.goals), lambda: Turns(task))
            self.search = SquareTrack(task, turns)
            if not SOLVERS[task.solver].shortest:
                self.fewest = self.shelf.get((key, task.goals), lambda: Study(partial(fewest_moves, task)))
        if self.search:
            self.trace = TraceTrack(self.search)
            self._lay(self.search, self.trace)

    def _lay(self, *tracks: Track) -> None:
        self.tracks |= {track.phase: track for track in tracks}

    def _lay_unbegun(self) -> None:
        ready, needs_goal = bool(self.maze), not (self.maze or self.show).goals and not self.show.compare
        later = (Unbegun(phase, needs_goal=needs_goal, complete=ready) for phase in (Phase.SEARCH, Phase.TRACE))
        self._lay(GoalTrack(ready=ready, from_picture=self.show.picture is not None, splits=bool(self.label)), *later)
