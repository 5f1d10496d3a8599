"""One list of every command, and of the shows and mazes that are near at hand, narrowed by typing."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from time import localtime, strftime

from mazeviz.app.actions.filing import open_path
from mazeviz.app.focus import Command, Finding
from mazeviz.app.input.chords import caps
from mazeviz.app.input.key import Action, Key
from mazeviz.app.line import Line
from mazeviz.app.state import State
from mazeviz.engine.errors import BadInput
from mazeviz.files.kept import kept
from mazeviz.files.suffixes import OPENABLE
from mazeviz.model.work import SourceFile
from mazeviz.view.scene import Entry, Listing

MAX_LOOKED_AT, MAX_FILES = 5000, 200


def run_key(state: State, key: Key, action: Action) -> None:
    if key.finite and state.chapter.plane:
        raise BadInput("That is for a maze with an edge. 1 goes back to one.")
    action(state)


def open_finder(state: State, keys: Iterable[Key]) -> None:
    commands = [
        Command(caps(key.about), caps(key.caps), partial(run_key, state, key, next(iter(key.actions.values()))))
        for key in keys
    ]
    state.focus = Finding(state.beneath, Line(), (*commands, *files(state)))


def files(state: State) -> Iterator[Command]:
    with suppress(OSError):  # the working folder may be gone
        near = [
            SourceFile.at(path)
            for path in islice(Path.cwd().iterdir(), MAX_LOOKED_AT)
            if path.suffix.lower() in OPENABLE
        ]
        dated = sorted(((home.signature.modified, home.path) for home in near if home.signature), reverse=True)
        for _, path in dated[:MAX_FILES]:
            yield Command(f"Open {path.name}", "this folder", partial(open_path, state, path))
    for home in map(SourceFile.at, kept()[:MAX_FILES]):
        if home.signature:
            what = home.path.stem.partition("_")[2].removesuffix("-goal").replace("-", " ")
            when = strftime("%d %b, %H:%M", localtime(home.signature.modified / 1e9)).lstrip("0")
            yield Command(f"Open kept work: {what}".rstrip(": "), when, partial(open_path, state, home.path))


def matches(finding: Finding) -> list[Command]:
    """Those with all the typed words, and first those with words that begin so."""
    words = finding.line.text.casefold().split()
    found = [
        command
        for command in finding.commands
        if all(word in f"{command.label} {command.aside}".casefold() for word in words)
    ]
    return sorted(found, key=lambda command: -sum(f" {word}" in f" {command.label}".casefold() for word in words))


def listing(finding: Finding) -> Listing:
    entries = [Entry(command.label, command.aside) for command in matches(finding)]
    return Listing(
        "Find a command or a file", finding.line.shown, entries, finding.row, "" if entries else "Nothing matches."
    )


def choose(state: State, way: int) -> None:
    assert isinstance(state.focus, Finding)
    state.focus = replace(state.focus, row=(state.focus.row + way) % max(len(matches(state.focus)), 1))


def run(state: State) -> None:
    finding = state.focus
    assert isinstance(finding, Finding)
    for command in matches(finding)[finding.row :][:1]:
        state.focus = finding.beneath
        command.run()
