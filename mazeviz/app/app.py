"""The state of the window: the document, the mode that shows it, the controller that drives that, and the dialogs."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from mazeviz.app.background_io import BackgroundIO
from mazeviz.app.modes.board_input import CommandHint
from mazeviz.app.modes.endless import EndlessMode
from mazeviz.app.modes.maze import CompareMode, MazeMode
from mazeviz.app.modes.mode import Edit, Mode
from mazeviz.app.solver_files import SolverFiles
from mazeviz.app.tab_state import TabState
from mazeviz.app.venues import DESK, STAGE, Venue
from mazeviz.engine.errors import BadInput
from mazeviz.engine.sample import Sample
from mazeviz.engine.settings import Settings
from mazeviz.files.contents import Contents
from mazeviz.files.preferences import Preferences, save_preferences
from mazeviz.model.chapter import Chapter
from mazeviz.model.document import Document
from mazeviz.model.editor import Editor
from mazeviz.model.edits import with_solvers_of
from mazeviz.model.jobs import Computation, Jobs
from mazeviz.model.moment import BEGINNING
from mazeviz.model.placed_stops import PlacedStop
from mazeviz.model.player import Player
from mazeviz.model.session import Session
from mazeviz.model.stop import Overlays
from mazeviz.model.talk import Talk
from mazeviz.model.timeline import Timeline
from mazeviz.view.graphics.printable import printable
from mazeviz.view.layout import Look
from mazeviz.view.renderer import lay_out_and_fit
from mazeviz.view.scene import DocumentStatus, Scene
from mazeviz.view.widgets.dialog import Dialog, DialogStack

LONGEST_TICK = 0.1  # seconds; a stalled clock must not skip the show
CURSOR_SECONDS = 2.5  # after which an idle cursor on a clean board is hidden
SIDE_BY_SIDE_WIDTH = 1000  # design pixels: in a narrower window, boards side by side take the panel's room

ModeMaker = Callable[[Session, Edit], Mode]


class Controller:
    """Drives the mode in the user's place. This one does nothing: the user is in charge."""

    panel: bool | None = None  # whether the panel shows, in place of the user's setting
    board_lock = ""  # if set, why the commands that use the board are disabled
    placed: PlacedStop | None = None  # the stop of a talk that is on screen
    has_notes_window = False
    resumes_with_tab = False  # whether it is put in charge again when the user comes back to its mode's tab

    def __init__(self, app: "App") -> None:
        self.app = app

    @property
    def unattended(self) -> bool:
        """Whether the show runs by itself, so that nothing on screen asks for input."""
        return False

    @property
    def busy(self) -> bool:
        return False

    @property
    def is_asking(self) -> bool:
        """Whether a question is on screen that has yet to be answered."""
        return False

    @property
    def index(self) -> int | None:
        """The index, in its chapter, of the stop that was last gone to."""
        return None

    @property
    def takes_guesses(self) -> bool:
        """Whether a click on the board is the room's guess, so that one which slips must move no marker."""
        return False

    @property
    def talk_to_export(self) -> Talk:
        return self.app.session.talk

    def enter(self) -> None:
        """The controller has just been put in charge."""

    def finish(self) -> None:
        """Hand the document back to the user."""
        self.app.release_controller()

    def interrupt(self) -> None:
        """The user has moved the playhead."""

    def give_way(self) -> None:
        """The user takes the board by hand, or changes the document. Raises BadInput to forbid that."""
        self.interrupt()

    def before_saving(self) -> None:
        """Put into the document whatever on screen the user would take to be there."""

    def commands(self) -> Mapping[str, Callable[[], object]]:
        """By id, the commands that it carries out itself, whatever they usually need."""
        return {}

    def keys(self) -> Mapping[str, str]:
        """Chords that mean something else than usual, with the ids of their commands."""
        return {}

    def hints(self) -> list[CommandHint]:
        return self.app.mode.active.hints()

    def buttons(self) -> list[CommandHint]:
        """Buttons to put in place of the transport, if there are any."""
        return self.app.mode.active.buttons()

    def status(self) -> DocumentStatus | None:
        """What the header says in place of the document's name and state."""
        return None

    def update(self, seconds: float) -> None:
        pass

    def wanted_work(self) -> list[Computation]:
        return []

    def decorate(self, scene: Scene) -> None:
        """Add captions and the like to the mode's scene."""


