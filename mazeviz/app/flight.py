"""The loop on the endless maze: pull back while it grows, search, follow the route, and on again."""

from collections.abc import Iterator
from itertools import count

from mazeviz.app.actions import exploring
from mazeviz.app.state import State
from mazeviz.model.course import beacon_after
from mazeviz.model.explorer import Explorer
from mazeviz.model.moment import FINISHED
from mazeviz.view.camera import EndlessCamera

LEGS = (70, 150, 100, 260)  # squares, in turn
GROW_SECONDS, LINGER = 4.5, 2.2
STRIDE, LONGEST_WALK = 16, 9  # moves a second; but at most so many seconds


class Flight:
    """It has a pilot of its own, so the user's position and score stay as they are."""

    def __init__(self, state: State, start: Explorer) -> None:
        self.state = state
        self.pilot = state.pilot = Explorer.at(start.plane, start.chunk_cache, start.position)
        self.seconds = 0.0  # of this frame
        self.script = self._fly()

    def update(self, seconds: float) -> None:
        self.seconds = seconds
        next(self.script)

    def _wait(self, seconds: float) -> Iterator[None]:
        while seconds > 0:
            yield
            seconds -= self.seconds

    def _fly(self) -> Iterator[None]:
        state, pilot = self.state, self.pilot
        for leg in count():
            start = pilot.position
            goal = pilot.beacon = beacon_after(pilot.plane, start, leg, LEGS[leg % len(LEGS)])
            exploring.end_search(state)
            yield from self._wait(1.5)
            if not state.camera_taken:
                exploring.frame_both(state, start, goal, rate=1.1)
            yield from self._wait(GROW_SECONDS)
            exploring.search(state, start, goal)
            while state.chapter.goals and not state.timeline.at_end(state.player.moment):
                yield
            yield from self._wait(LINGER)
            route = exploring.route_on_plane(state) or [start]
            exploring.end_search(state)
            state.player.seek(FINISHED)
            yield from self._follow(route if route[0] == start else [start])

    def _follow(self, route: list[tuple[int, int]]) -> Iterator[None]:
        pilot, camera = self.pilot, self.state.camera
        pilot.guide, pilot.trail = route, [route[0]]
        pace, moves = max(STRIDE, len(route) / LONGEST_WALK), -1.0
        while moves < len(route) - 1:
            yield
            moves = min(moves + pace * self.seconds * (1 if moves > 0 else 0.1), len(route) - 1)
            pilot.trail = route[: int(max(moves, 0)) + 2]
            pilot.lag = len(pilot.trail) - 1 - max(moves, 0)
            if isinstance(camera, EndlessCamera) and not self.state.camera_taken:
                x, y = route[min(int(max(moves, 0) + pace / 2), len(route) - 1)]
                camera.aim((x + 0.5, y + 0.5), camera.walking_scale, rate=1.8)
        pilot.guide = []
        pilot.celebrate()
