"""Changes to a talk's stops and chapters, for both the commands and the outline."""

from collections.abc import Sequence
from dataclasses import replace

from mazeviz.app.app import App
from mazeviz.app.navigator import ensure_navigator
from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.model.built_in_talk import story_for
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import Moment
from mazeviz.model.question import answer_for
from mazeviz.model.stop import MAX_STOPS, Stop, View
from mazeviz.model.talk import Talk


def stop_on_screen(app: App) -> Stop:
    """A stop, with no words, that brings back what is on screen now."""
    chapter, mode, panel = app.chapter, app.mode, app.shown_look.panel
    view = View(mode.shown_overlays, mode.camera.shot, chapter.solver, panel, chapter.rule, chapter.compare)
    return Stop(mode.moment_for_stop(), view=replace(view, cursor=inspected_square(app)))


def inspected_square(app: App) -> Position | None:
    """The one that the user points at. A cursor that rests on the goal was only put there to place it."""
    scene = app.scene()
    return None if scene.cursor_is_idle or scene.cursor in app.chapter.goals else scene.cursor


def set_stops(app: App, chapter: int, stops: Sequence[Stop], *, undoable: bool = True) -> None:
    if len(stops) > MAX_STOPS:
        raise BadInput(f"A chapter holds at most {MAX_STOPS:,} stops.")
    editor, talk = app.edit(), app.session.talk
    changed = talk.with_chapter(chapter, replace(talk.chapters[chapter], stops=tuple(stops)))
    editor.change_talk(changed, undoable=undoable)


def has_default_answer(app: App, index: int) -> bool:
    """Whether this stop is a question, and the next is at the moment that the editor gives its answer."""
    stop, following = app.chapter.stops[index], app.chapter.stops[index + 1 :]
    if not (stop.question and following and isinstance(stop.at, Moment)) or app.chapter.plane:
        return False
    return following[0].at == answer_for(stop, app.timeline, app.timeline.clamp(stop.at)).at


def update_stop(app: App) -> None:
    """Give the stop that was last gone to the present moment and view. Its words stay. A default answer moves too."""
    now, stops, index = stop_on_screen(app), list(app.chapter.stops), app.controller.index
    assert index is not None
    if has_default_answer(app, index):
        answer = answer_for(now, app.timeline, app.player.resting_moment)
        stops[index + 1] = replace(stops[index + 1], at=answer.at, view=answer.view)
    stops[index] = replace(stops[index], at=now.at, view=now.view)
    set_stops(app, app.session.talk.index, stops)
    ensure_navigator(app).go_to(app.session.talk.index, index)
    app.say("The stop now shows this view.")


def add_built_in_stops(app: App) -> None:
    missing = [stop for stop in story_for(app.chapter) if stop not in app.chapter.stops]
    set_stops(app, app.session.talk.index, [*app.chapter.stops, *missing])
    app.say("The built-in stops are now part of this chapter. Shift+O lists them.")


def add_chapter(app: App) -> None:
    """A copy of the maze on screen, with no stops, after the present chapter."""
    moment, own = app.player.resting_moment, app.session.talk.chapter
    insert_chapters(app, [replace(app.chapter, start=own.start, goals=own.goals, title="", stops=(), walk=None)])
    app.player.paused = True
    app.mode.resume(moment)


def insert_chapters(app: App, chapters: Sequence[Chapter]) -> None:
    """Insert chapters after the present one. The first of them comes on screen."""
    editor, talk, index = app.edit(), app.session.talk, app.session.talk.index + 1
    editor.change_talk(Talk((*talk.chapters[:index], *chapters, *talk.chapters[index:]), index))
    app.restart()
    app.say(f"This is now chapter {index + 1}. N, or the Maze menu, gives it another maze.")
