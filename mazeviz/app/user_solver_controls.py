"""The controls round the user's code in the panel, and the sign that it is still running."""

from collections.abc import Callable
from functools import partial
from time import monotonic

from mazeviz.app.app import App
from mazeviz.app.commands.user_solver import IS_DETOUR, IS_RECORDED, PROMISE_LABELS, findings_on_screen, open_failure
from mazeviz.usercode.limits import MAX_SECONDS
from mazeviz.view.scene import TaskProgress
from mazeviz.view.widgets.basic import Button, Note, Row, Widget

SLOW_SECONDS = 0.5  # after which the window says that a search is still running

MakeButton = Callable[..., Button]  # `Toolbars.button`


def controls_beside_code(app: App, button: MakeButton) -> Row:
    """Where the code comes from, and the way to its file."""
    if not (solver := app.timeline.boards[app.timeline.chosen].chapter.user_solver) or not app.venue.shows_tool:
        return Row(())
    if not solver.may_run:
        return Row((Note("a recording: it has not run here"),))
    if not (watch := solver.script.path and app.solver_files.watches.get(solver.script.path)):
        note = Note("from the saved show")
    elif watch.trouble:
        note = Note("its file cannot be read", "error", watch.trouble)
    else:
        note = Note("runs when you save it", tooltip=str(watch.path))
    return Row((note, button("own.edit", "Edit…")))


def controls_below_code(app: App, button: MakeButton) -> list[Widget]:
    """What held in the last check, and what to do next."""
    if (
        not (app.chapter.user_solvers and app.player.is_maze_ready and (scene := app.scene()).shows_user_code)
        or scene.is_asking
    ):
        return []
    findings, rows = findings_on_screen(app), list[Widget]()
    if findings:
        promises = (promise_control(app, name, held=not failure) for name, failure in findings.failures.items())
        rows.append(Row(tuple(promises), "fill", 6))
    if IS_RECORDED.holds(app):
        first = button("own.run", style="primary")
    elif app.io.checking:
        first = button("own.stop", "Cancel the check")
    elif running_progress(app):
        first = button("own.stop", "Stop it now")
    else:
        first = button("own.check", style="chip" if findings else "primary")
    if IS_DETOUR.holds(app):
        second = button("own.back", "Go back")
    else:
        second = button("mode.maze", "Alone") if app.chapter.compare else button("compare.solvers", "Race it")
    return [*rows, Row((first, second), "rest", 6)]


def promise_control(app: App, promise: str, *, held: bool) -> Widget:
    label = PROMISE_LABELS[promise]
    name = label.partition(" ")[2].capitalize()
    if held:
        return Note(f"✓ {name}", "text", f"It gave {label} on every board that was tried.")
    return Button(f"✗ {name}", partial(open_failure, app, promise), tooltip=f"Open a board where it misses {label}.")


def running_progress(app: App) -> TaskProgress | None:
    now = monotonic()
    seconds = max((now - (each.running_since or now) for each in app.timeline.running_user_code), default=0)
    if seconds <= SLOW_SECONDS:
        return None
    way_out = " Esc stops it." if app.venue.escape_clears_view else ""
    return TaskProgress(f"Your search has run for {round(seconds)} s.{way_out}", seconds / MAX_SECONDS)
