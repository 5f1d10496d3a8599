"""The document that the user edits, the file that it belongs to, and the undo stack."""

import os
import zlib
from math import ceil
from pathlib import Path
from time import strftime
from typing import NamedTuple, Self

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import Settings
from mazeviz.model.moment import Moment
from mazeviz.model.talk import Talk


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

    def __init__(self, talk: Talk, file: SourceFile | None = None) -> None:
        self.original = talk  # as it was before the user did anything
        self.file = file  # the saved show that Save may replace
        self.saved = talk if file else None  # as that file has it
        self.id = f"{strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(3).hex()}"
        self.packed: dict[Settings | Maze, PackedWalls] = {}  # by origin, so that saving grows and packs nothing twice

    def is_saved(self, talk: Talk) -> bool:
        return self.saved is not None and self.saved.chapters == talk.chapters and self.saved.walks == talk.walks

    def is_untouched(self, talk: Talk, *, but_for_ends: bool = False) -> bool:
        """Whether the user has made nothing. Another solver or rule is no work, and nor are other settings alone."""
        if talk.walks != self.original.walks or talk.has_stops_or_chapters or self.original.has_stops_or_chapters:
            return talk.chapters == self.original.chapters and talk.walks == self.original.walks
        chapter, original = talk.chapter, self.original.chapter
        same_ends = (chapter.start, chapter.goals) == (original.start, original.goals)
        return chapter.user_edits == original.user_edits and (same_ends or but_for_ends)


class Snapshot(NamedTuple):
    """A document as it stood at some time: an entry of the undo stack, or something to save."""

    document: Document
    talk: Talk
    moment: Moment
    paused: bool


class UndoStack:
    def __init__(self) -> None:
        self.before: list[Snapshot] = []
        self.after: list[Snapshot] = []

    def push(self, now: Snapshot) -> None:
        self.before.append(now)
        self.after.clear()

    def undo(self, now: Snapshot) -> Snapshot:
        self.after.append(now)
        return self.before.pop()

    def redo(self, now: Snapshot) -> Snapshot:
        self.before.append(now)
        return self.after.pop()
