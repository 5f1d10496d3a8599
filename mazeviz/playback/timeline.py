"""One timeline over all phases: how long each is, what is known so far, and where a moment lies."""

from collections.abc import Callable
from dataclasses import replace
from math import inf
from time import monotonic
from typing import Any

from mazeviz.engine.arrays import Mask, Position
from mazeviz.engine.maze import Maze
from mazeviz.playback.growing import Growing
from mazeviz.playback.moment import END, Moment, Phase
from mazeviz.playback.searching import Searching
from mazeviz.playback.show import Show
from mazeviz.playback.worker import Worker

FINISHES = {"classic": [], "connected": [Phase.DOORS], "winding": [Phase.DOORS, Phase.JOINS]}
PACE = {  # seconds for the phase, the most seconds for one step, and its width on the bar
    Phase.GROW: (12.0, 1.0, 48),
    Phase.DOORS: (3.5, 0.6, 10),
    Phase.JOINS: (3.5, 0.6, 10),
    Phase.GOAL: (0.6, 0.6, 2),
    Phase.SEARCH: (4.5, 0.3, 28),
    Phase.TRACE: (2.0, 0.2, 12),
}
Width = Callable[[Phase], float]


class Timeline:
    """The engine runs ahead on workers, so a phase's length grows until it is complete."""

    def __init__(self, show: Show, previous: "Timeline | None" = None) -> None:
        """Takes over from `previous` whatever still holds, and stops the rest."""
        self.show = show
        self.growing: Growing | None = None
        self._walls: Mask | None = None
        self._maze: Maze | None = None
        self._searching: Searching | None = None
        if previous:
            self._inherit(previous)
        if show.settings and not self.growing:
            self.growing = Growing(show.settings)
        making = [Phase.GROW, *FINISHES[show.settings.style]] if show.settings else []
        self.phases = [*making, Phase.GOAL, Phase.SEARCH, Phase.TRACE]

    def _inherit(self, previous: "Timeline") -> None:
        old, new = previous.show, self.show
        if (old.settings or old.base) == (new.settings or new.base):
            self.growing = previous.growing
            self._walls = previous._walls if old.flipped == new.flipped else None
            if replace(old, stops=new.stops, base=new.base) == new:
                self._maze, self._searching = previous._maze, previous._searching
        for worker in set(previous.workers) - set(self.workers):
            worker.cancel()

    @property
    def base(self) -> Maze | None:
        """The finished maze before any edit, once it is known."""
        return self.growing.worker.result if self.growing else self.show.base

    @property
    def maze(self) -> Maze | None:
        """The finished maze with its edits and markers."""
        if not self._maze and (base := self.base):
            if self._walls is None:
                self._walls = self.show.walls(base)
            self._maze = self.show.maze(self._walls)
        return self._maze

    @property
    def searching(self) -> Searching | None:
        """The search starts as soon as there is a maze and a goal."""
        if not self._searching and self.show.goals and (maze := self.maze):
            self._searching = Searching(maze, self.show.rule)
        return self._searching

    @property
    def workers(self) -> list[Worker[Any]]:
        growing, searching = self.growing, self._searching
        workers = [growing and growing.worker, searching and searching.worker, searching and searching.sharer]
        return [worker for worker in workers if worker]

    @property
    def busy(self) -> bool:
        return any(worker.busy for worker in self.workers) or not self.complete(Phase.TRACE)

    def wait(self, seconds: float = inf) -> None:
        """Give the engine this long to finish."""
        deadline = monotonic() + seconds
        while self.busy and (left := deadline - monotonic()) > 0:
            for worker in self.workers:
                worker.wait(min(left, 0.01))

    def complete(self, phase: Phase) -> bool:
        if self.growing and phase == Phase.GROW:
            return self.growing.grown is not None
        if self.growing and phase == Phase.DOORS and Phase.JOINS in self.growing.mendings:
            return True
        if phase >= Phase.SEARCH and (searching := self.searching):
            return searching.done
        return self.base is not None and (phase < Phase.SEARCH or not self.show.goals)

    def length(self, phase: Phase) -> int:
        """How many of the phase's steps are known."""
        if self.growing and phase == Phase.GROW:
            return len(self.growing.beats)
        if self.growing and phase in self.growing.mendings:
            return len(self.growing.mendings[phase].ends) - 1
        if phase == Phase.GOAL:
            return int(self.base is not None)
        if phase < Phase.GOAL or not (searching := self.searching):
            return 0
        solution = searching.solution
        if phase == Phase.SEARCH:
            return searching.layers + bool(solution and not solution.route)
        return max(len(solution.route) - 1, 1) if solution and solution.route else 0

    def expected(self, phase: Phase) -> int:
        """How many steps the phase has, or seems likely to have."""
        guess = 1
        if not self.complete(phase):
            if self.growing and phase == Phase.GROW:
                guess = self.growing.estimate
            elif self.searching and phase >= Phase.SEARCH:
                guess = self.searching.crow + 1
        return max(self.length(phase), guess)

    def parts(self, phase: Phase, step: int) -> int:
        """How many cells or squares a step can be split into."""
        if self.growing and phase == Phase.GROW:
            return self.growing.beats[step - 1].changed if step > 1 else 0
        if self.growing and phase in self.growing.mendings:
            ends = self.growing.mendings[phase].ends
            return ends[step] - ends[step - 1]
        if phase == Phase.SEARCH and step > 1 and self.searching and self.searching.tree:
            return len(self.searching.tree.layer(step - 2))
        return 0

    def part_at(self, moment: Moment) -> Position | None:
        """The square that a part of a step has just dealt with; in growth, the first of a cell."""
        if not moment.part:
            return None
        if self.growing and moment.phase == Phase.GROW:
            x, y = self.growing.cursor(moment)
            return 2 * x + 1, 2 * y + 1
        if self.growing and moment.phase < Phase.GOAL:
            batch = self.growing.mendings[moment.phase].batches[moment.current - 2]
            return int(batch.x[moment.part - 1]), int(batch.y[moment.part - 1])
        assert self.searching and self.searching.tree
        return self.searching.tree.position(self.searching.tree.layer(moment.current - 2)[moment.part - 1])

    def clamp(self, wanted: Moment) -> Moment:
        """The nearest moment that is known. A phase's step 0 is the end of the phase before."""
        moment = Moment(self.phases[0], 0)
        for phase in self.phases:
            if phase > wanted.phase:
                break
            complete, length = self.complete(phase), self.length(phase)
            if phase == wanted.phase and wanted.step < length:
                part = min(wanted.part, self.parts(phase, int(wanted.step) + 1)) if wanted.part else 0
                return Moment(phase, wanted.step, part) if wanted.step > 0 else moment
            moment = Moment(phase, length) if length else moment
            if not complete:
                break
        return moment

    def knows(self, moment: Moment) -> bool:
        """Whether `clamp` has given its last word on this moment."""
        if moment.phase >= Phase.SEARCH and not self.show.goals:
            return False
        earlier = all(self.complete(phase) for phase in self.phases if phase < moment.phase)
        return earlier and (self.complete(moment.phase) or moment.step < self.length(moment.phase))

    def at_end(self, moment: Moment) -> bool:
        return self.complete(Phase.TRACE) and moment >= self.clamp(END)

    def opening(self, moment: Moment) -> Moment:
        """The same moment, as step 0 of the next phase if it ends its own."""
        if moment.phase == Phase.TRACE or moment.step < self.length(moment.phase) or not self.complete(moment.phase):
            return moment
        return Moment(self.phases[self.phases.index(moment.phase) + 1], 0)

    def seconds(self, phase: Phase) -> float:
        """How long a phase plays at normal speed."""
        whole, each, _ = PACE[phase]
        if phase == Phase.TRACE and self.searching and self.searching.solution:
            whole += 0.8 * len(self.searching.solution.legs)
        return min(whole, each * self.expected(phase))

    def share(self, phase: Phase) -> float:
        """How much of the bar a phase takes."""
        return PACE[phase][2] / sum(PACE[other][2] for other in self.phases)

    def offset(self, moment: Moment, width: Width) -> float:
        """How far along a moment lies, in `seconds` or in `share`."""
        before = sum(width(phase) for phase in self.phases if phase < moment.phase)
        if moment.phase not in self.phases:
            return before
        return before + width(moment.phase) * min(moment.step / self.expected(moment.phase), 1)

    def at(self, offset: float, width: Width) -> Moment:
        """The inverse of `offset`. The moment may not be known yet."""
        for phase in self.phases:
            if offset < width(phase):
                return Moment(phase, max(offset, 0) / width(phase) * self.expected(phase))
            offset -= width(phase)
        return END
