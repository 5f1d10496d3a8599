"""Notes all that the user makes, to check after quitting that none of it is lost."""

from dataclasses import replace

from mazeviz.playback.story import STORY

REMOVING = "T", "H", "G", "K", "Delete", "Backspace"
TRAVEL = "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Y"  # these make nothing new


def maze_of(show):
    return replace(show.settings, picks=()) if show.settings else show.origin.walls.tobytes()


def things_in(show):
    kinds = {
        "pick": show.settings.picks if show.settings else (),
        "treasure": show.treasures,
        "hazard": show.hazards,
        "goal": show.goals if len(show.goals) > 1 else (),
        "stop": [stop for stop in show.stops if stop not in STORY],
    }
    return {(maze_of(show), kind, thing) for kind, things in kinds.items() for thing in things}


class Witness:
    def __init__(self, state):
        self.state, self.made, self.walls = state, set(), {}
        self.work, self.show = state.session.work, state.show

    def look(self, chord="", *, removing=False):
        """`removing`: the input was one by which users take a marker or a stop away, or drag it elsewhere."""
        work, show = self.state.session.work, self.state.show
        if work is self.work and show is not self.show:
            before, after = things_in(self.show), things_in(show)
            self.made |= set() if chord in TRAVEL else after - before
            if (removing or chord in REMOVING) and show.origin == self.show.origin:
                self.made -= before - after
            for edit in show.edits[len(self.show.edits) :]:
                self.walls |= {(maze_of(show), square): edit.wall for square in edit.squares}
        elif work is not self.work:
            self.made |= {thing for thing in things_in(show) if thing[1] == "stop"}  # the captions of an opened talk
        self.work, self.show = work, show

    def check(self, documents):
        lost = self.made - set().union(*(things_in(document.show) for document in documents))
        assert not lost, lost
        mazes = [(maze_of(document.show), document.maze()) for document in documents]
        for (key, square), wall in self.walls.items():
            assert any(key == its and maze.is_floor(square) != wall for its, maze in mazes)
