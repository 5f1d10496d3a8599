"""One maze on screen: a chapter, and the tracks of its phases."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from mazeviz.engine.arrays import Mask, Position
from mazeviz.engine.maze import Maze
from mazeviz.engine.solve import Solution
from mazeviz.engine.solvers import SolverChoice, Task, default_solver
from mazeviz.model.chapter import Chapter
from mazeviz.model.comparisons import comparison_of
from mazeviz.model.jobs import Computation, LazyResult, ResultCache
from mazeviz.model.moment import BEGINNING, Phase
from mazeviz.model.tracks.generation import Generation
from mazeviz.model.tracks.growth import GrowthTrack
from mazeviz.model.tracks.search import LayerTrack, SearchTrack, SquareTrack, TraceTrack
from mazeviz.model.tracks.search_history import LayerHistory, SearchHistory, SquareHistory
from mazeviz.model.tracks.search_results import Answer, route_cost
from mazeviz.model.tracks.track import GoalTrack, Track
from mazeviz.model.tracks.user_search import UserHistory, UserTrace, UserTrack

if TYPE_CHECKING:
    from mazeviz.usercode.verdict import Verdict


@dataclass(frozen=True)
class TaskKey:
    """All that a search depends on. Arrays cannot be keys, so `walls` and `costs` name what they are made from."""

    walls: Hashable
    costs: Hashable
    start: Position
    goals: tuple[Position, ...]
    treasures: tuple[Position, ...]
    hazards: tuple[Position, ...]
    rule: str
    solver: SolverChoice


class Board:
    """A board changes only in `catch_up`, which also says what the engine should work out next."""

    beginning = BEGINNING
    has_timeline = True  # whether there is anything to play
    corner = 0, 0  # what to add to a square of the maze, to name that square to the user

    def __init__(self, chapter: Chapter, cache: ResultCache, label: str = "") -> None:
        """A board with a `label` is one of a comparison."""
        self.chapter, self.cache, self.label = chapter, cache, label
        self.comparison = comparison_of(chapter)
        settings = chapter.settings
        self.generation = cache.get(settings, lambda: Generation(settings)) if settings else None
        self.maze: Maze | None = None  # finished, with its edits, costs and markers
        self.history: SearchHistory | None = None
        self.search: SearchTrack | None = None
        self.trace: TraceTrack | None = None
        self.sealed: LazyResult[int] | None = None  # regions that growth left, if that is compared
        self._cheapest: LazyResult[int | None] | None = None  # a second search, if the first may miss the best route
        self.tracks: dict[Phase, Track] = {}
        if self.generation:
            self._add_tracks(self.generation.growth, *self.generation.finishes)
        self._add_pending_tracks()

    @property
    def base(self) -> Maze | None:
        """The finished maze before any edit, once it is known."""
        if isinstance(self.chapter.origin, Maze):
            return self.chapter.origin
        return self.generation.maze if self.generation else None

    @property
    def is_grown(self) -> bool:
        """Whether the maze grew, as opposed to being read or drawn."""
        return not isinstance(self.chapter.origin, Maze)

    @property
    def growth(self) -> GrowthTrack | None:
        return self.generation.growth if self.generation else None

    @property
    def facts(self) -> list[str]:
        """What a recording says of how the maze grew."""
        growth = self.growth
        return [f"{growth.settings.width}×{growth.settings.height}", *growth.facts] if growth else []

    @property
    def solution(self) -> Solution | None:
        return self.search.solution if self.search else None

    @property
    def answer(self) -> Answer | None:
        """None until there is a `solution`."""
        return self.search.answer if self.search and self.search.solution else None

    @property
    def user_search(self) -> UserTrack | None:
        return self.search if isinstance(self.search, UserTrack) else None

    @property
    def fault(self) -> "Verdict | None":
        """The verdict on a user's search that gave no true answer. `solution` then has no route, even if one exists."""
        verdict = self.user_search.verdict if self.user_search else None
        return verdict if verdict and verdict.is_fault else None

    @property
    def has_costs(self) -> bool:
        return self.maze is not None and self.maze.costs is not None

    @property
    def is_racing(self) -> bool:
        """Whether other boards show other solvers in the same maze."""
        return self.comparison is not None and self.comparison.one_maze

    @property
    def cheapest_cost(self) -> int | None:
        """The least that any route costs under the rule; without costs, that is the fewest moves.

        None until there is a `solution`, if there is no route, and under `collect` with costs, where it is not known.
        """
        if not self.solution or (self.has_costs and self.chapter.rule == "collect"):
            return None
        return self._cheapest.result if self._cheapest else self.solution.cost

    @property
    def excess(self) -> int:
        """How much more the route costs than the cheapest; without costs, how many more moves it takes."""
        cost, cheapest = self.solution.cost if self.solution else None, self.cheapest_cost
        return 0 if cost is None or cheapest is None else cost - cheapest

    def catch_up(self) -> Iterator[Computation]:
        if not self.maze and (base := self.base):
            self._finish_maze(base)
        extras = [extra for extra in (self._cheapest, self.sealed) if extra]
        if self.search and self.trace and not self.trace.complete and all(extra.done for extra in extras):
            self._follow_search(self.search, self.trace)
        yield from filter(None, (self.generation, self.history, *extras, self.search and self.search.answer))

    def _walls_key(self) -> Hashable:
        """All that the walls depend on."""
        return self.chapter.origin, self.chapter.edits

    def _task_key(self, task: Task) -> TaskKey:
        walls, costs, maze = self._walls_key(), self.chapter.costs_key, task.maze
        return TaskKey(walls, costs, task.start, task.goals, maze.treasures, maze.hazards, task.rule, task.solver)

    def _with_markers_on(self, walls: Mask) -> Chapter:
        """The chapter with its markers as they stand on these walls."""
        another_maze = self.label and not self.is_racing
        chapter = self.chapter.snapped(walls) if another_maze else self.chapter.fitted(walls)
        if chapter.has_goal and not chapter.goals:
            return replace(chapter, goals=(Maze(walls).default_goal,))
        return chapter

    def _finish_maze(self, base: Maze) -> None:
        walls = self.cache.get(self._walls_key(), lambda: self.chapter.walls(base))
        chapter = self._with_markers_on(walls)
        self.maze = chapter.maze(walls, base.outside)
        task = Task.of(self.maze, rule=chapter.rule, solver=chapter.solver_choice)
        self._add_pending_tracks()
        if self.comparison and not self.label:  # only the compared boards are searched
            return
        if self.generation and self.comparison and not self.is_racing:
            self.sealed = self.generation.sealed
        self._begin_search(task)

    def _begin_search(self, task: Task) -> None:
        key = self._task_key(task)
        if task.algorithm.is_breadth_first and not self.is_racing:
            any_goal = replace(key, goals=(), costs=None)  # the layers depend on neither
            everywhere = replace(task, goals=())
            self.history = self.cache.get((LayerHistory, any_goal), lambda: LayerHistory(everywhere))
            self.search = LayerTrack(task, self.history) if task.maze.goals else None
        elif task.maze.goals and (solver := self.chapter.user_solver):
            task = replace(task, goals=task.goals[:1])
            self.history = played = self.cache.get((UserHistory, key), lambda: UserHistory(task, solver))
            self.search = UserTrack(task, played)
        elif task.maze.goals:
            self.history = history = self.cache.get((SquareHistory, key), lambda: SquareHistory(task))
            self.search = SquareTrack(task, history)
        if not self.search:
            return
        self.trace = UserTrace(self.search) if self.user_search else TraceTrack(self.search)
        self._add_tracks(self.search, self.trace)
        finds_cheapest = task.algorithm.optimal and task.weighted == self.has_costs
        if not finds_cheapest and task.rule != "collect":
            best = replace(task, solver=default_solver(has_costs=self.has_costs))
            steps = partial(route_cost, best)
            self._cheapest = self.cache.get((route_cost, self._task_key(best)), lambda: LazyResult(steps))

    def _follow_search(self, search: SearchTrack, trace: TraceTrack) -> None:
        search.catch_up()
        if search.ended and not search.answer:
            key = Answer, search.history, self._task_key(search.task)  # the history too, since it points into its tree
            search.answer = self.cache.get(key, lambda: Answer(search.task, search.history, search.size, search.steps))
            search.catch_up()
        trace.catch_up()

    def _add_tracks(self, *tracks: Track) -> None:
        self.tracks |= {track.phase: track for track in tracks}

    def _add_pending_tracks(self) -> None:
        ready = self.maze is not None
        needs_goal = not (self.maze or self.chapter).goals and not self.chapter.has_goal
        self._add_tracks(
            GoalTrack(ready=ready, from_picture=self.chapter.picture is not None, splits=bool(self.label)),
            Track(Phase.SEARCH, needs_goal=needs_goal, complete=ready),
            Track(Phase.TRACE, needs_goal=needs_goal, complete=ready),
        )
