"""Commands for making a talk and for giving it."""

from functools import partial

from mazeviz.app.app import App
from mazeviz.app.commands.command import Command
from mazeviz.app.commands.playback import is_looping
from mazeviz.app.dialogs.help import BlankScreen
from mazeviz.app.dialogs.outline import Outline, StopEditor, add_and_edit_stop
from mazeviz.app.dialogs.prompts import PromptDialog
from mazeviz.app.navigator import ensure_navigator
from mazeviz.app.presentation import leave_stage, start_presenting
from mazeviz.app.requirements import (
    AT_DESK,
    FINITE,
    ON_STAGE,
    Requirement,
    only_by_controller,
)
from mazeviz.app.talk_editing import add_built_in_stops, add_chapter, update_stop
from mazeviz.model.comparisons import MAX_BOARDS

AT_A_STOP = Requirement(
    lambda app: app.controller.placed and app.chapter.stops,
    "There is no stop of yours here. K adds one, and Shift+O lists them all.",
)
HAS_BEEN_AT_A_STOP = Requirement(
    lambda app: app.controller.index in range(len(app.chapter.stops)),
    "Go to one of your stops first. Shift+O lists them.",
)
HAS_NOTES_WINDOW = only_by_controller("That needs the presenter’s window.")
ASKING = only_by_controller("That is for a question about several boards.")
AT_A_QUESTION = Requirement(
    lambda app: app.controller.placed and app.controller.placed.stop.question, "That is for a question."
)
HAS_STORY = FINITE._replace(reason="The endless maze has no built-in stops.")
NO_LOOP = Requirement(lambda app: not is_looping(app), "The loop is playing. L stops it.")


def toggle_notes_window(app: App) -> None:
    app.want_notes(not shows_notes(app))
    if AT_DESK.holds(app):
        app.say(f"The next talk will have {'a' if app.wants_notes else 'no'} presenter’s window.")


def shows_notes(app: App) -> bool:
    return app.controller.has_notes_window or bool(app.wants_notes)


def go_to_first_or_last(app: App, *, last: bool) -> None:
    navigator = ensure_navigator(app)
    navigator.go_to(app.session.talk.index, len(navigator.stops) - 1 if last else 0, way=-1 if last else 1)


def edit_stop(app: App) -> None:
    assert app.controller.placed
    app.dialogs.open(StopEditor(app, app.controller.placed.index))


def ask_for_guess(app: App) -> None:
    take = ensure_navigator(app).take_typed_guess
    app.dialogs.open(prompt := PromptDialog("A guess", "The square’s column and row:", "Mark it", take, example="4, 9"))
    prompt.dims = False


def open_outline(app: App) -> None:
    """The outline keeps the selection that it had, unless the user has since gone to another stop."""
    if app.player.playing and FINITE.holds(app):  # the flight over the endless maze goes on
        app.player.pause()
    last = app.outline
    app.show_outline(last if isinstance(last, Outline) and last.is_current else Outline(app))


# fmt: off
TALK = [
    Command("talk.present", "Present from the beginning", start_presenting, "F5",
            words="start talk slideshow presentation guided tour lecture", in_dialogs=True),
    Command("talk.present_here", "Present from here", partial(start_presenting, from_here=True), "Shift+F5",
            in_dialogs=True),
    Command("talk.stop", "Stop presenting", leave_stage, "Shift+Escape", (ON_STAGE,), words="end exit edit",
            in_dialogs=True),
    Command("talk.notes", "Presenter’s window", toggle_notes_window, "F7", checked=shows_notes,
            words="notes speaker view second screen"),
    Command("talk.swap", "Swap the displays", None, "F6", (HAS_NOTES_WINDOW,),
            words="screens monitors projector", in_dialogs=True),
    Command("talk.pause_timer", "Pause the talk’s timer, or go on", None, needs=(HAS_NOTES_WINDOW,), words="clock"),
    Command("talk.reset_timer", "Reset the talk’s timer", None, needs=(HAS_NOTES_WINDOW,), words="clock"),
    *(Command(f"talk.guess_{number}", f"Mark board {number} as a guess", None, needs=(ASKING,), listed=False)
      for number in range(1, MAX_BOARDS + 1)),
    Command("talk.type_guess", "Type a guess…", ask_for_guess, needs=(AT_A_QUESTION,), listed=False),
    Command("talk.next", "Next stop", lambda app: ensure_navigator(app).turn(1), "PageDown Ctrl+.", words="slide"),
    Command("talk.previous", "Previous stop", lambda app: ensure_navigator(app).turn(-1), "PageUp Ctrl+,",
            words="slide back"),
    Command("talk.first", "First stop of the chapter", partial(go_to_first_or_last, last=False), listed=False),
    Command("talk.last", "Last stop of the chapter", partial(go_to_first_or_last, last=True), listed=False),
    Command("talk.blank", "Blank the screen", lambda app: app.dialogs.push(BlankScreen()), "B .", words="black"),
    Command("talk.outline", "Outline…", open_outline, "Shift+O", (NO_LOOP,), words="talk slides chapters stops list"),
    Command("talk.add_stop", "Add a stop here…", partial(add_and_edit_stop, card=False), "K", (AT_DESK,),
            words="slide caption bookmark point"),
    Command("talk.add_question", "Add a question for the room…", partial(add_and_edit_stop, question=True),
            needs=(AT_DESK,), words="ask quiz guess"),
    Command("talk.add_card", "Add a title card…", partial(add_and_edit_stop, card=True), "Ctrl+T", (AT_DESK,),
            words="slide heading"),
    Command("talk.edit_stop", "Edit this stop’s words…", edit_stop, "Shift+K F2", (AT_DESK, AT_A_STOP),
            words="caption notes reword rename"),
    Command("talk.update_stop", "Update the stop to this view", update_stop, "Ctrl+U", (AT_DESK, HAS_BEEN_AT_A_STOP)),
    Command("talk.add_chapter", "Add a chapter with this maze", add_chapter, "Shift+N", (AT_DESK,),
            words="duplicate"),
    Command("talk.add_story", "Add the built-in stops", add_built_in_stops, needs=(AT_DESK, HAS_STORY), words="story"),
]
# fmt: on
