"""Commands for a search of the user's own: writing, opening, running, stopping and checking it.

Code runs only by `UserSolver.running`, and so only where the user has named its file or has agreed.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from mazeviz.app.app import App
from mazeviz.app.background_io import BackgroundTask
from mazeviz.app.commands.command import Command
from mazeviz.app.commands.file import folder_of
from mazeviz.app.commands.search import NOT_COLLECTING, set_solver
from mazeviz.app.dialogs.file_dialogs import OpenDialog, SaveDialog
from mazeviz.app.dialogs.prompts import ConfirmDialog
from mazeviz.app.dialogs.solver_file import SolverFileDialog
from mazeviz.app.requirements import AT_DESK, Requirement, refusal
from mazeviz.app.solver_files import Checked
from mazeviz.engine.errors import BadInput
from mazeviz.engine.solvers import is_script_name
from mazeviz.files.atomic import unused_path, writing
from mazeviz.files.contents import Contents
from mazeviz.model.chapter import Chapter
from mazeviz.model.edits import checked, with_user_solver
from mazeviz.model.moment import MAZE_READY
from mazeviz.usercode.script import STARTER, Script, built_in_script, read_script
from mazeviz.view.phrases import listed

if TYPE_CHECKING:
    from mazeviz.usercode.check import Findings
    from mazeviz.usercode.solver import UserSolver

WARNING = "It is Python code, and can do whatever you can on this computer, so run it only if you trust it."
PROMISE_LABELS = {"any": "a valid answer", "shortest": "the fewest steps", "cheapest": "the least cost"}
REPLAY_SECONDS = 3.5  # at most, after a save, so that the verdict comes soon

HAS_OWN = Requirement(
    lambda app: app.chapter.user_solvers, "That is for a search of your own. The Search menu has those."
)
IS_OWN = Requirement(lambda app: app.chapter.user_solver, HAS_OWN.reason)
IS_BUILT_IN = Requirement(lambda app: not app.chapter.user_solver, "That is for a built-in solver.")
MAY_RUN = Requirement(
    lambda app: solver_in_use(app).may_run, "This code came with a saved show, and has not been run here. Run it first."
)
IS_RECORDED = Requirement(lambda app: not solver_in_use(app).may_run, "It may run already.")
IS_COPY = Requirement(lambda app: not solver_in_use(app).script.path, "It is in a file already.")
IS_RUNNING = Requirement(lambda app: "check" in app.io.tasks or app.timeline.running_user_code, "Nothing is running.")
ON_FAILING_BOARD = Requirement(
    lambda app: app.session.document in app.solver_files.detours, "No check has opened this board."
)
CAN_OPEN = AT_DESK, NOT_COLLECTING


def solver_in_use(app: App) -> "UserSolver":
    """The user's solver that is chosen, or else their latest. Only for a command that needs HAS_OWN."""
    return app.chapter.user_solver or app.chapter.user_solvers[-1]


def runnable(script: Script) -> "UserSolver":
    from mazeviz.usercode.solver import UserSolver  # it would slow the launch

    return UserSolver.running(script)


def write_your_own(app: App, script: Script | None = None) -> None:
    """Save the starter, or a script that has no file."""

    def save(path: Path, *, force: bool) -> None:
        def write() -> None:
            with writing(path, force=force) as file:
                file.write((script or built_in_script(STARTER)).source.encode())

        run_file(app, path, first=write, then=lambda: app.dialogs.open(SolverFileDialog(app, path)))

    folder = folder_of(app)
    name = unused_path(folder, Path(script.name).stem if script else "my_search", ".py").stem
    app.dialogs.open(SaveDialog("Name your search", folder, name, ".py", save, verb="Save and run"))


def ask_for_solver(app: App, title: str = "Open a solver, and run it") -> OpenDialog:
    dialog = OpenDialog(title, folder_of(app), partial(run_file, app), suffixes=(".py",), verb="Run")
    app.dialogs.open(dialog)
    return dialog


def run_dropped_file(app: App, path: Path) -> None:
    if reason := app.controller.board_lock or refusal(app, CAN_OPEN):
        raise BadInput(reason)
    if path in app.solver_files.trusted:
        run_file(app, path)
    else:
        app.dialogs.open(ConfirmDialog(f"Run {path.name} as a solver? {WARNING}", "Run", partial(run_file, app, path)))


def run_file(
    app: App, path: Path, first: Callable[[], object] = lambda: None, then: Callable[[], object] = lambda: None
) -> None:
    """Make a file the solver, and play its search. `first` is done in the background, before the file is read."""
    if not is_script_name(path.name):
        raise BadInput(f"A solver is a Python file, and its name ends in .py, which {path.name} does not.")

    def read() -> "UserSolver":
        first()
        return runnable(read_script(path))

    def use(solver: "UserSolver") -> None:
        editor, was_searching = app.edit(), app.player.moment > MAZE_READY
        for copy in app.chapter.user_solvers:  # a saved show's, whose place the file takes in every chapter
            if copy.title == solver.title and not copy.script.path:
                editor.change_talk(app.session.talk.with_solver_replaced(copy, solver))
        editor.change(checked(with_user_solver(app.chapter, solver)))
        app.solver_files.watch(solver)
        app.restyle(panel=True)
        if app.chapter.plane and not was_searching:
            app.say(f"Click a square, and {solver} will search for it.")
        else:
            app.mode.take_default_goal()
            app.mode.replay_search()
        then()

    app.io.tasks["open"] = BackgroundTask("Opening…", app.jobs.call(read), use)


