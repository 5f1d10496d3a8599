"""The mode of the endless maze, whose ground grows as the camera comes near."""

from collections.abc import Mapping
from math import hypot, sqrt

from mazeviz.app.modes.board_input import CommandHint
from mazeviz.app.modes.endless_walking import ENDLESS_KEYS, EndlessWalking
from mazeviz.app.modes.flight import Flight
from mazeviz.app.modes.mode import Edit, Mode
from mazeviz.model.chapter import Chapter, within_reach
from mazeviz.model.edits import starting_at
from mazeviz.model.jobs import Computation
from mazeviz.model.moment import MAZE_READY, Moment
from mazeviz.model.session import Session
from mazeviz.view.camera import EndlessCamera
from mazeviz.view.graphics.colour import ramp

GROWN, GROWING = 0.62, 1.45  # at walking scale, how far from the middle the ground is so, in half views
RESTING = 2, 9  # idle seconds, between which the growth goes on to the board's corners


class EndlessMode(Mode):
    tab = "Explore"
    camera: EndlessCamera
    walk: EndlessWalking

    def __init__(self, session: Session, edit: Edit, walking: type[EndlessWalking] = EndlessWalking) -> None:
        super().__init__(session, edit, EndlessCamera())
        self.walk = walking(session, self.camera, self.cursor)
        self.chunk_cache, self.idle = self.walk.chunk_cache, 0.0

    def rewind(self) -> None:
        self.walk.start()

    def resume(self, moment: Moment) -> None:
        self.walk.start()

    def activate(self) -> None:
        self.walk.search_to(self.cursor.pointed)

    def context_menu(self) -> tuple[str, ...]:
        return "endless.search", "walk.toggle", "endless.go_to"

    def actions(self) -> list[CommandHint]:
        return [CommandHint("daily.today", "Daily run"), *super().actions()]

    def chapter_from_here(self) -> Chapter:
        return starting_at(self.session.chapter, within_reach(self.walk.walker.position))

    def moment_for_stop(self) -> Moment:
        """A search is passing, so no stop can be in one."""
        return MAZE_READY

    def flight(self) -> Flight:
        return Flight(self.walk)

    def fit(self) -> None:
        self.walk.fit()

    def keys(self) -> Mapping[str, str]:
        return ENDLESS_KEYS

    def hints(self) -> list[CommandHint]:
        move, search = CommandHint("", "move", "Arrows"), CommandHint("cursor.activate", "search to here")
        go_to = CommandHint("endless.go_to", "go to", "G")
        return [CommandHint("walk.toggle", "walk on"), move, search, CommandHint("view.zoom_out", "zoom out"), go_to]

    def buttons(self) -> list[CommandHint]:
        if self.session.chapter.goals:
            return []
        return [CommandHint("walk.toggle", "Walk on"), CommandHint("endless.go_to", "Go to a position…")]

    def title(self, *, unattended: bool) -> str:
        is_searching = self.session.chapter.goals
        return super().title(unattended=unattended) if is_searching else self.walk.title(unattended=unattended)

    @property
    def paused(self) -> bool:
        return bool(self.session.chapter.goals) and super().paused

    def wanted_work(self) -> list[Computation | None]:
        chunks = self.chunk_cache.fetch(self.camera.box)
        return [*super().wanted_work(), *chunks, self.walk.course.best if self.walk.is_active and not chunks else None]

    def update(self, seconds: float, idle: float) -> None:
        super().update(seconds, idle)
        self.idle = idle
        self.chunk_cache.grow(self.camera.box, self.camera.view[:2], self._reach(), self.player.motion(seconds))

    def _reach(self) -> tuple[float, float]:
        """Close up, the board's edges are still growing. From afar, or once the user has rested, all in view grows."""
        view = self.camera.box
        half, corner = sqrt(view.width * view.height) / 2, hypot(view.width, view.height) / 2 + 32
        whole = max(1 - ramp(self.camera.scale / self.camera.walking_scale, 0.15, 0.6), ramp(self.idle, *RESTING))
        grown = max(GROWN * half, 14) * (1 - whole) + corner * whole
        return grown, grown + (GROWING - GROWN) * half

    @property
    def moving(self) -> bool:
        return bool(self.chunk_cache.growing or self.chunk_cache.pending) or self.idle < RESTING[1] or super().moving
