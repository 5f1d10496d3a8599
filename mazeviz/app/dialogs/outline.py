"""The dialogs of a talk: its outline, and the editors for a stop's words and a chapter's title."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from math import inf
from typing import Any, NamedTuple, overload

from pygame import Rect

from mazeviz.app.app import App
from mazeviz.app.navigator import ensure_navigator
from mazeviz.app.presentation import start_presenting
from mazeviz.app.requirements import AT_DESK
from mazeviz.app.talk_editing import add_chapter, set_stops, stop_on_screen
from mazeviz.engine.errors import BadInput
from mazeviz.engine.solvers import SOLVERS
from mazeviz.model.built_in_talk import STORY
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import MAZE_READY, Phase
from mazeviz.model.placed_stops import StopValues
from mazeviz.model.question import answer_for
from mazeviz.model.session import Session
from mazeviz.model.stop import MAX_CAPTION, MAX_NOTES, MAX_TITLE, Stop
from mazeviz.model.talk import Talk
from mazeviz.view.graphics.canvas import Canvas
from mazeviz.view.graphics.letters import missing
from mazeviz.view.layout import Layout
from mazeviz.view.phases import PHASES
from mazeviz.view.phrases import some
from mazeviz.view.widgets.basic import Button, Label, Row, Widget
from mazeviz.view.widgets.dialog import Dialog, Hint
from mazeviz.view.widgets.fields import TextField
from mazeviz.view.widgets.list_box import Entry, ListBox
from mazeviz.view.widgets.text_buffer import TextBuffer

ABOUT_QUESTIONS = "Hide what would give the next stop away, and take the room’s guesses"


class OutlineRow(NamedTuple):
    chapter: int
    stop: int | None  # None is the chapter's heading


class OutlineEntries(Sequence[Entry]):
    """A talk's chapters and stops as a list. There may be 100,000, so each is made only when it is asked for."""

    def __init__(self, talk: Talk, values: StopValues) -> None:
        self.talk, self.values = talk, values
        self.firsts = [0, *accumulate(1 + len(chapter.stops) for chapter in self.talk.chapters)]

    def __len__(self) -> int:
        return self.firsts[-1]

    def row(self, index: int) -> OutlineRow:
        chapter = bisect_right(self.firsts, index) - 1
        return OutlineRow(chapter, None if index == self.firsts[chapter] else index - self.firsts[chapter] - 1)

    def collect_values(self, session: Session, shown_in: ListBox) -> Chapter | None:
        """Find `$length` and the like for the stops in view. Gives any chapter that the engine must work out first."""
        rows = map(self.row, range(shown_in.first, min(shown_in.first + (shown_in.rows or 0), len(self))))
        chapters = self.talk.chapters
        stops = [(chapters[row.chapter].stops[row.stop], chapters[row.chapter]) for row in rows if row.stop is not None]
        return self.values.collect(session, stops)

    def index_of(self, row: OutlineRow) -> int:
        return self.firsts[row.chapter] + (0 if row.stop is None else row.stop + 1)

    @overload
    def __getitem__(self, index: int) -> Entry: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Entry]: ...
    def __getitem__(self, index: int | slice) -> Entry | Sequence[Entry]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        number, place = self.row(range(len(self))[index])
        chapter = self.talk.chapters[number]
        if place is None:
            kind = f"{chapter.dimensions}, {chapter.compare}" if chapter.compare else chapter.dimensions
            return Entry(chapter.title or f"Chapter {number + 1}: {chapter.label}", kind, bold=True)
        stop, is_answer = chapter.stops[place], place and chapter.stops[place - 1].question
        words = self.values.filled_in(stop.title or stop.caption, stop, chapter)
        words = " ".join(words[:200].split()) or ("(the answer)" if is_answer else "(the step’s own caption)")
        return Entry(f"{self.firsts[number] - number + place + 1}   {words}", place_of(stop), indent=12)


def place_of(stop: Stop) -> str:
    """What the outline says at a stop's right: its kind, or where in the show it is."""
    if stop.title:
        return "card"
    if stop.question:
        return "question"
    if isinstance(stop.at, str):  # a landmark
        return ""
    phase = "growth" if stop.at.phase == Phase.GROW else f"the {PHASES[stop.at.phase].name.lower()}"
    where = f"end of {phase}" if stop.at.step == inf else f"during {phase}"
    if stop.at.phase == Phase.GOAL:
        where = "the finished maze"
    searches = stop.at > MAZE_READY and not stop.view.compare
    solver = stop.view.solver
    return f"{SOLVERS.get(solver, solver)}, {where}" if searches and solver else where


