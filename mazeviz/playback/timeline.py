"""One timeline over all phases and boards: what is known so far, and where a moment lies."""

from collections.abc import Callable, Iterator

from mazeviz.engine.arrays import Position
from mazeviz.playback.board import Board
from mazeviz.playback.history import History, Shelf
from mazeviz.playback.moment import END, Moment
from mazeviz.playback.show import Show
from mazeviz.playback.tracks.track import Track

Width = Callable[[Track], float]


class Timeline:
    def __init__(self, show: Show, previous: "Timeline | None" = None) -> None:
        """Takes over from `previous` whatever still holds, and leaves it as it was."""
        self.show = show
        self.shelf = Shelf()
        self.shelf.inherited = previous.shelf.items if previous else {}
        self.board = Board(show, self.shelf)
        self.boards = [self.board]
        self.catch_up()
        self.shelf.inherited = {}

    def catch_up(self) -> list[History]:
        """Take in what the engine has found since. Gives the histories that have yet to be recorded."""
        histories = [history for board in self.boards for history in board.catch_up()]
        self.tracks = self.board.tracks
        return [history for history in histories if not history.done]

    def work(self) -> Iterator[object]:
        """Record all histories on this thread, with pauses."""
        while histories := self.catch_up():
            yield from histories[0].record()

    @property
    def complete(self) -> bool:
        return all(track.complete for track in self.tracks.values())

    def part_at(self, moment: Moment) -> Position | None:
        return self.tracks[moment.phase].part_at(moment) if moment.part else None

    def clamp(self, wanted: Moment) -> Moment:
        """The nearest moment that is known. A phase's step 0 is the end of the phase before."""
        moment = Moment(min(self.tracks), 0)
        for phase, track in self.tracks.items():
            if phase > wanted.phase:
                break
            complete, length = track.complete, track.length  # in this order, since a job may be adding to it
            if phase == wanted.phase and wanted.step < length:
                part = min(wanted.part, track.parts(int(wanted.step) + 1)) if wanted.part else 0
                return Moment(phase, wanted.step, part) if wanted.step > 0 else moment
            moment = Moment(phase, length) if length else moment
            if not complete:
                break
        return moment

    def knows(self, moment: Moment) -> bool:
        """Whether `clamp` has given its last word on this moment."""
        for phase, track in self.tracks.items():
            if phase > moment.phase:
                break
            within = phase == moment.phase and moment.step < track.length
            if track.needs_goal or not (track.complete or within):
                return False
        return True

    def at_end(self, moment: Moment) -> bool:
        return self.complete and moment >= self.clamp(END)

    def opening(self, moment: Moment) -> Moment:
        """The same moment, as step 0 of the next phase if it ends its own."""
        track, later = self.tracks[moment.phase], [phase for phase in self.tracks if phase > moment.phase]
        return Moment(later[0], 0) if later and track.complete and moment.step >= track.length else moment

    @staticmethod
    def seconds(track: Track) -> float:
        """How long a track plays at normal speed."""
        return track.seconds

    def share(self, track: Track) -> float:
        """How much of the bar a track takes."""
        return track.pace.bar / sum(other.pace.bar for other in self.tracks.values())

    def offset(self, moment: Moment, width: Width) -> float:
        """How far along a moment lies, in `seconds` or in `share`."""
        before = sum(width(track) for phase, track in self.tracks.items() if phase < moment.phase)
        if track := self.tracks.get(moment.phase):
            return before + width(track) * min(moment.step / track.expected, 1)
        return before

    def at(self, offset: float, width: Width) -> Moment:
        """The inverse of `offset`. The moment may not be known yet."""
        for phase, track in self.tracks.items():
            if offset < width(track):
                return Moment(phase, max(offset, 0) / width(track) * track.expected)
            offset -= width(track)
        return END
