"""Walking the endless maze from beacon to beacon, and searching any part of it."""

from collections.abc import Mapping
from functools import partial

from mazeviz.app.modes.board_input import CommandHint
from mazeviz.app.modes.cursor import Cursor
from mazeviz.app.modes.walking import RUN, WALK, Walking
from mazeviz.engine.arrays import Position
from mazeviz.engine.endless_route import MAX_APART
from mazeviz.engine.errors import BadInput
from mazeviz.model.beacon_course import BeaconCourse, beacon_after, best_way
from mazeviz.model.chapter import within_reach
from mazeviz.model.endless_board import EndlessBoard
from mazeviz.model.jobs import LazyResult
from mazeviz.model.moment import MAZE_READY
from mazeviz.model.session import Session
from mazeviz.model.walk import CourseProgress, Walk
from mazeviz.model.walker import Walker
from mazeviz.view.camera import EndlessCamera

ENDLESS_KEYS = {"Home": "view.fit", "G": "endless.go_to"}


def moves_apart(one: Position, other: Position) -> int:
    """If there were no walls."""
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


class EndlessWalking(Walking):
    camera: EndlessCamera
    walker: Walker
    hint_cost = "this leg scores nothing"

    def __init__(self, session: Session, camera: EndlessCamera, cursor: Cursor) -> None:
        super().__init__(session, camera)
        plane, board, walk = session.chapter.plane, session.board, session.chapter.walk
        assert plane and isinstance(board, EndlessBoard)
        self.plane, self.chunk_cache, self.cursor = plane, board.chunk_cache, cursor
        if walk and walk.progress:
            self.course = BeaconCourse(plane, self.chunk_cache, walk.progress, helped=walk.helped)
            self.walker, self.fog = Walker(self.course, walk.trail_to(walk.progress.position)), walk.fog
        else:
            self.begin_course(plane.at)
        self.follow(self.walker)
        camera.view = camera.target

    def begin_course(self, near: Position) -> None:
        start = self.plane.world.nearest_floor(within_reach(near))
        self.course = BeaconCourse(self.plane, self.chunk_cache, CourseProgress(start, start))
        self.walker, self.fog = Walker(self.course, [start]), False

    def place_beacon(self, leg: int, apart: int) -> Position:
        self.course.beacon = beacon_after(self.plane, self.walker.position, leg, apart)
        return self.course.beacon

    def start(self) -> None:
        """The route of a search from the walker stays as a guide."""
        if self.session.chapter.start == self.walker.position:
            self.walker.guide = self.route()
        self.end_search()
        self.player.hold(MAZE_READY)
        self.is_active = True
        self.cursor.hide()
        self.fit()

    def pause(self) -> None:
        if self.is_active:
            self.is_active = False
            self.cursor.put(self.walker.position)

    def move(self, heading: Position, *, run: bool = False) -> None:
        walker, beacons = self.walker, self.course.beacons
        walker.move(heading, run=run)
        if self.course.beacons > beacons:
            walker.guide = []
            walker.celebrate()
        self.save()

    def save(self) -> None:
        walker, course = self.walker, self.course
        if course.has_set_out:
            self.session.record_walk(Walk(walker.letters, course.progress_at(walker.position), course.helped, self.fog))

    def show_way(self) -> None:
        self.start()
        here, beacon = self.walker.position, self.course.beacon
        if moves_apart(here, beacon) > MAX_APART:
            raise BadInput("The beacon is too far away to show the way. Follow the compass.")
        self.walker.hint = LazyResult(partial(best_way, self.plane, here, beacon))
        self.note_help()

    def follow(self, walker: Walker) -> None:
        x, y = walker.drawn_at
        self.camera.aim((x + 0.5, y + 0.5), self.camera.target[2], rate=6)

    def fit(self) -> None:
        self.camera.reset()
        self.follow(self.walker)
        self.cursor.put(self.cursor.square and self.walker.position)

    def keys(self) -> Mapping[str, str]:
        return {**ENDLESS_KEYS, **super().keys()}

    def hints(self) -> list[CommandHint]:
        answer = CommandHint("walk.answer", "show the answer", "Enter")
        return [WALK, RUN, CommandHint("walk.fog", "fog"), answer, CommandHint("view.escape", "look around")]

    def title(self, *, unattended: bool) -> str:
        return "exploring at {},{}".format(*self.walker.position)

    def click(self, square: Position) -> bool:
        """Where the user can see the ground, a click searches instead."""
        return self.fog and super().click(square)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.course.update_map(self.walker.trail)
        if self.course.score_late_legs():
            self.save()

    # A search is passing, so its ends are overrides and never part of the document.

    def search_to(self, square: Position) -> None:
        self.search(self.walker.position, self.plane.world.nearest_floor(within_reach(square)))
        self.note_help()

    def show_answer(self) -> None:
        """The search of the leg just walked, or else of the way to the next beacon."""
        leg = self.course.just_walked
        start, goal = (leg.start, leg.beacon) if leg else (self.walker.position, self.course.beacon)
        self.search(start, goal)
        self.cursor.hide()
        self.camera.frame_squares([start, goal])
        if not leg:
            self.note_help()

    def search(self, start: Position, goal: Position) -> None:
        if (apart := moves_apart(start, goal)) > MAX_APART:
            raise BadInput(f"A search reaches {MAX_APART:,} squares from the walker, and that is {apart:,} away.")
        self.session.override(**self.session.overrides | {"start": start, "goals": (goal,)})
        self.is_active = False
        self.player.play_from(MAZE_READY._replace(step=0))

    def end_search(self) -> None:
        self.session.override(**{name: value for name, value in self.session.overrides.items() if name == "solver"})

    def route(self) -> list[Position]:
        """The route of the search on screen, if that has ended."""
        board = self.session.board
        return [(x, y) for x, y in (board.answer.route.astype(int) + board.corner).tolist()] if board.answer else []
