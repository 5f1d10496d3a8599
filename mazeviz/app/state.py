"""The state of the interface: all that is neither part of the show nor a drawing cache."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from mazeviz.app.keeper import Keeper
from mazeviz.engine.arrays import Position
from mazeviz.engine.settings import Settings
from mazeviz.files.document import Document
from mazeviz.files.kept import folder
from mazeviz.playback import edits
from mazeviz.playback.moment import BEGINNING, FINISHED, Phase
from mazeviz.playback.player import Player
from mazeviz.playback.session import Session
from mazeviz.playback.show import Show
from mazeviz.playback.timeline import Timeline
from mazeviz.playback.walker import Walker
from mazeviz.playback.worker import Worker
from mazeviz.view.camera import Camera
from mazeviz.view.layout import Look
from mazeviz.view.scene import Picker


@dataclass
class Form:
    """The settings, while they have the keys."""

    focus: int = 0
    typed: str | None = None
    error: str = ""


@dataclass(frozen=True)
class Home:
    """The saved show that Ctrl+S may replace, as long as neither the maze nor the file has changed."""

    path: Path
    source: object
    modified: int


class State:
    def __init__(
        self, document: Document, look: Look, speed: float = 1, path: Path | None = None, *, looping: bool = False
    ) -> None:
        self.session = Session(document.show, speed)
        self.player.eased = look.eased
        self.settings = document.show.settings or Settings()  # for the next new maze
        self.look = look
        self.camera = Camera()
        self.fullscreen = look.present
        self.running = True

        self.cursor: Position | None = None
        self.tool = "goal"
        self.picker: Picker | None = None
        self.was_playing = False  # before the picker or the bar took over
        self.form: Form | None = None
        self.keys_open = self.blank = False
        self.message, self.message_seconds = "", 0.0

        self.walker: Walker | None = None
        self.walking = self.fog = self.all_routes = False
        self.touring = look.present  # from stop to stop
        self.camera_taken = False  # by the user, from the tour
        self.looping = looping
        self.wants_goal = False  # the default one, as soon as the maze is known
        self.was_finished = False

        self.home: Home | None = None
        self.keeper = Keeper()
        self.kept = self.show  # the last show that the keeper was told of
        self.unowned: Show | None = None  # as a file or the loop left it, so not work to keep
        self.resumed = int(bool(path and path.parent == folder()))  # pieces of kept work opened so far
        self.wants_picture = False
        self.opening: Worker[tuple[Document, Path]] | None = None
        self.saving: Worker[Home] | None = None
        self.picturing: Worker[Path] | None = None
        self.recording: Worker[Path] | None = None
        self.opened(document, path)

    @property
    def player(self) -> Player:
        return self.session.player

    @property
    def timeline(self) -> Timeline:
        return self.session.timeline

    @property
    def show(self) -> Show:
        return self.session.show

    @property
    def finished(self) -> bool:
        return self.player.moment.phase >= Phase.GOAL

    @property
    def mode(self) -> str:
        """Who has the arrows, and failing that, what is going on. Keys and hints depend on it."""
        if self.picker:
            return "picker"
        if self.form:
            return "form"
        if self.walker and self.walking:
            searching = self.timeline.searching
            return "arrived" if self.walker.arrived(searching.solution if searching else None) else "walk"
        if not self.finished:
            return "grow" if self.player.moment.phase == Phase.GROW else "finish"
        if self.tool != "goal":
            return "tool"
        if not self.show.goals:
            return "goal"
        waiting = self.player.paused and self.player.moment == FINISHED
        return "solved" if waiting or self.timeline.at_end(self.player.moment) else "search"

    def say(self, message: str) -> None:
        self.message, self.message_seconds = message, 3 + len(message) / 20

    def begin(self, show: Show, *, undoable: bool = True) -> None:
        """Start another maze from its beginning."""
        if self.session.change(show, undoable=undoable):
            # The same seed may have been worked on before, and that work's files must stay.
            self.keeper.start_afresh(show)
            if self.home and self.home.source == show.source:
                self.home = None
        self.settings = replace(show.settings or self.settings, picks=())
        self.cursor, self.all_routes, self.wants_goal, self.tool = None, False, False, "goal"
        self.camera_taken, self.touring = False, self.look.present
        self.camera.fit()
        self.player.paused = self.look.present and not self.looping
        self.player.seek(BEGINNING)

    def opened(self, document: Document, path: Path | None) -> None:
        self.begin(document.show)
        self.kept, self.unowned = self.show, self.show if path else None
        if path and path.suffix.lower() == ".mazeviz" and path.parent != folder():
            with suppress(OSError):  # it may be gone already
                self.home = Home(path.absolute(), document.show.source, path.stat().st_mtime_ns)
        if document.moment != BEGINNING and not self.look.present and not self.looping:
            self.player.hold(document.moment)
        if document.notes:
            self.say(f"{document.show.label}: {'; '.join(document.notes)}.")

    def keep(self) -> None:
        show, moment, _ = self.session.snapshot()
        if show != show.untouched and self.show is not self.unowned:
            self.keeper.note(Document(show, moment, self.look.theme))
        self.kept = self.show

    def settle(self) -> None:
        """Bring the interface in line with the show, after anything that may have changed either."""
        maze = self.timeline.maze
        if self.wants_goal and maze:
            self.wants_goal = False
            if not self.show.goals:
                self.session.change(edits.with_goal(self.show, maze.default_goal))
        if self.walker and self.walker.maze is not self.timeline.maze:
            self.walker = None
        self.walking &= bool(self.walker) and self.player.paused and self.player.landing == FINISHED
        self.fog &= bool(self.walker)
        self.all_routes &= self.show.rule != "collect" and self.player.wanted.phase == Phase.TRACE
        if self.all_routes and (searching := self.timeline.searching):
            searching.shares()  # sets the work going
        if self.cursor and not all(0 <= at < side for at, side in zip(self.cursor, self.show.size, strict=True)):
            self.cursor = None
        if maze and self.finished and not self.was_finished and not self.touring and not self.looping:
            self.cursor = None if self.show.goals else maze.default_goal
        self.was_finished = self.finished
        if self.show is not self.kept:
            self.keep()
