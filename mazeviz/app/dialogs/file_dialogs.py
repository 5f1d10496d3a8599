"""The file dialogs: Open and Save As, and the question before a file is replaced."""

import ctypes
import os
import sys
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from stat import FILE_ATTRIBUTE_HIDDEN, FILE_ATTRIBUTE_SYSTEM
from string import ascii_uppercase
from typing import NamedTuple

from mazeviz.app.dialogs.prompts import ConfirmDialog
from mazeviz.engine.errors import BadInput
from mazeviz.files.atomic import is_illegal_on_windows, is_read_only
from mazeviz.files.autosave import Autosave
from mazeviz.files.suffixes import OPENABLE
from mazeviz.model.jobs import Job
from mazeviz.view.widgets.basic import Label, Widget
from mazeviz.view.widgets.dialog import Dialog, Hint, ok_and_cancel
from mazeviz.view.widgets.fields import TextField
from mazeviz.view.widgets.list_box import Entry, ListBox
from mazeviz.view.widgets.text_buffer import TextBuffer

FOLDER_UP = "‹ Up one folder"


class Place(NamedTuple):
    """A row of a file dialog. A heading has no path."""

    entry: Entry
    path: Path | None = None


def heading(text: str) -> Place:
    return Place(Entry(text, enabled=False, bold=True))


def list_folder(folder: Path) -> tuple[list[Path], list[Path]]:
    """Its folders and its files, by name. Hidden ones are left out. Raises OSError if it cannot be read."""
    folders: list[Path] = []
    files: list[Path] = []
    with os.scandir(folder) as found:
        for each in sorted(found, key=lambda each: each.name.casefold()):
            with suppress(OSError):
                if not is_hidden(each):
                    (folders if each.is_dir() else files).append(folder / each.name)
    return folders, files


def is_hidden(entry: os.DirEntry[str]) -> bool:
    if sys.platform == "win32" and entry.stat().st_file_attributes & (FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM):
        return True
    return entry.name.startswith(".")


def drives() -> list[Path]:
    """Those of Windows, found without touching any, since one may be a dead share."""
    if sys.platform != "win32":
        return []
    bits = ctypes.windll.kernel32.GetLogicalDrives()
    return [Path(f"{letter}:\\") for bit, letter in enumerate(ascii_uppercase) if bits >> bit & 1]


def is_legal_name(name: str) -> bool:
    return not is_illegal_on_windows(name) and "\0" not in name and len(os.fsencode(name)) <= 255


def openable_files(folder: Path) -> list[Path]:
    with suppress(OSError):
        return [path for path in list_folder(folder)[1] if path.suffix.lower() in OPENABLE]
    return []


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112  # unlike Path.is_dir, it never raises


class FileDialog(Dialog):
    """A name to type, over a list of places. The keys for both work at once."""

    width = 640
    rows = 10
    hints = Hint("↑ ↓", "choose"), Hint("Enter", "OK"), Hint("Esc", "cancel")

    def __init__(self, title: str, folder: Path, suffixes: Collection[str]) -> None:
        super().__init__(focus="Name")
        self.title, self.suffixes = title, suffixes
        self.name = TextBuffer(changed=lambda _: self.fill_list(), limit=1000)
        self.list = ListBox([], self.choose, rows=self.rows)
        self.places: list[Place] = []
        self.enter(folder)

    def enter(self, folder: Path) -> None:
        self.folder = Path(os.path.normpath(folder))
        try:
            folders, files = list_folder(self.folder)
        except OSError as error:
            folders, files = [], []
            self.error = f"The folder {self.folder} cannot be read: {error.strerror}."
        up = [Place(Entry(FOLDER_UP, indent=12), self.folder.parent)]
        if self.folder.parent == self.folder:
            up = [Place(Entry(str(drive), "drive ›", indent=12), drive) for drive in drives() if drive != self.folder]
        self.in_folder = [
            *up,
            *(Place(Entry(path.name, "folder ›", indent=12), path) for path in folders),
            *(Place(Entry(path.name, indent=12), path) for path in files if path.suffix.lower() in self.suffixes),
        ]
        self.fill_list()

    def fill_list(self) -> None:
        self.show(self.in_folder, selected=-1)

    def show(self, places: list[Place], selected: int | None) -> None:
        self.places = places
        self.list.fill([place.entry for place in places], selected)

    def typed_path(self) -> Path:
        """Quotes round a pasted path are no part of it."""
        name = self.name.text.strip().strip('"')
        if not name:
            raise BadInput("Type a name first.")
        return self.folder / os.path.expanduser(name)  # noqa: PTH111  # Path.expanduser raises for an unknown user

    def choose(self, index: int) -> None:
        raise NotImplementedError

    def key(self, chord: str) -> bool:
        if chord in ("Up", "Down", "PageUp", "PageDown"):
            return self.list.key(chord)
        return super().key(chord)


