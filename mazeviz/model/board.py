"""One maze on screen: a show, and the tracks of its phases."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import partial

from mazeviz.engine.arrays import Mask, Position
from mazeviz.engine.maze import Maze
from mazeviz.engine.search.solvers import SOLVERS
from mazeviz.engine.search.solving import Solution
from mazeviz.engine.search.task import Task
from mazeviz.model.chapter import Chapter
from mazeviz.model.comparisons import COMPARISONS
from mazeviz.model.computation import Computation, LazyResult, ResultCache
from mazeviz.model.moment import Phase
from mazeviz.model.tracks.generation import Generation
from mazeviz.model.tracks.growth import GrowthTrack
from mazeviz.model.tracks.search import LayerTrack, SearchTrack, SquareTrack, TraceTrack
from mazeviz.model.tracks.search_history import SquareHistory, SearchHistory
from mazeviz.model.tracks.search_results import Answer, Findings, fewest_moves
from mazeviz.model.tracks.track import GoalTrack, PendingTrack, Track


class Board:
    """It changes only in `catch_up`, which also says what the engine should work out next."""

    def __init__(self, chapter: Chapter, cache: ResultCache, label: str = "") -> None:
        """A board with a `label` is one of a comparison."""
        self.chapter, self.cache, self.label = chapter, cache, label
        settings = chapter.settings
        self.generation = cache.get(settings, lambda: Generation(settings)) if settings else None
        self.maze: Maze | None = None  # finished, with its edits and markers
        self.history: SearchHistory | None = None
        self.search: SearchTrack | None = None
        self.trace: TraceTrack | None = None
        self.findings: Findings | None = None
        self.fewest: LazyResult[int | None] | None = None  # moves, if the solver may take more
        self.sealed: LazyResult[int] | None = None  # regions that growth left, if that is compared
        self.tracks: dict[Phase, Track] = {}
        if self.generation:
            self._lay(self.generation.growth, *self.generation.finishes)
        self._lay_unbegun()

    @property
    def base(self) -> Maze | None:
        """The finished maze before any edit, once it is known."""
        if isinstance(self.chapter.origin, Maze):
            return self.chapter.origin
        return self.generation.maze if self.generation else None

    @property
    def corner(self) -> Position:
        """What to add to a square of its maze, to name it to the user."""
        return 0, 0

    @property
    def growth(self) -> GrowthTrack | None:
        return self.generation.growth if self.generation else None

    @property
    def solution(self) -> Solution | None:
        return self.search.solution if self.search else None

    @property
    def answer(self) -> Answer | None:
        """Once it has its solution."""
        return self.search.answer if self.search and self.search.solution else None

    def catch_up(self) -> Iterator[Computation]:
        if not self.maze and (base := self.base):
            self._finish(base)
        studies = [study for study in (self.fewest, self.sealed) if study]
        if self.search and self.trace and not self.findings and all(study.done for study in studies):
            self._follow(self.search, self.trace)
        yield from filter(None, (self.generation, self.history, *studies, self.search and self.search.answer))

    def _follow(self, search: SearchTrack, trace: TraceTrack) -> None:
        search.catch_up()
        key = search.history, search.task.goals, search.task.rule
        if search.ended and not search.answer:
            search.answer = self.cache.get(key, lambda: Answer(search.task, search.tree))
            search.catch_up()
        trace.catch_up()
        if solution := search.solution:
            self.findings = self.cache.get(
                (*key, Findings), lambda: Findings(solution, search.history, search.size, search.steps)
            )

    def fitted(self) -> Chapter:
        """The show without the markers that its maze, once known, turns out to cover."""
        return self.chapter.fitted(self.maze.walls) if self.maze else self.chapter

    def _ground(self) -> Hashable:
        """All that the walls depend on."""
        return self.chapter.origin, self.chapter.edits

    def _placed(self, walls: Mask) -> Chapter:
        """The show with its markers as they stand on these walls. A comparison never waits for a goal."""
        comparison = COMPARISONS.get(self.chapter.compare)
        another_maze = self.label and comparison and not comparison.one_maze
        chapter = self.chapter.snapped(walls) if another_maze else self.chapter.fitted(walls)
        return (
            replace(chapter, goals=(Maze(walls).default_goal,)) if chapter.has_goal and not chapter.goals else chapter
        )

    def _finish(self, base: Maze) -> None:
        """The maze is made, so the search can begin."""
        ground, comparison = self._ground(), COMPARISONS.get(self.chapter.compare)
        walls = self.cache.get(ground, lambda: self.chapter.walls(base))
        chapter = self._placed(walls)
        maze = self.maze = chapter.maze(walls, base.outside)
        task = Task.of(maze, rule=chapter.rule, solver=chapter.solver)
        self._lay_unbegun()
        if comparison and not self.label:
            return
        if self.growth and comparison and not comparison.one_maze:
            self.sealed = self.cache.get((self.growth, "sealed"), partial(LazyResult, self.growth.count_sealed))

        key = ground, task.start, maze.treasures, maze.hazards, task.blocked
        if not task.rank and not (comparison and comparison.one_maze):
            self.history = self.cache.get(key, lambda: SearchHistory(task))
            self.search = LayerTrack(task, self.history) if maze.goals else None
        elif maze.goals:
            self.history = turns = self.cache.get((key, task.solver, task.goals), lambda: SquareHistory(task))
            self.search = SquareTrack(task, turns)
            if not SOLVERS[task.solver].shortest:
                self.fewest = self.cache.get((key, task.goals), lambda: LazyResult(partial(fewest_moves, task)))
        if self.search:
            self.trace = TraceTrack(self.search)
            self._lay(self.search, self.trace)

    def _lay(self, *tracks: Track) -> None:
        self.tracks |= {track.phase: track for track in tracks}

    def _lay_unbegun(self) -> None:
        ready, needs_goal = bool(self.maze), not (self.maze or self.chapter).goals and not self.chapter.has_goal
        later = (PendingTrack(phase, needs_goal=needs_goal, complete=ready) for phase in (Phase.SEARCH, Phase.TRACE))
        self._lay(
            GoalTrack(ready=ready, from_picture=self.chapter.picture is not None, splits=bool(self.label)), *later
        )
