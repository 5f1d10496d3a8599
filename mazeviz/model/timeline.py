"""One timeline over all phases and boards: what is known so far, and where a moment lies."""

from collections.abc import Callable, Iterator
from copy import copy

from mazeviz.engine.arrays import Position
from mazeviz.model.board import Board
from mazeviz.model.chapter import Chapter
from mazeviz.model.comparisons import comparison_of
from mazeviz.model.endless_board import board_for
from mazeviz.model.jobs import Computation, ResultCache
from mazeviz.model.moment import END, Moment, Phase
from mazeviz.model.tracks.synced import SyncedSearch, SyncedTrack, synced
from mazeviz.model.tracks.track import Landmark, Track
from mazeviz.model.tracks.user_search import UserHistory

Width = Callable[[Track], float]


class Timeline:
    def __init__(self, chapter: Chapter, *previous: "Timeline | None") -> None:
        """Takes over from `previous` timelines whatever still holds, and leaves them as they were."""
        self.chapter = chapter
        self.cache = ResultCache()
        self.cache.inherited = {key: item for other in previous if other for key, item in other.cache.items.items()}
        self.board = board_for(chapter, self.cache)  # the chapter's own, which a comparison does not draw
        self.comparison = comparison_of(chapter)
        compared = self.comparison.chapters(chapter) if self.comparison else {}
        self.boards = [Board(each, self.cache, label) for label, each in compared.items()] or [self.board]
        self.tracks: dict[Phase, Track] = {}
        self._landmarks: dict[str, Landmark] | None = None  # once they are final
        self.catch_up()
        self.cache.inherited = {}

    def catch_up(self) -> list[Computation]:
        """Take in what the engine has found since. Gives the computations that have yet to run."""
        wanted = [each for board in dict.fromkeys([self.board, *self.boards]) for each in board.catch_up()]
        if not self.tracks or not self.complete:
            phases = sorted({phase for board in self.boards for phase in board.tracks})
            self.tracks = {phase: self._shared_track(phase) for phase in phases}
        return [computation for computation in dict.fromkeys(wanted) if not computation.done]

    def renewed(self) -> "Timeline":
        """The same timeline or, if some of its work was cancelled, one that starts that work again."""
        return Timeline(self.chapter, self) if any(work.cancelled for work in self.catch_up()) else self

    def detached(self, chapter: Chapter) -> "Timeline":
        """A timeline for another thread to `work` on. It takes over only what is finished, so no work is shared."""
        finished = copy(self)
        finished.cache = ResultCache()
        items = self.cache.items.copy().items()
        finished.cache.items = {key: item for key, item in items if not isinstance(item, Computation) or item.done}
        return Timeline(chapter, finished)

    def _shared_track(self, phase: Phase) -> Track:
        tracks = [board.tracks.get(phase) for board in self.boards]
        if tracks[0] and all(track is tracks[0] for track in tracks):
            return tracks[0]
        return synced(phase, tracks)

    @property
    def chosen(self) -> int:
        """The board that the panel speaks of: in a race, the one with the chapter's own solver, or else the first."""
        solvers = [board.chapter.solver for board in self.boards]
        return solvers.index(self.chapter.solver) if self.chapter.solver in solvers else 0

    @property
    def running_user_code(self) -> list[UserHistory]:
        histories = (board.user_search.history for board in self.boards if board.user_search)
        return [history for history in histories if history.running_since]

    def on_board(self, index: int, moment: Moment) -> Moment:
        """Where one board is, at a moment of the whole."""
        track, race, tracks = self.tracks[moment.phase], self.tracks[Phase.SEARCH], self.boards[index].tracks
        if not isinstance(track, SyncedTrack):
            return moment
        own = track.own(index, moment.step)
        if isinstance(race, SyncedSearch) and moment.phase >= race.phase:
            ahead = race.head_start(index, moment.step if track is race else race.length)
            own = max(own, Moment(Phase.TRACE, ahead * tracks[Phase.TRACE].length)) if ahead else own
        return clamped(tracks, own)

    def work(self) -> Iterator[object]:
        """Run all computations on this thread, with pauses."""
        while computations := self.catch_up():
            yield from computations[0].compute()

    @property
    def complete(self) -> bool:
        return all(track.complete for track in self.tracks.values())

    def landmarks(self) -> dict[str, Landmark]:
        """By name, those that are known so far."""
        if self._landmarks is not None:
            return self._landmarks
        is_final = self.complete
        found = {landmark.name: landmark for track in self.tracks.values() for landmark in track.landmarks()}
        self._landmarks = found if is_final else None
        return found

    @property
    def beginning(self) -> Moment:
        return self.clamp(self.board.beginning)

    def part_at(self, moment: Moment) -> Position | None:
        return self.tracks[moment.phase].part_at(moment) if moment.part else None

    def clamp(self, wanted: Moment) -> Moment:
        return clamped(self.tracks, wanted)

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
        """The same moment, as step 0 of the next phase if it ends a phase."""
        track, later = self.tracks[moment.phase], [phase for phase in self.tracks if phase > moment.phase]
        return Moment(later[0], 0) if later and track.complete and moment.step >= track.length else moment

    def share(self, track: Track) -> float:
        """How much of the bar a track takes."""
        return track.pace.bar / sum(other.pace.bar for other in self.tracks.values())

    def offset(self, moment: Moment, width: Width) -> float:
        """How far along a moment lies, by the `width` of each track: its seconds, or its `share`."""
        before = sum(width(track) for phase, track in self.tracks.items() if phase < moment.phase)
        if track := self.tracks.get(moment.phase):
            return before + width(track) * track.share_at(moment.step)
        return before

    def at(self, offset: float, width: Width) -> Moment:
        """The inverse of `offset`. The moment may not be known yet."""
        for phase, track in self.tracks.items():
            if offset < width(track):
                return Moment(phase, track.step_at_share(max(offset, 0) / width(track)))
            offset -= width(track)
        return END


def clamped(tracks: dict[Phase, Track], wanted: Moment) -> Moment:
    """The nearest moment that is known. A phase's step 0 is the end of the phase before."""
    moment = Moment(min(tracks), 0)
    for phase, track in tracks.items():
        if phase > wanted.phase:
            break
        complete, length = track.complete, track.length  # in this order, since a job may be adding to it
        if phase == wanted.phase and wanted.step < length:
            part = min(wanted.part, track.parts(int(wanted.step) + 1)) if wanted.part else 0
            return Moment(phase, wanted.step, part) if wanted.step > 0 or part else moment
        moment = Moment(phase, length) if length else moment
        if not complete:
            break
    return moment