def follow_saves(app: App) -> None:
    """Take in saved solver files. The search on screen begins again, unless a stop or a walk holds the playhead."""
    saved = app.solver_files.update(*dict.fromkeys([app.user_session, app.session]))
    if not any(board.chapter.user_solver in saved for board in app.timeline.boards):
        return
    app.io.drop("check")
    app.say("")
    player = app.player
    if app.chapter.has_goal and player.is_maze_ready and not (app.controller.placed or app.mode.walk.is_active):
        player.play_from(MAZE_READY)
        player.hurry(REPLAY_SECONDS)


def show_file(app: App) -> None:
    """A saved show holds no path, so there the user names the file. One of that name beside the show is offered."""
    script = solver_in_use(app).script
    if script.path:
        app.dialogs.open(SolverFileDialog(app, script.path))
        return
    dialog = ask_for_solver(app, "Run your own file in place of the show’s copy")
    if any(place.entry.label == script.name for place in dialog.in_folder):
        dialog.name.reset(script.name, selected=True)
        dialog.fill_list()


def ask_to_run(app: App) -> None:
    solver = solver_in_use(app)

    def run() -> None:
        app.edit().change_talk(app.session.talk.with_solver_replaced(solver, runnable(solver.script)))
        if app.chapter.has_goal:
            app.mode.replay_search()

    app.dialogs.open(ConfirmDialog(f"Run {solver}, which came with this show? {WARNING}", "Run", run))


def stop_work(app: App) -> bool:
    """Stop the check, or else the searches on screen. Gives whether anything was running."""
    if app.io.drop("check"):
        app.say("The check is cancelled.")
        return True
    for history in (running := app.timeline.running_user_code):
        history.solver.stop.set()
    return bool(running)


def start_check(app: App) -> None:
    from mazeviz.usercode.check import check

    solver = solver_in_use(app)

    def report(findings: "Findings") -> None:
        app.solver_files.checked = Checked(solver, findings)
        broken = broken_promises(findings)
        is_user_elsewhere = app.dialogs or app.session is not app.user_session or not findings_on_screen(app)
        if broken and not is_user_elsewhere:
            open_failure(app, broken[0])
        elif broken:
            app.warn(findings_in_words(solver, findings))
        else:
            app.say(findings_in_words(solver, findings))

    app.io.drop("check")
    label = f"Trying {solver} on many boards… Esc cancels."
    app.io.tasks["check"] = BackgroundTask(label, app.jobs.start(check(solver.script)), report)


def broken_promises(findings: "Findings") -> list[str]:
    return [promise for promise, failure in findings.failures.items() if failure]


def findings_in_words(solver: "UserSolver", findings: "Findings") -> str:
    broken = [PROMISE_LABELS[promise] for promise in broken_promises(findings)]
    held = [label for label in PROMISE_LABELS.values() if label not in broken]
    if not broken:
        return (
            f"{solver} was right on all {findings.boards} boards: it always found a cheapest route, if there was one."
        )
    if not held:
        return f"{solver} does not always give {broken[0]}."
    return f"{solver} always gave {listed(held)}, but not always {listed(broken, 'or')}."


def findings_on_screen(app: App) -> "Findings | None":
    """The findings of the last check, unless the solver has changed since."""
    last = app.solver_files.checked
    return last.findings if last and last.solver in app.chapter.user_solvers else None


def open_failure(app: App, promise: str) -> None:
    """Open the board that breaks a promise as a document of its own, paused before the first line."""
    assert app.solver_files.checked
    solver, findings = app.solver_files.checked
    if not (failure := findings.failures[promise]):
        return
    detours, own = app.solver_files.detours, app.user_session.document
    app.open(Contents.of(with_user_solver(Chapter.of(failure.maze, "the smallest board found"), solver)))
    detours[app.session.document] = detours.get(own, own)
    app.mode.put_away()  # a board with no walls offers that tool
    app.player.hold(MAZE_READY)


def leave_failing_board(app: App) -> None:
    if not app.edit().return_to_document(app.solver_files.detours[app.session.document]):
        raise BadInput("That maze is no longer at hand. Ctrl+O lists the autosaves.")
    app.new_mode()
    app.mode.resume(app.player.requested)


# fmt: off
USER_SOLVER = [
    Command("own.write", "Write your own…", write_your_own, needs=CAN_OPEN, words="solver search python code new"),
    Command("own.open", "Open a solver…", ask_for_solver, needs=CAN_OPEN, words="own search python code script run"),
    Command("own.choose", "Your own", lambda app: set_solver(app, solver_in_use(app).title),
            needs=(HAS_OWN, NOT_COLLECTING), checked=IS_OWN.holds, words="solver search python"),
    Command("own.edit", "Edit your search…", show_file, "Shift+E", (HAS_OWN, *CAN_OPEN),
            words="solver use my file folder path editor"),
    Command("own.copy", "Save this show’s code as a file…", lambda app: write_your_own(app, solver_in_use(app).script),
            needs=(HAS_OWN, IS_COPY, MAY_RUN, *CAN_OPEN), words="solver copy"),
    Command("own.run", "Run this show’s code…", ask_to_run, needs=(HAS_OWN, IS_RECORDED, AT_DESK),
            words="solver again trust"),
    Command("own.check", "Find the smallest board that it gets wrong", start_check, "Shift+T",
            (HAS_OWN, MAY_RUN, AT_DESK), words="check test own solver search"),
    Command("own.stop", "Stop your search, or its check", stop_work, needs=(IS_RUNNING,)),
    Command("own.back", "Back to your maze", leave_failing_board, needs=(ON_FAILING_BOARD,), words="check return"),
]
# fmt: on
