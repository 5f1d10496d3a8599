"""The state of the window: the document, the mode that shows it, the controller that drives that, and the dialogs."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from mazeviz.app.background_io import BackgroundIO
from mazeviz.app.modes.endless import EndlessMode
from mazeviz.app.modes.maze import CompareMode, MazeMode
from mazeviz.app.modes.mode import CommandHint, Mode
from mazeviz.engine.errors import BadInput
from mazeviz.engine.settings import Settings
from mazeviz.files.contents import Contents
from mazeviz.files.preferences import Preferences, save_preferences
from mazeviz.model.chapter import Chapter
from mazeviz.model.document import Document
from mazeviz.model.jobs import Computation, Jobs
from mazeviz.model.moment import BEGINNING
from mazeviz.model.player import Player
from mazeviz.model.session import Session
from mazeviz.model.stop import Overlays
from mazeviz.model.talk import Talk
from mazeviz.model.timeline import Timeline
from mazeviz.view.graphics.printable import printable
from mazeviz.view.layout import Look
from mazeviz.view.renderer import lay_out_and_fit
from mazeviz.view.scene import Scene
from mazeviz.view.widgets.dialog import DialogStack

LONGEST_TICK = 0.1  # seconds; a stalled clock must not skip the show
CURSOR_SECONDS = 2.5  # after which an idle cursor on a clean board is hidden
SIDE_BY_SIDE_WIDTH = 1000  # design pixels: in a narrower window, boards side by side take the panel's room


class Controller:
    """Drives the mode in the user's place. This one does nothing: the user is in charge."""

    panel: bool | None = None  # whether the panel shows, in place of the user's setting

    @property
    def unattended(self) -> bool:
        """Whether the show runs by itself, so that nothing on screen asks for input."""
        return False

    @property
    def busy(self) -> bool:
        return False

    @property
    def in_close_up(self) -> bool:
        return False

    def enter(self) -> None:
        """The controller has just been put in charge."""

    def keys(self) -> Mapping[str, str]:
        """Chords that mean something else than usual, with the ids of their commands."""
        return {}

    def hints(self) -> list[CommandHint]:
        """In place of the mode's, if there are any."""
        return []

    def update(self, seconds: float) -> None:
        pass

    def wanted_work(self) -> list[Computation]:
        return []

    def refusal(self, command_id: str) -> str:
        """Why a command is disabled under this controller, if it is."""
        return ""

    def interrupt(self) -> None:
        """The user has moved the playhead."""

    def before_edit(self) -> None:
        """The user is about to change the maze on screen. Raises BadInput to forbid that."""

    def decorate(self, scene: Scene) -> None:
        """Add captions and the like to the mode's scene."""


