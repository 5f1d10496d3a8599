"""The document that the user edits, and the file that it belongs to."""

import os
import zlib
from dataclasses import fields
from math import ceil
from pathlib import Path
from time import strftime
from typing import Any, NamedTuple, Self

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import Settings
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import Moment
from mazeviz.model.talk import Talk

# Fields of a chapter, or of its origin, that one key sets again; and those that one click does.
NO_WORK = {"seed", "solver", "rule", "compare", "takes_default_goal"}
ENDS = {"start", "goals"}


class SourceFile(NamedTuple):
    """A file as it was when it was read or written. Its `signature` is None if there was no such file."""

    path: Path
    signature: tuple[int, int, int] | None

    @classmethod
    def at(cls, path: Path) -> Self:
        try:
            status = path.stat()
        except OSError:
            return cls(path, None)
        return cls(path, (status.st_ino, status.st_size, status.st_mtime_ns))

    @property
    def unchanged(self) -> bool:
        return bool(self.signature) and self == SourceFile.at(self.path)


class PackedWalls(NamedTuple):
    """The walls of a finished maze as a saved show holds them: a bit for each square, compressed."""

    size: tuple[int, int]
    data: bytes

    @classmethod
    def of(cls, walls: Mask) -> Self:
        return cls((walls.shape[1], walls.shape[0]), zlib.compress(np.packbits(walls).tobytes(), 1))

    def bits(self) -> bytes:
        (width, height), inflater = self.size, zlib.decompressobj()
        bits = inflater.decompress(self.data, width * height // 8 + 2)
        if len(bits) != ceil(width * height / 8) or not inflater.eof:
            raise BadInput(f"the saved show is damaged: its walls are not those of {width}x{height} squares")
        return bits

    def unpacked(self) -> Mask:
        width, height = self.size
        squares = np.unpackbits(np.frombuffer(self.bits(), np.uint8), count=width * height)
        return squares.reshape(height, width).view(bool)


class Document:
    """The identity of a talk or a lone maze through edits, undo and redo. Its saved file and autosave belong to it."""

    def __init__(self, talk: Talk, file: SourceFile | None = None, *, is_work: bool = False) -> None:
        """With `is_work`, the user made even the talk that it begins with, as by pasting a maze."""
        self.original, self.began_as_work = talk, is_work
        self.file = file  # the saved show that Save may replace
        self.saved = talk if file else None  # as that file has it
        self.needs_autosave = is_work  # once it does, it keeps its autosave up to date, even through undo
        self.id = f"{strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(3).hex()}"
        self.packed: dict[Settings | Maze, PackedWalls] = {}  # by origin, so that saving grows and packs nothing twice

    def is_saved(self, talk: Talk) -> bool:
        return self.saved is not None and self.saved.chapters == talk.chapters and self.saved.walks == talk.walks

    def is_in_file(self, talk: Talk) -> bool:
        """Whether the talk is saved, and nothing has changed its file since."""
        return self.is_saved(talk) and self.file is not None and self.file.unchanged

    def has_work(self, talk: Talk) -> bool:
        """Every change is work, but what one key makes again in a lone maze, or one click in one with no file."""
        original = self.original
        if self.began_as_work or talk.walks != original.walks:
            return True
        if talk.has_stops_or_chapters or original.has_stops_or_chapters:
            return talk.chapters != original.chapters
        changes = changes_between(original.chapter, talk.chapter)
        ends_are_work = self.file or ("goals" in changes and len(talk.chapter.goals) > 1)
        return not changes <= (NO_WORK if ends_are_work else NO_WORK | ENDS)

    def has_other_ends(self, talk: Talk) -> bool:
        return bool(changes_between(self.original.chapter, talk.chapter) & ENDS)


def changed_fields(before: Any, after: Any) -> set[str]:
    """The names of the fields in which two dataclasses of one type differ."""
    names = (each.name for each in fields(before) if each.compare)
    return {name for name in names if getattr(before, name) != getattr(after, name)}


def changes_between(before: Chapter, after: Chapter) -> set[str]:
    """The fields that differ. Where both mazes grow in the same way, the origin's own fields stand for it."""
    changes = changed_fields(before, after)
    if type(before.origin) is type(after.origin) and not isinstance(before.origin, Maze):
        return changes - {"origin"} | changed_fields(before.origin, after.origin)
    return changes


def differ_in_sample_alone(one: Talk, other: Talk) -> bool:
    """Whether two talks differ only in the present chapter's sample, as they do before and after a stroke on it."""
    is_rest_same = one.with_current(other.chapter) == other and one.walks == other.walks
    return is_rest_same and changes_between(one.chapter, other.chapter) == {"sample"}


class Snapshot(NamedTuple):
    """A document as it stood at some time: an entry of the undo stack, or something to save."""

    document: Document
    talk: Talk
    moment: Moment
    paused: bool