class Outline(Dialog):
    title = "Your talk"
    tab = "Talk"
    width = 700
    hints = (
        Hint("Enter", "go there"),
        Hint("Shift+↑ ↓", "move"),
        Hint("R", "edit"),
        Hint("Delete", "remove"),
        Hint("Esc", "close"),
    )
    shortcuts = ("edit.undo", "edit.redo")

    def __init__(self, app: App) -> None:
        super().__init__(focus="list")
        self.app, self.entries = app, OutlineEntries(app.session.talk, StopValues())
        self.list = ListBox(self.entries, self.go, rows=9, select_first=True)
        index = app.controller.index
        self.select(OutlineRow(app.session.talk.index, index if index in range(len(app.chapter.stops)) else None))
        self.document, self.left_at = app.session.document, OutlineRow(app.session.talk.index, index)

    @property
    def is_current(self) -> bool:
        """Whether, since it was closed, the user has stayed in this document and gone to no other stop."""
        session, index = self.app.session, self.app.controller.index
        is_same_chapter = session.document is self.document and session.talk.index == self.left_at.chapter
        return is_same_chapter and index in (None, self.left_at.stop)

    def refresh(self) -> None:
        """The talk may have changed, by undo for one."""
        if self.entries.talk is not self.app.session.talk:
            self.entries = self.list.entries = OutlineEntries(self.app.session.talk, self.entries.values)
            self.list.select(min(self.list.selected, len(self.entries) - 1))
        self.app.session.upcoming = self.entries.collect_values(self.app.session, self.list)

    def on_close(self) -> None:
        self.app.session.upcoming = None
        self.left_at = OutlineRow(self.app.session.talk.index, self.app.controller.index)

    def select(self, row: OutlineRow) -> None:
        self.refresh()
        self.list.select(self.entries.index_of(row))

    @property
    def row(self) -> OutlineRow:
        return self.entries.row(self.list.selected)

    def content(self) -> Sequence[Widget]:
        if not AT_DESK.holds(self.app):
            return [self.list]
        talk = self.entries.talk
        removable = self.row.stop is not None or len(talk.chapters) > 1
        edits = (
            Button("Go there", lambda: self.go(self.list.selected)),
            Button("Edit", self.edit),
            Button("Move up", partial(self.move, -1), enabled=self._neighbour(-1) is not None),
            Button("Move down", partial(self.move, 1), enabled=self._neighbour(1) is not None),
            Button("Remove", self.remove, enabled=removable),
        )
        add = partial(add_and_edit_stop, self.app)
        adds = (
            Button("Add a stop", partial(add, card=False), tooltip="Of what is on screen now (K)"),
            Button("Add a card", partial(add, card=True), tooltip="A title and a few lines (Ctrl+T)"),
            Button("Add a chapter", self.add_chapter, tooltip="A copy of the maze on screen (Shift+N)"),
            Button("Present", lambda: start_presenting(self.app), "primary", tooltip="From the beginning (F5)"),
            Button("Close", self.close),
        )
        about = "A talk is a list of stops: moments of a maze, each with a caption. "
        about += "Until you add one, Present gives the built-in talk."
        return [
            *([] if talk.has_stops_or_chapters else [Label(about)]),
            self.list,
            Row(edits, "fill"),
            Row(adds, "fill"),
        ]

    def key(self, chord: str) -> bool:
        actions: dict[str, Callable[[], object]] = {
            "Shift+Up": partial(self.move, -1),
            "Shift+Down": partial(self.move, 1),
            **dict.fromkeys(("R", "F2"), self.edit),
            **dict.fromkeys(("Delete", "Backspace"), self.remove),
            **dict.fromkeys(("Shift+Delete", "Shift+Backspace"), self.remove_built_in),
            "A": self.add_chapter,
            "K": partial(add_and_edit_stop, self.app, card=False),
        }
        if chord in actions and AT_DESK.holds(self.app):
            actions[chord]()
            return True
        return super().key("Escape" if chord == "Shift+O" else chord)

    def go(self, index: int) -> None:
        row = self.entries.row(index)
        self.close()
        ensure_navigator(self.app).go_to(row.chapter, row.stop or 0)

    def edit(self) -> None:
        row = self.row
        if row.stop is None:
            self.app.dialogs.push(ChapterTitleDialog(self.app, row.chapter))
        else:
            ensure_navigator(self.app).go_to(row.chapter, row.stop)
            self.app.dialogs.open(StopEditor(self.app, row.stop, then=lambda: self.app.dialogs.push(self)))

    def add_chapter(self) -> None:
        self.close()
        add_chapter(self.app)

    def _neighbour(self, way: int) -> int | None:
        """The number of the chapter or stop that the selected one would swap with. A stop stays in its chapter."""
        row, chapters = self.row, self.entries.talk.chapters
        here, count = (row.chapter, len(chapters)) if row.stop is None else (row.stop, len(chapters[row.chapter].stops))
        return here + way if 0 <= here + way < count else None

    def move(self, way: int) -> None:
        row, talk, other = self.row, self.app.session.talk, self._neighbour(way)
        if other is None:
            return
        if row.stop is None:
            self.app.edit().change_talk(talk.swapped(row.chapter, other))
            self.select(OutlineRow(other, None))
        else:
            stops = list(talk.chapters[row.chapter].stops)
            stops.insert(other, stops.pop(row.stop))
            set_stops(self.app, row.chapter, stops)
            self.select(OutlineRow(row.chapter, other))

    def remove(self) -> None:
        app, row, talk = self.app, self.row, self.app.session.talk
        if row.stop is None and len(talk.chapters) == 1:
            raise BadInput("A talk needs one chapter.")
        if row.stop is not None:
            stops = talk.chapters[row.chapter].stops
            set_stops(app, row.chapter, stops[: row.stop] + stops[row.stop + 1 :])
            return
        app.edit().change_talk(talk.without(row.chapter))
        app.say(f"Chapter {row.chapter + 1} is removed. Ctrl+Z brings it back.")
        if row.chapter == talk.index:
            app.new_mode()
            app.player.hold(app.timeline.beginning)

    def remove_built_in(self) -> None:
        """A stop whose words differ from the built-in ones may be the user's work, so it stays."""
        chapter = self.row.chapter
        kept = [stop for stop in self.app.session.talk.chapters[chapter].stops if stop not in STORY]
        set_stops(self.app, chapter, kept)
        if reworded := sum(isinstance(stop.at, str) for stop in kept):
            self.app.say(f"{some(reworded, 'stop stays', 'stops stay')}, since the words are not the built-in ones.")
        self.select(OutlineRow(chapter, None))


