"""Notes all that the user makes, to check after quitting that none of it is lost."""

from dataclasses import replace

from mazeviz.app.actions.editing import MARKERS
from mazeviz.app.focus import Outline, Wording
from mazeviz.model.story import STORY

REMOVING = "T", "H", "G", "Delete", "Backspace", "Shift+Delete", "Shift+Backspace"
TRAVEL = "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Y"  # these make nothing new


def maze_of(chapter):
    return replace(chapter.settings, picks=()) if chapter.settings else chapter.plane or chapter.origin.walls.tobytes()


def things_in(talk):
    for chapter in talk.chapters:
        kinds = {
            "pick": chapter.settings.picks if chapter.settings else (),
            "treasure": chapter.treasures,
            "hazard": chapter.hazards,
            "goal": chapter.goals if len(chapter.goals) > 1 else (),
            "stop": [stop for stop in chapter.stops if stop not in STORY],
            "edit": [(square, edit.wall) for edit in chapter.edits for square in edit.squares],
        }
        kinds["edit"] = dict(kinds["edit"]).items()
        yield from ((maze_of(chapter), kind, thing) for kind, things in kinds.items() for thing in things)


class Witness:
    def __init__(self, state):
        self.state, self.made, self.focus = state, set(), state.focus
        self.work, self.talk = state.session.work, state.session.talk
        self.gone = {}  # for each thing, the input at which it last left the screen

    def look(self, chord="", *, removing=False):
        """`removing`: the input was one by which users take something away, reword it or drag it elsewhere."""
        work, talk = self.state.session.work, self.state.session.talk
        if talk is not self.talk:
            before, after = set(things_in(self.talk)), set(things_in(talk))
            self.gone |= dict.fromkeys(before - after, (chord, removing, work is self.work, self.focus))
            if work is not self.work:
                self.made |= {thing for thing in after if thing[1] == "stop" and work.home}  # an opened talk's captions
            elif chord not in TRAVEL:
                self.made |= after - before
                asked = removing or chord in REMOVING or isinstance(self.focus, Wording | Outline)
                asked |= chord.endswith("Enter") and self.state.tool in MARKERS
                stays = () if isinstance(self.focus, Outline) else ("pick",)  # only with its chapter can a pick go
                gone = before - after
                self.made -= {thing for thing in gone if thing[1] == "edit" or (asked and thing[1] not in stays)}
        self.work, self.talk, self.focus = work, talk, self.state.focus

    def check(self, documents):
        lost = self.made - {thing for document in documents for thing in things_in(document.talk)}
        assert not lost, [(self.gone.get(thing), thing) for thing in lost]
