"""The mode of the endless maze: walking from beacon to beacon, and searching any part of it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import hypot, sqrt
from typing import Any

import numpy as np

from mazeviz.app.modes.mode import AT_ONCE, RUN, WALK, CommandHint, Mode
from mazeviz.engine.arrays import Position
from mazeviz.engine.endless_route import MAX_APART
from mazeviz.engine.errors import BadInput
from mazeviz.model.beacon_course import BeaconCourse, best_way
from mazeviz.model.chapter import Chapter, within_reach
from mazeviz.model.edits import with_origin
from mazeviz.model.endless_board import EndlessBoard
from mazeviz.model.jobs import Computation, LazyResult
from mazeviz.model.moment import MAZE_READY
from mazeviz.model.session import Session
from mazeviz.model.walk import CourseProgress, Walk
from mazeviz.model.walker import Walker
from mazeviz.view.camera import EndlessCamera
from mazeviz.view.graphics.colour import ramp

GROWN, GROWING = 0.62, 1.45  # at walking scale, how far from the middle the ground is so, in half views
RESTING = 2, 9  # idle seconds, between which the growth goes on to the board's corners


def moves_apart(one: Position, other: Position) -> int:
    """If there were no walls."""
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


class EndlessMode(Mode):
    tab = "Explore"
    camera: EndlessCamera
    walker: Walker

    def __init__(self, session: Session) -> None:
        plane, board, walk = session.chapter.plane, session.board, session.chapter.walk
        assert plane and isinstance(board, EndlessBoard)
        super().__init__(session, EndlessCamera(plane.at))
        self.plane, self.chunk_cache = plane, board.chunk_cache
        self.idle = 0.0
        self.place_walker(walk if walk and walk.progress else self.new_walk(plane.at))
        self.follow_walker(self.walker)
        self.camera.view = self.camera.target

    def new_walk(self, near: Position) -> Walk:
        start = self.plane.world.nearest_floor(within_reach(near))
        return Walk(progress=CourseProgress(start, start))

    def place_walker(self, walk: Walk) -> None:
        assert walk.progress
        self.course = BeaconCourse(self.plane, self.chunk_cache, walk.progress, helped=walk.helped)
        self.fog = walk.fog
        self.walker = Walker(self.course, walk.trail_to(walk.progress.position))

    def chapter_from_here(self, **changes: Any) -> Chapter:
        """With a new course that begins at the walker, and these changes to its plane."""
        return with_origin(self.chapter, replace(self.plane, at=within_reach(self.walker.position), **changes))

    def rewind(self) -> None:
        self.start_walk()

    def keys(self) -> Mapping[str, str]:
        return {"Home": "view.fit", "G": "endless.go_to", **super().keys()}

    def hints(self) -> list[CommandHint]:
        if self.walking:
            answer = CommandHint("walk.answer", "show the answer", "Enter")
            return [WALK, RUN, CommandHint("walk.fog", "fog"), answer, CommandHint("view.escape", "look around")]
        move, search = CommandHint("", "move", "Arrows"), CommandHint("cursor.activate", "search to here")
        go_to = CommandHint("endless.go_to", "go to", "G")
        return [CommandHint("walk.toggle", "walk on"), move, search, CommandHint("view.zoom_out", "zoom out"), go_to]

    def buttons(self) -> list[CommandHint]:
        if self.walking or self.chapter.goals:
            return super().buttons()
        return [CommandHint("walk.toggle", "Walk on"), CommandHint("endless.go_to", "Go to a position…")]

    def state(self, *, unattended: bool) -> str:
        if not self.chapter.goals:
            return "exploring at {},{}".format(*self.walker.position)
        return super().state(unattended=unattended)

    @property
    def paused(self) -> bool:
        return bool(self.chapter.goals) and super().paused

    # Walking.

    def start_walk(self) -> None:
        """The route of a search from the walker stays as a guide."""
        if self.chapter.start == self.walker.position:
            self.walker.guide = self.route()
        self.end_search()
        self.player.hold(MAZE_READY)
        self.walking = True
        self.hide_cursor()
        self.fit()

    def pause_walk(self) -> None:
        if self.walking:
            self.walking, self.cursor = False, self.walker.position

    def walk(self, heading: Position, *, run: bool = False) -> None:
        walker, beacons = self.walker, self.course.beacons
        walker.move(heading, run=run)
        if self.course.beacons > beacons:
            walker.guide = []
            walker.celebrate()
        self.save_walk()

    def save_walk(self) -> None:
        walker, course = self.walker, self.course
        if course.has_set_out:
            self.session.record_walk(Walk(walker.letters, course.progress_at(walker.position), course.helped, self.fog))

    def show_way(self) -> None:
        self.start_walk()
        here, beacon = self.walker.position, self.course.beacon
        if moves_apart(here, beacon) > MAX_APART:
            raise BadInput("The beacon is too far away to show the way. Follow the compass.")
        self.walker.hint = LazyResult(partial(best_way, self.plane, here, beacon))
        self.note_help()

    def follow_walker(self, walker: Walker) -> None:
        x, y = walker.drawn_at
        self.camera.aim((x + 0.5, y + 0.5), self.camera.target[2], rate=6)

    def fit(self) -> None:
        """Back to the walker."""
        super().fit()
        self.follow_walker(self.walker)
        self.cursor = self.cursor and self.walker.position

    # Searching. A search is passing, so its ends are overrides and never part of the document.

    @property
    def walks_to_clicks(self) -> bool:
        return self.walking and self.fog

    def activate(self) -> None:
        self.search(self.walker.position, self.plane.world.nearest_floor(within_reach(self.pointed_square())))
        self.note_help()

    def show_answer(self) -> None:
        """The search of the leg just walked, or else of the way to the next beacon."""
        leg = self.course.just_walked
        start, goal = (leg.start, leg.beacon) if leg else (self.walker.position, self.course.beacon)
        self.search(start, goal)
        self.hide_cursor()
        self.frame_squares([start, goal])
        if not leg:
            self.note_help()

    def search(self, start: Position, goal: Position) -> None:
        if (apart := moves_apart(start, goal)) > MAX_APART:
            raise BadInput(f"A search reaches {MAX_APART:,} squares from the walker, and that is {apart:,} away.")
        self.session.override(**self.session.overrides | {"start": start, "goals": (goal,)})
        self.walking, self.player.paused = False, False
        self.player.seek(MAZE_READY._replace(step=0))

    def end_search(self) -> None:
        self.session.override(**{name: value for name, value in self.session.overrides.items() if name == "solver"})

    def route(self) -> list[Position]:
        """That of the search on screen, if it has ended."""
        answer = self.board.answer
        return [(x, y) for x, y in (answer.route.astype(int) + self.board.corner).tolist()] if answer else []

    def frame_squares(self, squares: Sequence[Position], rate: float = 4, room: float = 1.5) -> None:
        """Bring these squares into view, in a frame that is `room` times as large, for the tree."""
        low, high = np.min(squares, axis=0), np.max(squares, axis=0)
        scale = float(min(np.divide(self.camera.area.size, room * (high - low) + 24)))
        middle = ((low + high + 1) / 2).tolist()
        self.camera.aim(middle, int(scale) if scale > 2 else scale, rate)

    # The ground grows as the camera comes near.

    def wanted_work(self) -> list[Computation | None]:
        chunks = self.chunk_cache.fetch(self.camera.box)
        return [*super().wanted_work(), *chunks, self.course.best if self.walking and not chunks else None]

    def update(self, seconds: float, idle: float) -> None:
        super().update(seconds, idle)
        self.idle = idle
        self.course.update_map(self.walker.trail)
        if self.course.score_late_legs():
            self.save_walk()
        motion = seconds if self.player.eased else AT_ONCE
        self.chunk_cache.grow(self.camera.box, self.camera.view[:2], self._reach_of_growth(), motion)

    def _reach_of_growth(self) -> tuple[float, float]:
        """Close up, the board's edges are still growing. From afar, or once the user has rested, all in view grows."""
        view = self.camera.box
        half, corner = sqrt(view.width * view.height) / 2, hypot(view.width, view.height) / 2 + 32
        whole = max(1 - ramp(self.camera.scale / self.camera.walking_scale, 0.15, 0.6), ramp(self.idle, *RESTING))
        grown = max(GROWN * half, 14) * (1 - whole) + corner * whole
        return grown, grown + (GROWING - GROWN) * half

    @property
    def moving(self) -> bool:
        return bool(self.chunk_cache.growing or self.chunk_cache.pending) or self.idle < RESTING[1] or super().moving