class StopEditor(Dialog):
    """The form for a stop's words. Each key goes straight into the talk, and the whole edit is one step of undo.

    A `new` stop joins the talk with its first letter, or with Done. Esc leaves no empty one behind.
    """

    width = 720
    dims = False  # the caption shows as it is typed
    hints = Hint("Enter", "done"), Hint("Shift+Enter", "new line"), Hint("Tab", "next field")

    def __init__(
        self,
        app: App,
        index: int,
        *,
        new: Stop | None = None,
        is_card: bool = False,
        then: Callable[[], object] | None = None,
    ) -> None:
        stop = self.stop = new or app.chapter.stops[index]
        self.is_card = is_card or bool(stop.title)
        super().__init__(focus="Title" if self.is_card else "Caption")
        self.app, self.index, self.then, self.new = app, index, then, new
        self.chapter, self.has_undo_step = app.session.talk.index, False
        stops = app.chapter.stops
        self.before, self.after = stops[:index], stops[index if new else index + 1 :]
        self.answer: Stop | None = None  # that was added to follow it
        self.card_title = TextBuffer(stop.title, partial(self.write, "title"), limit=MAX_TITLE)
        self.caption = TextBuffer(stop.caption, partial(self.write, "caption"), limit=MAX_CAPTION, multiline=True)
        self.notes = TextBuffer(stop.notes, partial(self.write, "notes"), limit=MAX_NOTES, multiline=True)

    def update_talk(self, *, even_if_empty: bool = False) -> None:
        """Put the stop, as it now is, into the talk and on screen."""
        edited = [self.stop] if even_if_empty or self.stop != self.new else []
        set_stops(self.app, self.chapter, [*self.before, *edited, *self.after], undoable=not self.has_undo_step)
        self.has_undo_step = True
        if edited:
            ensure_navigator(self.app).go_to(self.chapter, self.index)

    def toggle_question(self) -> None:
        """A question needs a stop after it to be its answer. One that is added here goes again with the question."""
        self.stop, timeline = replace(self.stop, question=not self.stop.question), self.app.timeline
        if self.after[:1] == (self.answer,):
            self.after, self.answer = self.after[1:], None
        if self.stop.question and not self.is_card and not timeline.chapter.plane:
            answer = answer_for(self.stop, timeline, self.app.player.resting_moment)
            if not (self.after and self.after[0].at == answer.at):
                self.after, self.answer = (answer, *self.after), answer
        self.update_talk()
        self.focus.name = "Title" if self.is_card else "Caption"

    def write(self, field_name: str, text: str) -> None:
        words: dict[str, Any] = {field_name: text}
        self.stop = replace(self.stop, **words)
        self.update_talk()
        if lacking := missing(text):
            self.error = (
                f"No font here has {' '.join(f'U+{ord(char):04X}' for char in lacking[:4])}. It shows as a box."
            )

    def content(self) -> Sequence[Widget]:
        title = [TextField("Title", self.card_title, "The card’s title")] if self.is_card else []
        lines, hint = (5, "Lines under the title") if self.is_card else (2, "What the room reads")
        caption = TextField("Caption", self.caption, hint, lines)
        notes = TextField("Notes", self.notes, "Notes, for your eyes only", lines)
        about = Label("$length, $cost, $expanded and $depth stand for their values.", 13)
        if self.stop.question:
            about = Label("The next stop shows the answer.", 13, "accent")
        elif self.stop.view.cursor:
            about = Label("It points at square {}, {}. {}".format(*self.stop.view.cursor, about.text), 13)
        done = Button("Done", self.finish, "primary")
        question = Button(
            "Not a question" if self.stop.question else "Make it a question",
            self.toggle_question,
            tooltip=ABOUT_QUESTIONS,
        )
        return [*title, Row((caption, notes), "fill"), Row((about, question, done), "rest")]

    def position(self, canvas: Canvas, layout: Layout, box: Rect) -> None:
        """Low, so that most of the board and any card stay in sight."""
        box.midbottom = layout.board.centerx, layout.dialogs.bottom

    def accept(self) -> None:
        if self.focus.name == "Title":
            self.focus.name = "Caption"
        else:
            self.finish()

    def finish(self) -> None:
        """With no words, a stop shows the step's own caption."""
        if self.stop == self.new:
            self.update_talk(even_if_empty=True)
        self.close()

    def close(self) -> None:
        super().close()
        if self.then:
            self.then()


