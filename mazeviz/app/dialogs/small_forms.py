"""Small forms that ask one thing and then change the maze: a blank board, a shape, a race, or a position."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from mazeviz.app.app import App
from mazeviz.app.background_io import BackgroundTask
from mazeviz.app.dialogs.file_dialogs import OpenDialog
from mazeviz.app.dialogs.maze_settings import with_mask
from mazeviz.app.dialogs.prompts import PromptDialog
from mazeviz.engine.arrays import Mask
from mazeviz.engine.errors import BadInput
from mazeviz.engine.settings import Settings, parse_size
from mazeviz.engine.solvers import SOLVERS
from mazeviz.files.atomic import default_folder
from mazeviz.files.suffixes import PICTURES
from mazeviz.model.chapter import Chapter, parse_position
from mazeviz.model.comparisons import MAX_BOARDS
from mazeviz.model.edits import starting_at, with_origin
from mazeviz.view.widgets.basic import Button, Label, Row, Widget
from mazeviz.view.widgets.dialog import Dialog, Hint, ok_and_cancel
from mazeviz.view.widgets.fields import TextField
from mazeviz.view.widgets.list_box import Entry, ListBox
from mazeviz.view.widgets.text_buffer import TextBuffer


def ask_for_blank_board(app: App) -> None:
    def create(text: str) -> None:
        app.replace_maze(Chapter.blank(*parse_size(text)))

    app.dialogs.open(PromptDialog("Blank board", "Squares across and down:", "Create", create, "14x10"))


def ask_for_position(app: App) -> None:
    def go(text: str) -> None:
        walk = app.chapter.walk
        app.replace_maze(starting_at(app.chapter, parse_position(text)))
        if score := walk and walk.progress and walk.progress.score:
            app.say(f"A new course begins here. Ctrl+Z goes back to the old one, and its score of {score:,}.")

    about = "Squares east and south of the origin. A new course begins there."
    app.dialogs.open(PromptDialog("Go to a position", about, "Go", go, example="120,-40"))


class ShapeDialog(Dialog):
    title = "Grow a maze in a shape"
    width = 480

    def __init__(self, app: App) -> None:
        super().__init__(focus="Words")
        self.app, self.words, self.invert = app, TextBuffer(limit=200, multiline=True), False

    def content(self) -> Sequence[Widget]:
        picture = [
            Button("Choose a picture…", self.choose_picture),
            Button("Use the background instead", self.toggle_invert, selected=self.invert),
        ]
        rectangle = [Button("No shape", self.remove_shape)] if self.app.settings.shape else []
        return [
            Label("Type a word or two. Shift+Enter begins another line."),
            TextField("Words", self.words, "MAZE", lines=2),
            Label("Or use the outline of a picture: its opaque part, or what differs from its background."),
            Row(tuple(picture)),
            ok_and_cancel(self, "Grow", *rectangle),
        ]

    def toggle_invert(self) -> None:
        self.invert = not self.invert

    def accept(self) -> None:
        from mazeviz.files.shapes import mask_of_words, name_of_words

        words = self.words.text or "MAZE"
        self.grow(
            with_mask(self.app.settings, mask_of_words(words, max_side=self.app.settings.max_side)),
            name_of_words(words),
        )

    def remove_shape(self) -> None:
        self.grow(replace(self.app.settings, width=Settings.width, height=Settings.height, mask=None))

    def choose_picture(self) -> None:
        self.app.dialogs.push(OpenDialog("Choose a picture", default_folder(), self.use_picture, suffixes=PICTURES))

    def use_picture(self, path: Path) -> None:
        max_side = self.app.settings.max_side

        def read() -> Mask:
            from mazeviz.files.opening import read_bytes
            from mazeviz.files.shapes import mask_of_picture

            return mask_of_picture(read_bytes(path), invert=self.invert, max_side=max_side)

        def grow(mask: Mask | None) -> None:
            if mask is not None:
                self.grow(with_mask(self.app.settings, mask), path.stem)

        self.app.io.tasks["open"] = BackgroundTask("Opening…", self.app.jobs.call(read), grow)

    def grow(self, settings: Settings, name: str = "") -> None:
        chapter = with_origin(replace(self.app.chapter, compare=""), settings)
        self.close()
        self.app.replace_maze(replace(chapter, name=name))


class RaceDialog(Dialog):
    title = "Choose two to four solvers"
    width = 360
    hints = Hint("↑ ↓", "choose"), Hint("Space", "in or out"), Hint("Enter", "race"), Hint("Esc", "close")

    def __init__(self, app: App, race: Callable[[str], object]) -> None:
        super().__init__(focus="list")
        self.race = race
        self.solvers = {**SOLVERS, **{solver.title: solver for solver in app.chapter.user_solvers}}
        first = app.chapter.solver if app.chapter.user_solver else "bfs"
        self.chosen = {first, "astar" if app.chapter.costs is None else "dijkstra"}
        if app.timeline.comparison and app.timeline.comparison.one_maze:
            self.chosen = {board.chapter.solver for board in app.timeline.boards}
        self.list = ListBox(self._entries(), self.toggle)

    def _entries(self) -> list[Entry]:
        return [Entry(each.title, checked=name in self.chosen, indent=16) for name, each in self.solvers.items()]

    def toggle(self, index: int) -> None:
        self.chosen ^= {list(self.solvers)[index]}
        self.list.fill(self._entries(), index)

    def content(self) -> Sequence[Widget]:
        return [self.list, ok_and_cancel(self, "Race")]

    def key(self, chord: str) -> bool:
        if self.focus.name != "list" or chord not in ("Space", "Enter"):
            return super().key(chord)
        if chord == "Space":
            self.toggle(self.list.selected)
        else:
            self.accept()
        return True

    def accept(self) -> None:
        if not 2 <= len(self.chosen) <= MAX_BOARDS:
            raise BadInput("A race takes two to four solvers.")
        self.race(",".join(name for name in self.solvers if name in self.chosen))
        self.close()
