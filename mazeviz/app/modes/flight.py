"""The flight over the endless maze, for the loop and for talks."""

from collections.abc import Iterator
from itertools import count

from mazeviz.app.modes.endless_walking import EndlessWalking
from mazeviz.engine.arrays import Position
from mazeviz.model.moment import MAZE_READY
from mazeviz.model.player import Sequencer
from mazeviz.model.walker import Walker

LEGS = (70, 150, 100, 260)  # squares, in turn
BEFORE_PULLING_BACK, WHILE_GROWING, ON_THE_ROUTE = 1.5, 4.5, 2.2  # seconds
STRIDE, LONGEST_FOLLOW = 16, 9  # moves a second; but at most so many seconds


class Flight:
    """Pull back while the maze grows, search, follow the route, and on again. It wins no points."""

    def __init__(self, walk: EndlessWalking) -> None:
        self.walk, self.camera = walk, walk.camera
        walk.pause()
        walk.cursor.hide()
        self.land()
        self.seconds = 0.0  # of this frame
        self.script = Sequencer(self._fly())

    def update(self, seconds: float) -> None:
        self.seconds = seconds
        self.script.advance(seconds)

    def land(self) -> None:
        """Begin a course wherever the flight has got to."""
        self.walk.begin_course(self.walk.walker.position)

    def _fly(self) -> Iterator[float]:
        walk, session = self.walk, self.walk.session
        for leg in count():
            start, goal = walk.walker.position, walk.place_beacon(leg, LEGS[leg % len(LEGS)])
            walk.end_search()
            yield BEFORE_PULLING_BACK
            if not self.camera.is_taken:
                self.camera.frame_squares([start, goal], rate=1.1)
            yield WHILE_GROWING
            walk.search(start, goal)
            while session.chapter.goals and not session.player.at_end:
                yield 0
            yield ON_THE_ROUTE
            route = walk.route()
            walk.end_search()
            session.player.seek(MAZE_READY)
            yield from self._follow(route if route[:1] == [start] else [start])

    def _follow(self, route: list[Position]) -> Iterator[float]:
        walker = self.walk.walker = Walker(self.walk.course, route[:1])
        walker.is_steered, walker.guide = True, route
        last, pace = len(route) - 1, max(STRIDE, len(route) / LONGEST_FOLLOW)
        self._look_at(route[0])
        yield 0.6
        moves = 0.0
        while moves < last:
            moves = min(moves + pace * self.seconds, last)
            walker.trail = route[: int(moves) + 2]
            walker.lag = walker.moves - moves
            self._look_at(route[min(int(moves + pace / 2), last)])
            yield 0
        walker.guide = []
        walker.celebrate()

    def _look_at(self, square: Position) -> None:
        if not self.camera.is_taken:
            self.camera.aim((square[0] + 0.5, square[1] + 0.5), self.camera.walking_scale, rate=1.8)
