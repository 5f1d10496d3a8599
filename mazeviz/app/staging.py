"""From the window's state to what the renderer is told, and to the title."""

from dataclasses import replace

from mazeviz.app.actions import finding, form, outlining, touring
from mazeviz.app.focus import Cursor, Curtain, Finding, Form, Going, Outline, Picking, Typing, Wording
from mazeviz.app.input import keys
from mazeviz.app.input.chords import caps
from mazeviz.app.state import State
from mazeviz.engine.arrays import Position
from mazeviz.model.explorer import Explorer
from mazeviz.model.moment import BEGINNING
from mazeviz.model.placed_stops import PlacedStop
from mazeviz.view.chrome.cards import FIGURES
from mazeviz.view.layout import Look
from mazeviz.view.phases.table import state_of
from mazeviz.view.printable import printable
from mazeviz.view.scene import Card, KeysPage, Listing, Scene

IDLE_SECONDS = 2.5  # after which a cursor on a clean board, or in the loop, is put away


def scene_of(state: State) -> Scene:
    player, focus, stop, on_foot = state.player, state.focus, spoken_stop(state), state.on_foot
    card = card_of(state, stop)
    wording = focus.line.shown if isinstance(focus, Wording) and focus.stop is not None else ""
    return Scene(
        state.timeline,
        player.moment,
        look_of(state),
        state.camera,
        state.overlays,
        status=status_of(state),
        caption=wording or (stop.caption if stop else ""),
        card=card,
        cells=stop.landmark.cells if stop and not player.target else (),
        chapter_title=state.chapter.title,
        stops=touring.marks(state),
        hints=keys.hints(state),
        cursor=cursor_of(state),
        tool=state.tool,
        walker=state.session.walker,
        explorer=on_foot if isinstance(on_foot, Explorer) else None,
        walking=bool(state.walking) or state.wants_walk,
        fog=state.fog,
        overview=(state.camera_taken or not (state.tour.on or state.looping)) and not state.look.clean,
        picker=focus.picker if isinstance(focus, Picking) else None,
        controls=form.controls(state),
        listing=listing_of(state),
        keys=KeysPage(keys.overlay(), focus.page) if isinstance(focus, Curtain) and focus.kind == "keys" else None,
        message=caps(state.message.text),
        progress=progress_of(state),
        unfolding=state.unfolding,
        since_arrival=player.since_arrival,
        unattended=state.unattended,
    )


def spoken_stop(state: State) -> PlacedStop | None:
    """The stop whose words are on screen: once it is reached, or on the way to a close-up or an unfolded tree."""
    stop = touring.present_stop(state)
    if (
        not stop
        or state.walking
        or isinstance(state.focus, Picking)
        or state.overlays.all_routes > stop.stop.view.overlays.all_routes
    ):
        return None
    arrived = not state.player.playing or state.chapter.plane
    return stop if arrived or stop.landmark.close_up else None


def card_of(state: State, placed: PlacedStop | None) -> Card | None:
    player, focus = state.player, state.focus
    if isinstance(focus, Wording) and focus.stop is not None:
        stop, shown = state.chapter.stops[focus.stop], focus.line.shown
        if focus.field == "title" or stop.title:
            return Card(shown, stop.caption) if focus.field == "title" else Card(stop.title, shown)
    if placed and placed.stop.title:
        return Card(placed.stop.title, placed.caption)
    if placed and placed.landmark.name in FIGURES:
        return Card(figure=placed.landmark.name)
    at_rest = player.moment == BEGINNING and player.paused and not player.target
    return Card(figure="tiles") if at_rest and not (state.chapter.compare or state.wants_walk) else None


def listing_of(state: State) -> Listing | None:
    match state.focus:
        case Outline() as outline:
            return outlining.listing(state, outline)
        case Finding() as focus:
            return finding.listing(focus)
        case Going(line=line):
            return Listing(
                "Go to a position",
                line.shown,
                note="East and south of the origin, such as 120,-40. A new course begins there.",
            )
        case Wording(stop=None, line=line):
            return Listing("The chapter’s title", line.shown)
    return None


def look_of(state: State) -> Look:
    """Whatever is asked for brings out the part of the frame that it needs."""
    if isinstance(state.focus, Form):
        return replace(state.look, panel=True, clean=False)
    if isinstance(state.focus, Outline | Typing):
        return replace(state.look, hints=True, clean=False)
    return replace(state.look, panel=True) if state.overlays.inside else state.look


def cursor_of(state: State) -> Position | None:
    idle = (state.look.clean or state.unattended) and state.idle > IDLE_SECONDS and isinstance(state.focus, Cursor)
    return None if state.walking or idle else state.cursor


def progress_of(state: State) -> tuple[str, float] | None:
    timeline, recording = state.timeline, state.desk.recording
    if recording:
        return "Recording the show. Ctrl+R cancels.", recording.latest if isinstance(recording.latest, float) else 0
    if state.desk.opening:
        return "Opening…", 0
    waiting = state.tour.pending or not timeline.knows(state.player.wanted)
    if waiting and not timeline.complete and not state.unattended:
        return "Working ahead…", timeline.offset(state.player.moment, timeline.share)
    return None


def status_of(state: State) -> str:
    player = state.player
    resting = state.walking or state.timeline.at_end(player.moment)
    return "paused" if player.paused and not resting else f"{player.speed:g}× speed"


def title_of(state: State) -> str:
    explorer = state.on_foot if isinstance(state.on_foot, Explorer) else None
    scene = Scene(state.timeline, state.player.moment, status=status_of(state), walking=bool(state.walking))
    scene.explorer, scene.unattended = explorer, state.unattended
    paused = ", paused" * (scene.status == "paused")
    return printable(f"{state_of(scene)}{paused} - {state.chapter.label} - mazeviz")
