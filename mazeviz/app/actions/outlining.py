"""The outline of a talk: its chapters and their stops, to go to, move, reword and remove."""

from dataclasses import replace
from typing import NamedTuple

from mazeviz.app.actions import touring, wording
from mazeviz.app.focus import Outline
from mazeviz.app.state import State
from mazeviz.app.tour import Seek
from mazeviz.engine.errors import BadInput
from mazeviz.model.chapter import Chapter
from mazeviz.model.placed_stops import may_occur
from mazeviz.model.snapshot import Snapshot
from mazeviz.model.stop import Stop
from mazeviz.model.story import STORY
from mazeviz.view.scene import Entry, Listing
from mazeviz.view.words import some

PLAIN_STOPS = Stop("title"), Stop("grown"), Stop("end")  # for a new chapter that has none of the user's own


class Row(NamedTuple):
    number_: int
    stop: int | None


def rows_of(state: State) -> list[Row]:
    rows = []
    for number, chapter in enumerate(state.session.talk.chapters):
        rows += [
            Row(number, None),
            *(Row(number, index) for index, stop in enumerate(chapter.stops) if may_occur(stop, chapter)),
        ]
    return rows


def talk_set_aside(state: State) -> Snapshot | None:
    """The talk that was left for this lone maze, which would be its next chapter."""
    parked, session = state.session.past.parked, state.session
    return parked if parked and parked.work is not session.work and not session.talk.chapters[1:] else None


def chosen(state: State) -> Row:
    assert isinstance(state.focus, Outline)
    rows = rows_of(state)
    return rows[min(state.focus.row, len(rows) - 1)]


def point_at(state: State, row: Row) -> None:
    rows = rows_of(state)
    state.focus = Outline(state.beneath, rows.index(row if row in rows else Row(row.number_, None)))


def listing(state: State, outline: Outline) -> Listing:
    chapters, rows, entries = state.session.talk.chapters, rows_of(state), []
    for number, index in rows:
        chapter = chapters[number]
        if index is None:
            entries.append(Entry(f"{number + 1}. {chapter.title or chapter.label}", kind_of(chapter), heading=True))
        else:
            stop = chapter.stops[index]
            entries.append(
                Entry(stop.title or " ".join(stop.caption.split()) or "(the step’s own caption)", place_of(stop))
            )
    note = "A copies this maze into a new chapter. For another maze: Esc, N, then Shift+N."
    if parked := talk_set_aside(state):
        note = (
            f"A adds this maze to the talk that you set aside, which has {some(len(parked.talk.chapters), 'number_')}."
        )
    return Listing("Outline", None, entries, min(outline.row, len(rows) - 1), note)


def place_of(stop: Stop) -> str:
    if stop.title:
        return "card"
    return stop.at if isinstance(stop.at, str) else f"{stop.at.phase.name.lower()}, step {stop.at.current:,}"


def kind_of(chapter: Chapter) -> str:
    size = (
        f"{chapter.settings.width}×{chapter.settings.height}"
        if chapter.settings
        else "endless"
        if chapter.plane
        else "from a file"
    )
    return f"{size}, {chapter.compare}" if chapter.compare else size


def open_outline(state: State) -> None:
    if state.player.playing and not state.chapter.plane:
        state.player.pause()
    present = touring.present_stop(state)
    state.session.work.outlined = True
    point_at(state, Row(state.session.talk.index, present.index if present else None))


def choose(state: State, way: int) -> None:
    rows = rows_of(state)
    point_at(state, rows[(rows.index(chosen(state)) + way) % len(rows)])


def choose_end(state: State, end: int) -> None:
    point_at(state, rows_of(state)[end])


def turn_to(state: State, row: Row) -> None:
    touring.open_chapter(state, row.number_)
    if state.chapter.stops:
        state.tour.pending.append(Seek(1, row.stop or 0))


def go(state: State) -> None:
    row, state.focus = chosen(state), state.beneath
    turn_to(state, row)


def reword(state: State) -> None:
    row, outline = chosen(state), state.focus
    assert isinstance(outline, Outline)
    touring.open_chapter(state, row.number_)
    if row.stop is not None:
        state.tour.pending.append(Seek(0, row.stop))
    wording.begin(state, row.stop, outline)


def change_stops(state: State, number_: int, stops: list[Stop]) -> None:
    talk = state.session.talk
    state.session.rearrange(talk.with_chapter(number_, replace(talk.chapters[number_], stops=tuple(stops))))
    state.tour.stop = None


def move(state: State, way: int) -> None:
    """A stop stays in its chapter, since its moment belongs to that maze."""
    row, talk = chosen(state), state.session.talk
    peers = [
        other
        for other in rows_of(state)
        if (other.stop is None if row.stop is None else other.stop is not None and other.number_ == row.number_)
    ]
    if not 0 <= peers.index(row) + way < len(peers):
        return
    other = peers[peers.index(row) + way]
    if row.stop is None or other.stop is None:
        state.session.rearrange(talk.swapped(row.number_, other.number_))
    else:
        stops = list(talk.chapters[row.number_].stops)
        stops.insert(other.stop, stops.pop(row.stop))
        change_stops(state, row.number_, stops)
    point_at(state, other)


def can_remove(state: State) -> bool:
    return chosen(state).stop is not None or len(state.session.talk.chapters) > 1


def remove(state: State) -> None:
    row, talk = chosen(state), state.session.talk
    if row.stop is not None:
        stops = talk.chapters[row.number_].stops
        change_stops(state, row.number_, [*stops[: row.stop], *stops[row.stop + 1 :]])
        return
    if not can_remove(state):
        raise BadInput("A talk needs one chapter.")
    state.session.rearrange(talk.without(row.number_))
    state.say(f"Chapter {row.number_ + 1} is removed. Ctrl+Z brings it back.")
    if row.number_ == talk.index:
        state.tour.solver = None
        state.rewind()
        state.player.hold(state.timeline.beginning)


def has_story(state: State) -> bool:
    return any(stop in STORY for stop in state.session.talk.chapters[chosen(state).number_].stops)


def remove_story(state: State) -> None:
    number_ = chosen(state).number_
    change_stops(state, number_, list(state.session.talk.chapters[number_].user_edits.stops))
    point_at(state, Row(number_, None))


def add_chapter(state: State) -> None:
    session, chapter, moment = state.session, state.chapter, state.player.landing
    session.work.outlined = True
    parked = talk_set_aside(state)
    own = chapter.user_edits.stops if parked else ()
    talk = parked.talk if parked else session.talk
    talk = talk.added(replace(chapter, stops=own or PLAIN_STOPS), len(talk.chapters) if parked else talk.index + 1)
    if parked:
        session.go_back_to(parked, talk)
    else:
        session.rearrange(talk)
    state.player.hold(moment)
    state.tour.stop = None
    point_at(state, Row(talk.index, None))
    state.say(f"This maze is now chapter {talk.index + 1}. R names it.")