class App:
    def __init__(
        self, contents: Contents, look: Look, preferences: Preferences | None = None, *, autosaves: bool = True
    ) -> None:
        """Without `preferences`, none are saved."""
        self.look, self.preferences = look, preferences
        self.running, self.fullscreen = True, False
        self.size = 1280, 720  # of the window's surface
        self.jobs = Jobs()
        self.io = BackgroundIO(self.jobs, lambda: self.look.theme)
        # `user_session` holds the user's document. `session` is on screen: the same, or a controller's scratch copy.
        self.user_session = self.session = Session(
            contents.document(), self.jobs, self.io.autosaver if autosaves else None
        )
        self.player.eased = look.eased
        self.controller = Controller()
        self.dialogs = DialogStack()
        self.settings = Settings()  # for the next maze that is grown
        self.pinned_settings: set[str] = set()  # the settings that the user chose, and so the loop leaves alone
        self.message, self.message_seconds = "", 0.0
        self.wants_notes: bool | None = None  # the presenter's window; None means if there are two displays
        self.input_count = 0
        self.idle = 0.0  # seconds since the last input
        self.mode = mode_class(self.chapter)(self.session)
        self._resume(contents)

    @property
    def chapter(self) -> Chapter:
        return self.session.chapter

    @property
    def player(self) -> Player:
        return self.session.player

    @property
    def timeline(self) -> Timeline:
        return self.session.timeline

    def say(self, text: str) -> None:
        self.message, self.message_seconds = text, 3 + len(text) / 20

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """Whatever is refused costs a message and no more."""
        try:
            yield
        except BadInput as error:
            self.say(as_sentence(error))

    def prefer(self, **changes: Any) -> None:
        """Change the look, and remember the change for the next launch."""
        self.look = replace(self.look, **changes)
        if self.preferences:
            self.remember(replace(self.preferences, **changes))

    def remember(self, preferences: Preferences) -> None:
        def write() -> str:
            save_preferences(preferences)
            return ""

        self.preferences = preferences
        self.io.autosaver.writes.put(Preferences, write)

    # Changing what is on screen.

    def new_mode(self) -> None:
        """For the chapter that is now on screen."""
        inside = self.mode.overlays.code_panel
        self.mode = mode_class(self.chapter)(self.session)
        self.mode.overlays = Overlays(code_panel=inside)
        if settings := self.chapter.settings:
            self.settings = replace(settings, picks=())
        elif plane := self.chapter.plane:
            self.settings = replace(self.settings, seed=plane.seed, depth=plane.depth, weights=plane.weights)
        self.frame_camera()

    def restart(self) -> None:
        """Show the chapter from its beginning."""
        self.new_mode()
        self.mode.rewind()
        self.controller.interrupt()

    def replace_maze(self, chapter: Chapter, *, is_work: bool = True) -> None:
        """A maze that one key makes, such as a new seed's, is no work."""
        talk, session = self.session.talk, self.session
        if session is self.user_session and talk.has_stops_or_chapters:
            self.say("This chapter has another maze now, and keeps its stops. Ctrl+Z goes back.")
        elif session is self.user_session and session.document.has_work(talk):
            is_safe = not self.io.autosaver.failure
            self.say(f"The last maze is {'autosaved, and' if is_safe else 'not saved, but'} Ctrl+Z brings it back.")
        session.replace_maze(chapter, is_work=is_work)
        self.restart()

    def open(self, contents: Contents) -> None:
        """Replace the document. The old one is autosaved, and undo brings it back."""
        self.release_controller()
        self.user_session.open(contents.document())
        self.look = replace(self.look, theme=contents.theme or self.look.theme)
        self._resume(contents)

    def _resume(self, contents: Contents) -> None:
        self.user_session.autosave()
        self.restart()
        if contents.moment != BEGINNING:
            self.player.hold(contents.moment)
        if contents.notes:
            self.say(f"{contents.chapter.label}: {'; '.join(contents.notes)}.")

    def hand_to(self, controller: Controller) -> None:
        self.controller = controller
        controller.enter()

    def show_scratch_copy(self, talk: Talk) -> None:
        """Put a talk on screen for a controller to change as it likes. The document stays as it is."""
        self._switch_to(Session(Document(talk), self.jobs, None, self.timeline))

    def release_controller(self) -> None:
        """Hand the document back to the user, where it was left."""
        self.controller = Controller()
        if self.session is not self.user_session:
            self._switch_to(self.user_session)
            self.new_mode()

    def _switch_to(self, session: Session) -> None:
        session.player.speed, session.player.eased = self.player.speed, self.player.eased
        self.session = session

    def take_playhead(self, *, keep_camera: bool = False) -> Player:
        """For a command by which the user moves through the show. A stop's close-up ends, but for single steps."""
        if self.controller.in_close_up and not (keep_camera or self.mode.camera_taken):
            self.mode.camera.fit()
        self.controller.interrupt()
        self.mode.pause_walk()
        return self.player

    # Time and drawing.

    def update(self, seconds: float) -> None:
        self.idle += seconds
        self.message_seconds -= seconds
        if self.message_seconds <= 0:
            self.message = ""
        with self.showing_refusals():
            if message := self.io.update(seconds):
                self.say(message)
        seconds = 0 if self.is_frozen else min(seconds, LONGEST_TICK)
        with self.showing_refusals():
            self.session.catch_up()
            self.player.update(seconds)
            self.controller.update(seconds)
        for dialog in self.dialogs:
            dialog.refresh()
        self.mode.update(seconds, 0 if self.controller.unattended else self.idle)
        self.request_work()
        while self.session.notices:
            self.say(self.session.notices.pop(0))

    def request_work(self) -> None:
        self.session.request([*self.mode.wanted_work(), *self.controller.wanted_work()])

    @property
    def is_frozen(self) -> bool:
        return any(dialog.freezes_show for dialog in self.dialogs)

    @property
    def animating(self) -> bool:
        """Whether something on screen moves, or is about to."""
        cursor_will_hide = self.look.clean and self.idle <= CURSOR_SECONDS
        return bool(self.player.play_until or self.controller.busy or self.mode.moving or cursor_will_hide)

    @property
    def busy(self) -> bool:
        """Whether the next frame may differ from the last, even if nobody does anything."""
        return self.io.busy or ((self.animating or bool(self.jobs.running)) and not self.is_frozen)

    @property
    def shown_look(self) -> Look:
        """Whatever is asked for brings out the part of the frame that it needs."""
        look = self.look
        if any(dialog.docked for dialog in self.dialogs):
            return replace(look, panel=True, clean=False)
        crowded = self.chapter.compare and self.size[0] < SIDE_BY_SIDE_WIDTH * look.text_size
        wanted = look.panel if self.controller.panel is None else self.controller.panel
        return replace(look, panel=self.mode.overlays.code_panel or (wanted and not crowded))

    def scene(self) -> Scene:
        """Without the controls, which the user interface adds."""
        scene = self.mode.scene(self.shown_look)
        self.controller.decorate(scene)
        if self.look.clean and self.idle > CURSOR_SECONDS and not self.dialogs:
            scene.cursor = None
        return scene

    def frame_camera(self) -> None:
        lay_out_and_fit(self.size, self.scene())

    def title(self) -> str:
        paused = ", paused" if self.mode.paused else ""
        state = self.mode.state(unattended=self.controller.unattended)
        return printable(f"{state}{paused} - {self.chapter.label} - mazeviz")

    def close(self) -> None:
        """On quitting. Raises BadInput if some work could not be written, and the user has not been asked about it."""
        self.dialogs.close_all()
        self.jobs.run_only([])
        self.io.drop_export()
        was_asked = not self.running  # or else a signal has stopped it
        if not was_asked:
            self.user_session.autosave()
        reasons = self.io.finish()
        if not was_asked and self.io.autosaver.failure:
            reasons.append(self.io.autosaver.failure)
        if reasons:
            raise BadInput("; ".join(dict.fromkeys(reasons)))


def mode_class(chapter: Chapter) -> Callable[[Session], Mode]:
    return EndlessMode if chapter.plane else CompareMode if chapter.compare else MazeMode


def as_sentence(error: BadInput) -> str:
    """A message that begins with a file's name keeps its case."""
    text = str(error)
    return text if ":" in text else text[:1].upper() + text[1:]
