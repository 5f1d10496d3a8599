"""The state of the window, sorted by how long each part lives."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from mazeviz.app.desk.desk import Desk
from mazeviz.app.focus import Cursor, Focus, Walking, on_board, with_board
from mazeviz.app.tour import Seek, Tour
from mazeviz.engine.arrays import Position
from mazeviz.engine.settings import Settings
from mazeviz.files.document import Document
from mazeviz.model.board import Board
from mazeviz.model.chapter import Chapter
from mazeviz.model.explorer import Explorer
from mazeviz.model.jobs import Jobs
from mazeviz.model.moment import BEGINNING, Phase
from mazeviz.model.player import Player
from mazeviz.model.session import Session
from mazeviz.model.snapshot import Walk
from mazeviz.model.stop import Overlays
from mazeviz.model.timeline import Timeline
from mazeviz.model.tracks.track import Track
from mazeviz.model.walker import Walker
from mazeviz.model.work import Work
from mazeviz.view.camera import Camera, EndlessCamera
from mazeviz.view.layout import Look


@dataclass
class Message:
    text: str = ""
    seconds: float = 0  # left on screen


class State:
    def __init__(
        self, document: Document, look: Look, speed: float = 1, *, looping: bool = False, fixed: Iterable[str] = ()
    ) -> None:
        # For as long as the window is open.
        self.running = True
        self.look = look
        self.fullscreen = look.present
        self.looping = looping
        self.fog = False
        self.fixed = set(fixed)  # the settings that the user chose, and so the loop leaves alone
        self.settings = Settings()  # for the next new maze
        self.jobs = Jobs()
        self.desk = Desk(self.jobs, lambda: self.look.theme)

        # What undo and the bar can wind back.
        work, keeper = Work(document.talk, document.home), self.desk.keeper
        self.session = Session(work, self.jobs, keeper.keep, keeper.spare)
        self.session.walk = work.given_walk = document.walk
        self.player.speed, self.player.eased = speed, look.eased

        # For as long as one maze is on screen.
        self.focus: Focus = Cursor()
        self.camera = Camera()
        self.camera_taken = False  # by the user, from the tour or the loop
        self.tour = Tour()
        self.overlays = Overlays()
        self.unfolding = 0.0  # how far the tree has left the maze
        self.cursor: Position | None = None
        self.tool = "goal"
        self.wants_walk = False  # as soon as the maze is known
        self.pilot: Explorer | None = None  # the loop's own, on the endless maze

        # For a moment.
        self.message = Message()
        self.idle = 0.0  # seconds since the last key or movement of the mouse
        self.was_finished = False  # when last settled
        self.last_kept: object = None

        self.rewind()
        self.turn_to(document)

    @property
    def player(self) -> Player:
        return self.session.player

    @property
    def timeline(self) -> Timeline:
        return self.session.timeline

    @property
    def board(self) -> Board:
        return self.timeline.board

    @property
    def chapter(self) -> Chapter:
        return self.session.chapter

    @property
    def track(self) -> Track:
        """The one that the playhead is on."""
        return self.timeline.tracks[self.player.moment.phase]

    @property
    def finished(self) -> bool:
        return self.player.moment.phase >= Phase.GOAL

    @property
    def unattended(self) -> bool:
        return self.looping and not self.player.paused

    @property
    def on_foot(self) -> Walker | Explorer | None:
        """Whoever is on the board, walking or not."""
        return self.pilot or self.session.explorer or self.session.walker

    @property
    def walking(self) -> Walker | Explorer | None:
        """The same, while it has the board's keys."""
        return self.on_foot if isinstance(on_board(self.focus), Walking) else None

    @property
    def beneath(self) -> Cursor | Walking:
        """What a form or a list would lie over."""
        return Walking() if self.walking else Cursor()

    @property
    def unfolds(self) -> bool:
        """Whether the tree should be out of the maze by now."""
        ready = all(board.findings and board.findings.diagram.done for board in self.timeline.boards)
        return self.overlays.unfolded and self.player.moment.phase >= Phase.SEARCH and ready

    def say(self, text: str) -> None:
        self.message = Message(text, 3 + len(text) / 20)

    def begin(self, work: Work, *, undoable: bool = True, walk: Walk = "") -> None:
        self.session.begin(work, undoable=undoable, walk=walk)
        self.tour = Tour()
        self.rewind()

    def rewind(self) -> None:
        """Start the show from its beginning, with nothing left over from before."""
        chapter, look = self.chapter, self.look
        own = (
            replace(self.settings, seed=chapter.plane.seed, depth=chapter.plane.depth)
            if chapter.plane
            else chapter.settings
        )
        self.settings = replace(own or self.settings, picks=())
        self.cursor, self.tool, self.overlays, self.unfolding = None, "goal", Overlays(inside=self.overlays.inside), 0
        self.camera_taken, self.wants_walk, self.pilot = False, False, None
        self.tour.on, self.tour.stop = look.present, None
        if chapter.plane:
            self.camera = EndlessCamera(chapter.plane.at)
        elif isinstance(self.camera, EndlessCamera):
            self.camera = Camera()
        self.camera.fit()
        self.player.paused = (look.present or bool(chapter.plane)) and not self.looping
        self.player.seek(self.timeline.beginning if chapter.plane else BEGINNING)
        if chapter.plane:
            self.session.catch_up()
            self.centre_on_foot(at_once=True)
            self.give_board_to(Cursor() if self.looping or look.present else Walking())

    def turn_to(self, document: Document) -> None:
        """Go to where a document that has just been opened left off."""
        if document.moment != BEGINNING and not self.look.present and not self.looping:
            self.player.hold(document.moment)
        first = self.chapter.stops[0] if self.chapter.stops else None
        if self.look.present and not self.looping and first and first.title and first.at != "title":
            self.tour.pending.append(Seek(1, 0))  # a title card opens the talk, whatever its moment
        if document.kept:
            self.desk.resumed.add(document.kept)
        if document.notes:
            self.say(f"{document.chapter.label}: {'; '.join(document.notes)}.")

    def give_board_to(self, owner: Cursor | Walking) -> None:
        self.focus = with_board(self.focus, owner)

    def centre_on_foot(self, *, at_once: bool = False) -> None:
        if self.on_foot:
            x, y = self.on_foot.drawn_at
            self.camera.aim((x + 0.5, y + 0.5), self.camera.target[2], rate=6)
            self.camera.view = self.camera.target if at_once else self.camera.view

    def close(self) -> None:
        """On quitting. Raises BadInput if some work could not be written."""
        self.jobs.attend([])
        self.session.keep()
        self.desk.close()