class App:
    """Others may read its fields, but only its own methods set them."""

    def __init__(
        self, contents: Contents, look: Look, preferences: Preferences | None = None, *, autosaves: bool = True
    ) -> None:
        """Without `preferences`, none are saved."""
        self.look, self.preferences = look, preferences
        self.running, self.fullscreen = True, False
        self.size = 1280, 720  # of the window's surface
        self.jobs = Jobs()
        self.io = BackgroundIO(self.jobs, lambda: self.look.theme)
        self.solver_files = SolverFiles(self.jobs)
        # `user_session` holds the user's document. `session` is on screen: the same, or a controller's scratch copy.
        storage = self.io.autosaver if autosaves else None
        self.user_session = self.session = Session(contents.document(), self.jobs, storage)
        self.player.eased = look.eased
        self.controller = Controller(self)
        self.dialogs = DialogStack()
        self._earlier_settings = Settings()  # of the last maze that grew
        self.own_sample: Sample | None = None  # the last that the user drew or opened
        self.pinned_settings: set[str] = set()
        self.message, self.message_seconds, self.message_is_warning = "", 0.0, False
        self.wants_notes: bool | None = None  # the presenter's window; None means if there are two displays
        self.tab_states: dict[str, TabState] = {}  # by the name of the tab, as it was last seen
        self.tab_controllers: dict[str, Controller | None] = {}  # those that resume with their tabs
        self.outline: Dialog | None = None  # as it was last open
        self.input_count = 0
        self.idle = 0.0  # seconds since the last input
        self.mode = mode_class(self.chapter)(self.session, self.edit)
        self.session.autosave()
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

    @property
    def settings(self) -> Settings:
        """The settings of the next maze that is grown."""
        return self.chapter.settings_after(self._earlier_settings)

    @property
    def venue(self) -> Venue:
        return STAGE if self.look.present else DESK

    @property
    def tab(self) -> str:
        """The one that is marked in the header."""
        return next((dialog.tab for dialog in self.dialogs if dialog.tab), self.mode.tab)

    # The window.

    def say(self, text: str) -> None:
        self.message, self.message_seconds, self.message_is_warning = text, 3 + len(text) / 20, False

    def warn(self, text: str) -> None:
        """A message that something was refused, has failed, or was changed without being asked for."""
        self.say(text)
        self.message_is_warning = True

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """Whatever is refused costs a message and no more."""
        try:
            yield
        except BadInput as error:
            self.warn(as_sentence(error))

    def wake(self) -> None:
        self.idle = 0

    def after_input(self) -> None:
        self._refresh_dialogs()
        self._request_work()
        self._remember_tab()
        self.input_count += 1

    def _remember_tab(self) -> None:
        """After each input and frame, since many commands leave a tab. What the loop or a talk shows is passing."""
        tab, resumes = self.mode.tab, self.controller.resumes_with_tab
        if tab == self.tab and (resumes or self.session is self.user_session):
            self.tab_states[tab] = TabState.of(self.mode)
            self.tab_controllers[tab] = self.controller if resumes else None

    def show_outline(self, outline: Dialog) -> None:
        self.outline = outline
        self.dialogs.open(outline)

    def resize(self, size: tuple[int, int]) -> None:
        self.size = size

    def set_fullscreen(self, fullscreen: bool) -> None:
        self.fullscreen = fullscreen

    def want_notes(self, wanted: bool) -> None:
        self.wants_notes = wanted

    def restyle(self, **changes: Any) -> None:
        self.look = replace(self.look, **changes)

    def prefer(self, **changes: Any) -> None:
        """Change the look, and remember the change for the next launch."""
        self.restyle(**changes)
        if self.preferences:
            self.remember(replace(self.preferences, **changes))

    def remember(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.io.autosaver.writes.put(Preferences, lambda: save_preferences(preferences))

    # Changing the document, and what is on screen.

    def edit(self, *, loop_goes_on: bool = False) -> Editor:
        """The one way to change the document. It leaves the stop on screen and, as a rule, ends the loop."""
        if loop_goes_on:
            self.controller.interrupt()
        else:
            self.controller.give_way()
        self._earlier_settings = self.settings
        self._remember_sample()
        return Editor(self.session)

    def _remember_sample(self) -> None:
        """Before the chapter on screen changes or leaves, since a scratch copy has no undo to bring it back."""
        self.own_sample = self.chapter.own_sample or self.own_sample

    def take_board(self) -> Mode:
        """For a command that works on the board by hand. Gives the mode that is then on screen."""
        self.controller.give_way()
        return self.mode

    def take_playhead(self, *, keep_camera: bool = False) -> Player:
        """For a command by which the user moves through the show. A stop's close-up ends, but for single steps."""
        placed, camera = self.controller.placed, self.mode.camera
        if placed and placed.landmark.close_up and not (keep_camera or camera.is_taken):
            camera.fit()
        self.controller.interrupt()
        self.mode.walk.pause()
        return self.player

    def new_mode(self, make: ModeMaker | None = None) -> None:
        """Make a fresh mode for the chapter that is now on screen."""
        shows_code = self.mode.overlays.code_panel
        self.mode = (make or mode_class(self.chapter))(self.session, self.edit)
        self.mode.overlays = Overlays(code_panel=shows_code)
        self._earlier_settings = self.settings
        self.frame_camera()

    def restart(self) -> None:
        """Show the chapter from its beginning."""
        self.new_mode()
        self.mode.rewind()
        self.controller.interrupt()

    def pin_setting(self, name: str) -> None:
        """The user has chosen this setting, so the loop leaves it alone."""
        self.pinned_settings.add(name)

    def replace_maze(self, chapter: Chapter, *, by_one_key: bool = False) -> None:
        """A maze that one key makes, such as a new seed's, is no work, and the loop goes on with it."""
        editor, talk = self.edit(loop_goes_on=by_one_key), self.session.talk
        is_other_tab = by_one_key and bool(chapter.plane) != bool(self.chapter.plane)  # the last maze waits in its own
        if self.session.storage and talk.has_stops_or_chapters:
            self.say("This chapter has another maze now, and keeps its stops. Ctrl+Z goes back.")
        elif self.session.storage and self.session.document.has_work(talk) and not is_other_tab:
            if self.io.autosaver.failure:
                self.warn("The last maze is not saved, but Ctrl+Z brings it back.")
            else:
                self.say("The last maze is autosaved, and Ctrl+Z brings it back.")
        editor.replace_maze(with_solvers_of(self.chapter, chapter), is_work=not by_one_key)
        self.restart()

    def open(self, contents: Contents) -> None:
        """Replace the document. The old one is autosaved, and undo brings it back."""
        self.release_controller()
        if contents.chapter.source:  # text or a picture, which says nothing of how to search it
            contents = contents.with_chapter(with_solvers_of(self.chapter, contents.chapter))
        self.edit().open(contents.document())
        self.restyle(theme=contents.theme or self.look.theme)
        self._resume(contents)

    def _resume(self, contents: Contents) -> None:
        self.restart()
        if contents.moment != BEGINNING:
            self.player.hold(contents.moment)
        if contents.notes:
            self.warn(f"{contents.chapter.label}: {'; '.join(contents.notes)}.")

    def hand_to(self, controller: Controller) -> None:
        self.controller = controller
        controller.enter()

    def show_scratch_copy(self, talk: Talk, make_mode: ModeMaker | None = None) -> None:
        """Put a talk on screen for a controller to change as it likes. The document stays as it is."""
        self._switch_to(Session(Document(talk), self.jobs, None, self.timeline))
        self.new_mode(make_mode)

    def release_controller(self) -> None:
        """Hand the document back to the user, where it was left."""
        self.controller = Controller(self)
        if self.session is not self.user_session:
            self._switch_to(self.user_session)
            self.new_mode()

    def _switch_to(self, session: Session) -> None:
        self._remember_sample()
        session.player.speed, session.player.eased = self.player.speed, self.player.eased
        self.session = session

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
        self._refresh_dialogs()
        self.mode.update(seconds, 0 if self.controller.unattended else self.idle)
        self._request_work()
        self._remember_tab()
        while self.session.notices:
            self.warn(self.session.notices.pop(0))

    def _refresh_dialogs(self) -> None:
        for dialog in self.dialogs:
            dialog.refresh()

    def _request_work(self) -> None:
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
    def is_still(self) -> bool:
        """Whether the board stays as it is until the user changes it."""
        is_worked_out = self.timeline.complete and all(work.done for work in self.session.extra_work)
        return is_worked_out and (self.is_frozen or not self.animating)

    @property
    def busy(self) -> bool:
        """Whether the next frame may differ from the last, even if nobody does anything."""
        waits_for_job = self.io.busy or any(dialog.busy for dialog in self.dialogs)
        return waits_for_job or ((self.animating or bool(self.jobs.running)) and not self.is_frozen)

    @property
    def shown_look(self) -> Look:
        """Whatever is asked for brings out the part of the frame that it needs."""
        look = self.look
        if any(dialog.docked for dialog in self.dialogs):
            return replace(look, panel=True, clean=False)
        crowded = self.chapter.compare and self.size[0] < SIDE_BY_SIDE_WIDTH * look.text_size
        wanted = look.panel if self.controller.panel is None else self.controller.panel
        panel = self.mode.overlays.code_panel or (wanted and not crowded)
        return look if panel == look.panel else replace(look, panel=panel)

    def scene(self) -> Scene:
        """What to draw, without the controls, which the user interface adds."""
        scene = self.mode.scene(self.shown_look)
        self.mode.walk.decorate(scene)
        self.controller.decorate(scene)
        if self.look.clean and self.idle > CURSOR_SECONDS and not self.dialogs:
            scene.cursor = None
        return scene

    def frame_camera(self) -> None:
        lay_out_and_fit(self.size, self.scene())

    def title(self) -> str:
        paused = ", paused" if self.mode.paused else ""
        state = self.mode.active.title(unattended=self.controller.unattended)
        if self.controller.is_asking:  # "solved in 12 steps" would give the answer away
            state = "a question"
        return printable(f"{state}{paused} - {self.chapter.label} - mazeviz")

    def quit(self) -> None:
        """All work is safe, or the user has been asked."""
        self.running = False

    def close(self) -> None:
        """End all jobs. Raises BadInput if some work could not be written, and the user was not asked about it."""
        self.dialogs.close_all()
        self.jobs.run_only([])
        self.solver_files.close()
        self.io.drop_long_tasks()
        was_asked = not self.running  # or else a signal has stopped it
        if not was_asked:
            self.user_session.autosave()
        reasons = self.io.finish()
        if not was_asked and self.io.autosaver.failure:
            reasons.append(self.io.autosaver.failure)
        if reasons:
            raise BadInput("; ".join(dict.fromkeys(reasons)))


def mode_class(chapter: Chapter) -> ModeMaker:
    return EndlessMode if chapter.plane else CompareMode if chapter.compare else MazeMode


def needs_new_mode(before: Chapter, after: Chapter) -> bool:
    return (before.plane, before.size, before.compare) != (after.plane, after.size, after.compare)


def as_sentence(error: BadInput) -> str:
    """A message that begins with a file's name keeps its case."""
    text = str(error)
    return text if ":" in text else text[:1].upper() + text[1:]
