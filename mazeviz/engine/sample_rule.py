"""The sample rule, which is the textbook's wave-function collapse: choose, ripple, and take back what contradicts.

docs/rules.md has the same rule, plainly. Here a square is known by its index in the flattened maze, its set of
patterns is one integer, and a heap finds the square with the fewest.
"""

from collections import deque
from collections.abc import Generator
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import Literal, NamedTuple

import numpy as np

from mazeviz.engine.arrays import Position
from mazeviz.engine.chance import draw
from mazeviz.engine.maze import Maze
from mazeviz.engine.sample import PatternSet
from mazeviz.engine.settings import Settings
from mazeviz.engine.shape import squares_of
from mazeviz.engine.steps import Pausing

MAX_TAKEN_BACK = 10  # since more choices stood than ever before; the next one gives way
PAUSE_AFTER = 1000  # squares of one ripple

SquareSets = dict[int, PatternSet]  # by the square's index
Cause = Literal["entropy", "pick", "removal", "giving way"]


@dataclass(slots=True)
class SampleStep:
    """A `square` takes a `pattern` ("collapse"), a ripple spreads from it ("adjust"), or it is undone ("backtrack").

    A choice is made by the lowest "entropy", by a "pick", or again in "giving way". The ripple after a backtrack
    has the cause "removal", and begins with the square itself, which loses the pattern.
    """

    kind: Literal["collapse", "adjust", "backtrack"]
    cause: Cause
    square: Position
    pattern: int
    rings: list[SquareSets]  # the squares that changed, in order, with the sets that they now hold
    open: int  # how many squares have two or more patterns left
    contradiction: Position | None = None  # the square that a ripple has left with none


class Choice(NamedTuple):
    square: int
    pattern: int
    before: SquareSets  # of all that has changed since, up to the next choice that stands


Steps = Generator[SampleStep | None, None, bool]  # None is a pause. The result is whether there was no contradiction.


class Field:
    """The set of each square. The border, the outside of a shape and seams have the empty set, and ask nothing."""

    def __init__(self, settings: Settings) -> None:
        self.patterns = patterns = settings.patterns
        self.fitting_beside = patterns.fitting_beside()
        self.inside = squares_of(settings.inside)
        self.stride = self.inside.shape[1]
        self.sets = [patterns.all if is_inside else 0 for is_inside in self.inside.ravel().tolist()]
        self.open = int(np.count_nonzero(self.inside))

        ys, xs = np.divmod(np.arange(self.inside.size), self.stride)
        self.pattern_draws: list[int] = draw(settings.seed, "pattern", xs, ys).tolist()
        by_rank = draw(settings.seed, "order", xs, ys).argsort(kind="stable")
        self.by_rank: list[int] = by_rank.tolist()
        self.ranks: list[int] = by_rank.argsort().tolist()
        # An entry is a square's count of patterns × the number of squares + its rank. Outdated ones are passed over.
        self.heap: list[int] = (patterns.count * len(by_rank) + np.flatnonzero(self.inside.take(by_rank))).tolist()

    def position(self, square: int) -> Position:
        y, x = divmod(square, self.stride)
        return x, y

    def lowest_entropy(self) -> int:
        """Of the open squares, the one with the fewest patterns."""
        while True:
            count, rank = divmod(heappop(self.heap), len(self.sets))
            if self.sets[square := self.by_rank[rank]].bit_count() == count:
                return square

    def by_chance(self, square: int) -> int:
        """The pattern that a square takes by chance."""
        return self.patterns.by_chance(self.sets[square], self.pattern_draws[square])

    def put(self, sets: SquareSets) -> SquareSets:
        """Give these squares these sets. Returns those that they had."""
        before = {square: self.sets[square] for square in sets}
        for square, patterns in sets.items():
            self.sets[square] = patterns
        self.note_changes(before)
        return before

    def note_changes(self, before: SquareSets) -> None:
        """Bring the heap and the count of open squares up to date."""
        sets, ranks, heap, size, opened = self.sets, self.ranks, self.heap, len(self.sets), 0
        for square, had in before.items():
            if (count := sets[square].bit_count()) > 1:
                heappush(heap, count * size + ranks[square])
                opened += 1
            if had.bit_count() > 1:
                opened -= 1
        self.open += opened

    def ripple(self, origin: int, *, allows_seams: bool) -> Pausing[tuple[list[SquareSets], SquareSets, int | None]]:
        """Narrow the squares round one that has changed, ring by ring, until all fit.

        Returns the rings, the sets from before, and the square with nothing left if the ripple stopped at one.
        """
        sets, fitting_beside, bits = self.sets, self.fitting_beside, self.patterns.count
        sides = 1, self.stride, -1, -self.stride
        rings: list[SquareSets] = []
        before: SquareSets = {}
        ring, since_pause = {origin: sets[origin]}, 0
        while ring:
            last_ring, ring = ring, {}
            for square in last_ring:
                fitting = fitting_beside(sets[square])
                for side in sides:
                    near = square + side
                    had = sets[near]
                    if (kept := had & fitting) != had:
                        if near not in before:
                            before[near] = had
                        sets[near] = ring[near] = kept
                        if not kept and not allows_seams:
                            return [*rings, ring], before, near
                    fitting >>= bits
            if ring:
                rings.append(ring)
            if (since_pause := since_pause + len(ring)) > PAUSE_AFTER:
                since_pause = 0
                yield
        return rings, before, None

    def maze(self) -> Maze:
        """The finished maze, with seams as floor. If it has no floor, its first square is opened."""
        numbers = np.array([patterns.bit_length() for patterns in self.sets]).reshape(self.inside.shape)
        walls = np.append(False, self.patterns.shows_wall)[numbers] | ~self.inside
        if walls.all():
            walls.put(self.inside.argmax(), False)
        return Maze(walls)