class OpenDialog(FileDialog):
    """Typing narrows the list. A typed path that exists wins over it."""

    def __init__(
        self,
        title: str,
        folder: Path,
        then: Callable[[Path], object],
        recent: Sequence[Path] = (),
        autosaved: Sequence[Autosave] = (),
        suffixes: Collection[str] = OPENABLE,
        verb: str = "Open",
    ) -> None:
        self.then, self.verb, self.has_browsed, self.has_chosen = then, verb, False, False
        self.missing: Job[set[Path]] | None = None  # which finds the recent files that are gone
        self.recent = [Place(Entry(path.name, str(path.parent), indent=12), path) for path in recent]
        self.autosaved = [Place(Entry(each.label, each.time, indent=12), each.path) for each in autosaved]
        super().__init__(title, folder, suffixes)

    def refresh(self) -> None:
        if self.missing and not self.missing.busy:
            gone, self.missing = self.missing.result() or set(), None
            self.recent = [place for place in self.recent if place.path not in gone]
            if gone and not self.has_chosen:
                self.fill_list()

    def fill_list(self) -> None:
        """The newest autosaves are on top, and the others come after the folder."""
        sections = {
            "Recent": self.recent,
            "Autosaved": self.autosaved[:3],
            f"In {self.folder}": self.in_folder,
            "Older autosaves": self.autosaved[3:],
        }
        words, places = self.name.text.casefold().split(), []
        for title, section in sections.items():
            matching = [
                p for p in section if all(word in f"{p.entry.label} {p.entry.aside}".casefold() for word in words)
            ]
            if matching and not (self.has_browsed and section is not self.in_folder and not words):
                places += [heading(title), *matching]
        self.has_chosen = False
        self.show(places, selected=None)

    def content(self) -> Sequence[Widget]:
        field = TextField("Name", self.name, "Type to search, or type a path")
        return [field, self.list, ok_and_cancel(self, self.verb)]

    def key(self, chord: str) -> bool:
        used = super().key(chord)
        self.has_chosen |= chord in ("Up", "Down", "PageUp", "PageDown")
        return used

    def choose(self, index: int) -> None:
        if path := self.places[index].path:
            self.use(path)

    def accept(self) -> None:
        if self.name.text.strip() and not self.has_chosen and os.path.lexists(self.typed_path()):
            self.use(self.typed_path())
        elif self.list.selected >= 0:
            self.choose(self.list.selected)
        else:
            raise BadInput(f"There is no file {self.typed_path()}")

    def use(self, path: Path) -> None:
        if is_folder(path):
            self.has_browsed = True
            self.name.reset("")
            self.enter(path)
        else:
            self.close()
            self.then(path)


class SaveDialog(FileDialog):
    """The offered name is selected, so typing replaces it. Only `own` is replaced without a question."""

    rows = 7

    def __init__(
        self,
        title: str,
        folder: Path,
        name: str,
        suffix: str,
        then: Callable[..., object],
        own: Path | None = None,
        verb: str = "Save",
    ) -> None:
        self.suffix, self.then, self.own, self.verb = suffix, then, own, verb
        super().__init__(title, folder, (suffix,))
        self.name.reset(name, selected=True)

    def content(self) -> Sequence[Widget]:
        where = Label(f"As a {self.suffix} file in {self.folder}")
        return [TextField("Name", self.name), where, self.list, ok_and_cancel(self, self.verb)]

    def choose(self, index: int) -> None:
        path = self.places[index].path
        if path and is_folder(path):
            self.enter(path)
        elif path:
            self.name.reset(path.stem, selected=True)
            self.list.select(-1)

    def accept(self) -> None:
        if self.list.selected >= 0:
            self.choose(self.list.selected)
            return
        path = self.typed_path()
        if is_folder(path) and (
            self.name.text.endswith(("/", os.sep)) or path.parent != self.folder or path.name == ".."
        ):
            self.name.reset("")
            self.enter(path)
            return
        if path.suffix.lower() != self.suffix:
            path = path.with_name(path.name + self.suffix)
        if not is_folder(path.parent):
            raise BadInput(f"There is no folder {path.parent}")
        if not is_legal_name(path.name):
            raise BadInput("A file cannot have that name.")
        if is_read_only(path):
            raise BadInput(f"{path.name} is read-only, so choose another name.")
        if os.path.lexists(path) and path != self.own and self.stack is not None:
            question = f"{path.name} already exists. Replace it?"
            self.stack.push(ConfirmDialog(question, "Replace", partial(self.finish, path, force=True)))
        else:
            self.finish(path, force=False)

    def finish(self, path: Path, *, force: bool) -> None:
        self.close()
        self.then(path, force=force)
