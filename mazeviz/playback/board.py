"""One maze on screen: a show, and the tracks of its phases."""

from collections.abc import Iterator

from mazeviz.engine.maze import Maze
from mazeviz.engine.search.solving import Solution
from mazeviz.engine.search.task import Task
from mazeviz.playback.answer import Answer
from mazeviz.playback.history import History, Shelf
from mazeviz.playback.making import Making
from mazeviz.playback.moment import Phase
from mazeviz.playback.show import Show
from mazeviz.playback.tracks.goal import GoalTrack, Unbegun
from mazeviz.playback.tracks.growth import GrowthTrack
from mazeviz.playback.tracks.search import SearchTrack
from mazeviz.playback.tracks.trace import TraceTrack
from mazeviz.playback.tracks.track import Track
from mazeviz.playback.visits import Visits


class Board:
    """It changes only in `catch_up`, which also says what the engine should work out next."""

    def __init__(self, show: Show, shelf: Shelf) -> None:
        self.show, self.shelf = show, shelf
        settings = show.settings
        self.making = shelf.get(settings, lambda: Making(settings)) if settings else None
        self.maze: Maze | None = None  # finished, with its edits and markers
        self.visits: Visits | None = None
        self.search: SearchTrack | None = None
        self.trace: TraceTrack | None = None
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
        search = self.search
        if search and self.trace and not search.complete:
            search.catch_up()
            if search.ended and not search.answer:
                key = search.visits, search.task.goals, search.task.rule
                search.answer = self.shelf.get(key, lambda: Answer(search.task, search.tree))
                search.catch_up()
            self.trace.catch_up()
        yield from filter(None, (self.making, self.visits, search and search.answer))

    def _finish(self, base: Maze) -> None:
        """The maze is made, so the search can begin."""
        ground = self.show.origin, self.show.edits
        walls = self.shelf.get(ground, lambda: self.show.walls(base))
        show = self.show.fitted(walls)
        maze = self.maze = show.maze(walls)
        task = Task.of(maze, rule=show.rule, solver=show.solver)
        key = ground, task.start, maze.treasures, maze.hazards, task.blocked
        self.visits = self.shelf.get(key, lambda: Visits(task))
        self._lay_unbegun()
        if maze.goals:
            self.search = SearchTrack(task, self.visits)
            self.trace = TraceTrack(self.search)
            self._lay(self.search, self.trace)

    def _lay(self, *tracks: Track) -> None:
        self.tracks |= {track.phase: track for track in tracks}

    def _lay_unbegun(self) -> None:
        ready, needs_goal = bool(self.maze), not (self.maze or self.show).goals
        later = (Unbegun(phase, needs_goal=needs_goal, complete=ready) for phase in (Phase.SEARCH, Phase.TRACE))
        self._lay(GoalTrack(ready=ready, from_picture=self.show.picture is not None), *later)
