"""The state of the window, sorted by how long each part lives."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from mazeviz.app.desk.desk import Desk
from mazeviz.app.focus import Cursor, Focus, Form, Picking, Walking, on_board
from mazeviz.engine.arrays import Position
from mazeviz.engine.settings import Settings
from mazeviz.files.document import Document
from mazeviz.playback.board import Board
from mazeviz.playback.jobs import Jobs
from mazeviz.playback.moment import BEGINNING, FINISHED, Phase
from mazeviz.playback.player import Player
from mazeviz.playback.session import Session
from mazeviz.playback.show import Show
from mazeviz.playback.timeline import Timeline
from mazeviz.playback.tracks.track import Track
from mazeviz.playback.walker import Walker
from mazeviz.playback.work import Work
from mazeviz.view.layout import Look
from mazeviz.view.paint.camera import Camera
from mazeviz.view.scene import Lens

MAKING = {Phase.GROW: "grow", Phase.DOORS: "finish", Phase.JOINS: "finish"}  # the mode in each phase of it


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
        self.fixed = set(fixed)  # the settings that the user chose, and so the loop leaves alone
        self.settings = Settings()  # for the next new maze
        self.jobs = Jobs()
        self.desk = Desk(self.jobs, lambda: self.look.theme)

        # What undo and the bar can wind back.
        work, keeper = Work(document.show, document.home), self.desk.keeper
        self.session = Session(work, self.jobs, keeper.keep, keeper.spare)
        self.player.speed, self.player.eased = speed, look.eased

        # For as long as one maze is on screen.
        self.focus: Focus = Cursor()
        self.camera = Camera()
        self.camera_taken = False  # by the user, from the tour
        self.touring = look.present  # from stop to stop
        self.lens = Lens()
        self.cursor: Position | None = None
        self.idle = 0.0  # seconds since the last key or movement of the mouse
        self.tool = "goal"
        self.message = Message()

        # What `settle` saw last.
        self._show, self._finished = self.show, False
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
    def show(self) -> Show:
        return self.session.show

    @property
    def track(self) -> Track:
        """The one that the playhead is on."""
        return self.timeline.tracks[self.player.moment.phase]

    @property
    def finished(self) -> bool:
        return self.player.moment.phase not in MAKING

    @property
    def unattended(self) -> bool:
        return self.looping and not self.player.paused

    @property
    def walking(self) -> Walker | None:
        """The walker, while it has the board."""
        return self.session.walker if isinstance(on_board(self.focus), Walking) else None

    @property
    def mode(self) -> str:
        """Who has the arrows, and failing that, what is going on. Keys and hints depend on it."""
        match self.focus:
            case Picking():
                return "picker"
            case Form():
                return "form"
            case Walking() if walker := self.walking:
                return "arrived" if walker.arrived(self.board.solution) else "walk"
        if self.unattended:
            return "loop"
        if not self.finished:
            return MAKING[self.player.moment.phase]
        if self.tool != "goal":
            return "tool"
        if not self.show.goals:
            return "goal"
        waiting = self.player.paused and self.player.moment == FINISHED
        return "solved" if waiting or self.timeline.at_end(self.player.moment) else "search"

    def say(self, text: str) -> None:
        self.message = Message(text, 3 + len(text) / 20)

    def begin(self, work: Work, *, undoable: bool = True) -> None:
        self.session.begin(work, undoable=undoable)
        self.rewind()

    def rewind(self) -> None:
        """Start the show from its beginning, with nothing left over from before."""
        self.settings = replace(self.show.settings or self.settings, picks=())
        self.cursor, self.tool, self.lens = None, "goal", Lens()
        self.camera_taken, self.touring = False, self.look.present
        self.camera.fit()
        self.player.paused = self.look.present and not self.looping
        self.player.seek(BEGINNING)

    def turn_to(self, document: Document) -> None:
        """Go to where a document that has just been opened left off."""
        if document.moment != BEGINNING and not self.look.present and not self.looping:
            self.player.hold(document.moment)
        if document.kept:
            self.desk.resumed.add(document.kept)
        if document.notes:
            self.say(f"{document.show.label}: {'; '.join(document.notes)}.")

    def stop_walking(self) -> None:
        if isinstance(on_board(self.focus), Walking):
            self.focus = replace(self.focus, beneath=Cursor()) if isinstance(self.focus, Form) else Cursor()

    def settle(self) -> None:
        """Bring the interface in line with the show, after anything that may have changed either."""
        session, walker, answer = self.session, self.session.walker, self.board.answer
        if self.lens.all_routes and not (self.show.counts_routes and self.player.wanted.phase == Phase.TRACE):
            self.lens = replace(self.lens, all_routes=False)
        session.study([walker.clue if walker else None, answer.shares if answer and self.lens.all_routes else None])
        if not (session.walker and self.player.paused and self.player.landing == FINISHED):
            self.stop_walking()
        if session.covered:
            self.say(f"The new walls cover {session.covered} of your markers. Ctrl+Z brings back what was there.")
            session.covered = 0
        self._settle_cursor()
        if self.show is not self._show:
            self._show = self.show
            session.keep()

    def _settle_cursor(self) -> None:
        """As the maze is finished, the cursor comes out on the default goal."""
        if self.cursor and not all(0 <= at < side for at, side in zip(self.cursor, self.show.size, strict=True)):
            self.cursor = None
        maze, just_finished = self.board.maze, self.finished and not self._finished
        if maze and just_finished and not self.touring and not self.looping and not self.walking:
            self.cursor = None if self.show.goals else maze.default_goal
        self._finished = self.finished

    def skip_to_finished(self) -> None:
        """Go to the finished maze, and leave the cursor where it is."""
        self.player.seek(FINISHED)
        self._finished = True

    def close(self) -> None:
        """On quitting. Raises BadInput if some work could not be written."""
        self.jobs.attend([])
        self.session.keep()
        self.desk.close()