def add_and_edit_stop(app: App, *, card: bool = False, question: bool = False) -> None:
    """Add a stop after the one that was last gone to, or else last, and open its editor."""
    last, stops = ensure_navigator(app).index, app.chapter.stops
    index = len(stops) if last is None else min(last + 1, len(stops))
    while 0 < index < len(stops) and stops[index - 1].question:  # a question keeps its answer
        index += 1
    stop = stop_on_screen(app)
    app.take_playhead(keep_camera=True).pause()
    app.dialogs.open(editor := StopEditor(app, index, new=stop, is_card=card))
    if question:
        editor.toggle_question()


class ChapterTitleDialog(Dialog):
    title = "The chapter’s title"
    width = 440
    centred = True

    def __init__(self, app: App, chapter: int) -> None:
        super().__init__(focus="Title")
        self.app, self.chapter, self.has_undo_step = app, chapter, False
        self.text = TextBuffer(changed=self.write, limit=MAX_TITLE)
        self.text.reset(app.session.talk.chapters[chapter].title, selected=True)

    def write(self, title: str) -> None:
        talk = self.app.session.talk
        renamed = talk.with_chapter(self.chapter, replace(talk.chapters[self.chapter], title=title))
        self.app.edit().change_talk(renamed, undoable=not self.has_undo_step)
        self.has_undo_step = True

    def content(self) -> Sequence[Widget]:
        return [TextField("Title", self.text), Row((Button("Done", self.close, "primary"),), "right")]
