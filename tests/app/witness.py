"""Notes all that the user makes, to check after quitting that none of it is lost."""

from mazeviz.app.dialogs.maze_settings import WeightsDialog
from mazeviz.app.dialogs.outline import Outline, StopEditor
from mazeviz.app.dialogs.sample_editor import SampleEditor
from mazeviz.app.dialogs.small_forms import ShapeDialog
from mazeviz.engine.weights import format_weights

# How the ids of commands that take things away begin. The two of the cursor are one action, which can move the goal.
REMOVING = "marker.", "cursor.activate", "cursor.pick", "talk.update_stop"


def maze_of(chapter):
    return chapter.settings.with_sample(None, weights="even") if chapter.settings else chapter.plane or chapter.size


def things_in(talk):
    for chapter in talk.chapters:
        kinds = {
            "pick": chapter.settings.picks if chapter.settings else (),
            "treasure": chapter.treasures,
            "hazard": chapter.hazards,
            "goal": chapter.goals if len(chapter.goals) > 1 else (),
            "edit": {square: edit.wall for edit in chapter.edits for square in edit.squares}.items(),
            "paint": {square: edit.cost for edit in chapter.painted for square in edit.squares}.items(),
        }
        yield from ((maze_of(chapter), kind, thing) for kind, things in kinds.items() for thing in things)
        if chapter.name == "pasted maze":
            yield None, "origin", chapter.origin.walls.tobytes()
        if chapter.settings and chapter.settings.shape:
            yield None, "shape", chapter.settings.mask.tobytes()
        if (grown := chapter.settings or chapter.plane) and "," in format_weights(grown.weights):
            yield None, "weights", grown.weights
        if chapter.own_sample:
            yield None, "sample", chapter.own_sample
        yield from ((None, "stop", (stop.title, stop.caption, stop.notes)) for stop in chapter.stops)


class Witness:
    def __init__(self, app):
        self.app, self.made, self.dialog = app, set(), None
        self.document, self.talk = app.user_session.document, app.user_session.talk
        self.undo_depth, self.redo_talk = 0, None
        self.gone = {}  # for each thing, the input at which it last left the document

    def look(self, name="", *, removing=False):
        """`removing`: the input was one by which users take something away, reword it or drag it elsewhere."""
        session = self.app.user_session
        if session.talk is not self.talk:
            before, after = set(things_in(self.talk)), set(things_in(session.talk))
            self.gone |= dict.fromkeys(before - after, (name, session.document is self.document, self.dialog))
            is_travel = len(session.undo_stack) < self.undo_depth or session.talk == self.redo_talk
            # Any other new maze only inherits its shape, from one that is safe or from the stage.
            origins = ("origin", "shape") if isinstance(self.dialog, ShapeDialog) else ("origin",)
            if not (is_travel or session.document.file):
                self.made |= {thing for thing in after - before if thing[1] in origins}
            if session.document is self.document and not is_travel:
                self.made |= after - before
                in_outline = isinstance(self.dialog, Outline)
                asked = removing or name.startswith(REMOVING) or in_outline or isinstance(self.dialog, StopEditor)
                painted_over = ("edit", "paint") if session.talk.has_mazes_of(self.talk) else ()
                if isinstance(self.dialog, WeightsDialog):
                    painted_over += ("weights",)
                if isinstance(self.dialog, SampleEditor):
                    painted_over += ("sample",)
                self.made -= {
                    thing
                    for thing in before - after
                    if thing[1] in painted_over or (asked and (in_outline or thing[1] != "pick"))
                }
        self.document, self.talk, self.dialog = session.document, session.talk, self.app.dialogs.top
        self.undo_depth = len(session.undo_stack)
        self.redo_talk = session.redo_stack[-1].talk if session.redo_stack else None

    def check(self, files):
        lost = self.made - {thing for contents in files for thing in things_in(contents.talk)}
        assert not lost, [(self.gone.get(thing), thing) for thing in lost]