class Growth:
    """The choices that have been made in a field. A choice *stands* until it is taken back."""

    def __init__(self, settings: Settings) -> None:
        self.field = Field(settings)
        self.picks = deque(sorted(settings.picks, key=lambda pick: pick.after))
        self.made = 0
        self.latest: deque[Choice] = deque(maxlen=MAX_TAKEN_BACK + 1)  # of those that stand; no earlier one is undone
        self.below_peak = 0  # how many fewer choices stand than ever did
        self.taken_back = 0  # since that peak

    def choose(self) -> Steps:
        field = self.field
        square, pattern, cause = self._next_choice()
        if self.below_peak:
            self.below_peak -= 1
        else:
            self.taken_back = 0
        self.made += 1
        self.latest.append(choice := Choice(square, pattern, field.put({square: 1 << pattern})))
        yield self._step("collapse", cause, choice, [{square: 1 << pattern}])
        return (yield from self._ripple(cause, choice, [], choice.before))

    def _next_choice(self) -> tuple[int, int, Cause]:
        """A pick is passed over if its square has no choice left. If its pattern has gone, the square draws one."""
        field = self.field
        while self.picks and self.picks[0].after <= self.made:
            x, y, pattern, _ = self.picks.popleft()
            square = y * field.stride + x
            if field.sets[square].bit_count() > 1:
                still_fits = field.sets[square] >> pattern & 1
                return square, pattern if still_fits else field.by_chance(square), "pick"
        square = field.lowest_entropy()
        return square, field.by_chance(square), "entropy"

    def take_back(self) -> Steps:
        """Undo the latest choice, and remove its pattern from its square; or else give way."""
        field, choice = self.field, self.latest.pop()
        self.below_peak += 1
        self.taken_back += 1
        field.put(choice.before)
        yield self._step("backtrack", "removal", choice, [choice.before])
        if self.taken_back > MAX_TAKEN_BACK:
            return (yield from self._give_way(choice, {}))

        rest = {choice.square: field.sets[choice.square] & ~(1 << choice.pattern)}
        before = field.put(rest)
        fits = yield from self._ripple("removal", choice, [rest], before)
        if self.latest:  # the removal follows from that choice, and is undone with it
            self.latest[-1].before.update(before | self.latest[-1].before)
        elif not fits:
            return (yield from self._give_way(choice, before))
        return fits

    def _give_way(self, choice: Choice, undone: SquareSets) -> Steps:
        """Make a choice again, and leave seams where it contradicts. All choices so far are then final."""
        self.made += 1
        self.latest.clear()
        self.below_peak = self.taken_back = 0
        self.field.put(sets := undone | {choice.square: 1 << choice.pattern})
        yield self._step("collapse", "giving way", choice, [sets])
        return (yield from self._ripple("giving way", choice, [], {}))

    def _ripple(self, cause: Cause, choice: Choice, first_rings: list[SquareSets], undo: SquareSets) -> Steps:
        """Ripple from the square of a choice, and add to `undo` the earlier sets of the squares that change."""
        field = self.field
        rings, before, emptied = yield from field.ripple(choice.square, allows_seams=cause == "giving way")
        field.note_changes(before)
        undo.update(before | undo)
        step = self._step("adjust", cause, choice, first_rings + rings)
        step.contradiction = None if emptied is None else field.position(emptied)
        yield step
        return emptied is None

    def _step(
        self, kind: Literal["collapse", "adjust", "backtrack"], cause: Cause, choice: Choice, rings: list[SquareSets]
    ) -> SampleStep:
        return SampleStep(kind, cause, self.field.position(choice.square), choice.pattern, rings, self.field.open)


def grow(settings: Settings) -> Generator[SampleStep | None, None, Maze]:
    """Yield each choice, each ripple and each choice taken back, and None for a pause in a long ripple."""
    growth = Growth(settings)
    while growth.field.open:
        fits = yield from growth.choose()
        while not fits:
            fits = yield from growth.take_back()
    return growth.field.maze()
