"""Changes to a talk's stops and chapters, for both the commands and the outline."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from mazeviz.app.app import App
from mazeviz.app.presenter import ensure_navigator
from mazeviz.engine.errors import BadInput
from mazeviz.model.built_in_talk import story_for
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import END, MAZE_READY, Moment, Phase
from mazeviz.model.stop import MAX_STOPS, Stop, View
from mazeviz.model.talk import Talk


def stop_on_screen(app: App) -> Stop:
    """A stop, with no words, that brings back what is on screen now."""
    chapter, resting = app.chapter, app.player.resting_moment
    track = app.timeline.tracks[resting.phase]
    if chapter.plane:
        moment = MAZE_READY
    elif chapter.has_goal and app.timeline.at_end(resting):
        moment = END
    elif resting.part:
        moment = resting
    else:  # the end of a phase stays its end, even if an edit makes the phase longer
        ends_phase = track.complete and resting.current >= track.length and resting.phase != Phase.GOAL
        moment = Moment(resting.phase, inf if ends_phase else resting.current)
    shot = None if chapter.plane else app.mode.camera.shot
    view = View(app.mode.shown_overlays, shot, chapter.solver, app.shown_look.panel, chapter.rule, chapter.compare)
    return Stop(moment, view=view)


def set_stops(app: App, chapter: int, stops: Sequence[Stop], *, undoable: bool = True) -> None:
    if len(stops) > MAX_STOPS:
        raise BadInput(f"A chapter holds at most {MAX_STOPS:,} stops.")
    talk = app.session.talk
    changed = talk.with_chapter(chapter, replace(talk.chapters[chapter], stops=tuple(stops)))
    app.session.change_talk(changed, undoable=undoable)


def update_stop(app: App, index: int) -> None:
    """Give a stop of the chapter on screen the present moment and view. Its words stay."""
    now, stops = stop_on_screen(app), list(app.chapter.stops)
    stops[index] = replace(stops[index], at=now.at, view=now.view)
    set_stops(app, app.session.talk.index, stops)
    ensure_navigator(app).go_to(app.session.talk.index, index)
    app.say("The stop now shows this view.")


def add_built_in_stops(app: App) -> None:
    app.controller.before_edit()
    missing = [stop for stop in story_for(app.chapter) if stop not in app.chapter.stops]
    set_stops(app, app.session.talk.index, [*app.chapter.stops, *missing])
    app.say("The built-in stops are now part of this chapter. Shift+O lists them.")


def add_chapter(app: App) -> None:
    """A copy of the maze on screen, with no stops, after the present chapter."""
    app.controller.before_edit()
    moment = app.player.resting_moment
    own = app.session.talk.chapter
    insert_chapters(app, [replace(app.chapter, start=own.start, goals=own.goals, title="", stops=(), walk=None)])
    if not app.chapter.plane:
        app.player.hold(moment)


def insert_chapters(app: App, chapters: Sequence[Chapter]) -> None:
    """After the present one. The first of them comes on screen."""
    talk, index = app.session.talk, app.session.talk.index + 1
    app.release_controller()
    app.session.change_talk(Talk((*talk.chapters[:index], *chapters, *talk.chapters[index:]), index))
    app.restart()
    app.say(f"This is now chapter {index + 1}. N, or the Maze menu, gives it another maze.")
