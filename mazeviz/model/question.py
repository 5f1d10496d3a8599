"""A stop can be a question to the room. Its answer is whatever the next stop of the chapter plays."""

from dataclasses import dataclass, replace

from mazeviz.engine.arrays import Ints, Position
from mazeviz.model.moment import END, Moment, Phase
from mazeviz.model.stop import Stop
from mazeviz.model.timeline import Timeline
from mazeviz.model.tracks.track import NO_SQUARES

Guess = Position | int  # a square; or where boards are side by side, the index of one


@dataclass(frozen=True, eq=False)
class Outcome:
    """The guesses that turn out right."""

    squares: Ints  # rows of x, y
    boards: tuple[int, ...] = ()
    tied: frozenset[Position] = frozenset()  # with the first of the squares, so that they could as well have been next

    def is_right(self, guess: Guess) -> bool | None:
        """None for a tie, or if what was played does not say, as when a square was guessed and a race was shown."""
        if isinstance(guess, int):
            return guess in self.boards if self.boards else None
        if (self.squares == guess).all(axis=1).any():
            return True
        return None if guess in self.tied or not len(self.squares) else False


PENDING = Outcome(NO_SQUARES)  # while the answer plays


@dataclass(frozen=True)
class Question:
    """A question on screen, with the room's guesses. It has no `outcome` while it is being asked."""

    guesses: tuple[Guess, ...] = ()
    outcome: Outcome | None = None

    def with_guess_toggled(self, guess: Guess) -> "Question":
        others = tuple(other for other in self.guesses if other != guess)
        return Question(others if guess in self.guesses else (*others, guess))


def outcome_of(timeline: Timeline, asked: Moment, answered: Moment) -> Outcome:
    """The winners of a comparison; or on one board, the squares that the answer's phase has dealt with since."""
    if timeline.comparison:
        return Outcome(NO_SQUARES, winners(timeline) if answered.phase >= Phase.SEARCH else ())
    since = asked if asked.phase == answered.phase and asked < answered else Moment(answered.phase, 0)
    track = timeline.tracks[answered.phase]
    squares = track.dealt_with(since, answered)
    tied = track.tied_for_next(since) if len(squares) == 1 else NO_SQUARES
    return Outcome(squares, tied=frozenset((x, y) for x, y in tied.tolist()))


def winners(timeline: Timeline) -> tuple[int, ...]:
    """The boards with the cheapest route and, among those, the least work."""
    solutions = (board.solution for board in timeline.boards)
    scores = [(each.cost, each.expanded) if each and each.cost is not None else None for each in solutions]
    best = min(filter(None, scores), default=None)
    return tuple(index for index, score in enumerate(scores) if best and score == best)


def answer_for(question: Stop, timeline: Timeline, asked: Moment) -> Stop:
    """A stop to follow a question: one square on during a search, the end of a race or a route, or else one step on."""
    phase, step, part = timeline.opening(asked)
    track = timeline.tracks[phase]
    if timeline.comparison or phase == Phase.TRACE or (asked.phase == Phase.GOAL and phase == Phase.SEARCH):
        at = END
    elif phase == Phase.SEARCH and part < track.parts(int(step) + 1) and not timeline.board.user_search:
        at = Moment(phase, int(step), part + 1)
    else:
        at = Moment(phase, int(step) + 1)
    return Stop(at, view=replace(question.view, cursor=None))
