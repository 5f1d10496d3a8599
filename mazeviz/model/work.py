"""A piece of work: one maze and all that the user does to it, through every change, undo and redo."""

import os
from dataclasses import replace
from pathlib import Path
from time import strftime
from typing import NamedTuple, Self

from mazeviz.model.chapter import Chapter
from mazeviz.model.talk import Talk


class Signature(NamedTuple):
    node: int
    size: int
    modified: int


class SourceFile(NamedTuple):
    """A file as it was at some time."""

    path: Path
    signature: Signature | None

    @classmethod
    def at(cls, path: Path) -> Self:
        try:
            status = path.stat()
        except OSError:
            return cls(path, None)
        return cls(path, Signature(status.st_ino, status.st_size, status.st_mtime_ns))

    @property
    def unchanged(self) -> bool:
        return bool(self.signature) and self == SourceFile.at(self.path)


class Work:
    """Two pieces of work are never the same, even on the same seed, so neither can replace the other's files."""

    def __init__(self, given: Talk | Chapter, home: SourceFile | None = None) -> None:
        self.given = given if isinstance(given, Talk) else Talk((given,))  # as it was before the user did anything
        self.given_walk: object = ""
        self.left_as = self.given  # when the user last turned to other work
        self.home = home  # the saved show that Ctrl+S may replace
        self.kept: Path | None = None  # where it was last kept
        self.name = f"{strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(3).hex()}"
        self.outlined = False  # whether the user has treated it as a talk

    def is_untouched(self, talk: Talk, *, but_for_ends: bool = False) -> bool:
        """Another way of searching the same maze is no work, and nor is a search of the endless one."""

        def is_same(chapter: Chapter, given: Chapter) -> bool:
            if chapter.plane or (but_for_ends and not chapter.goals[1:]):
                chapter = replace(chapter, start=given.start, goals=given.goals)
            return replace(chapter, rule=given.rule, solver=given.solver, compare=given.compare) == given

        chapters, given = talk.chapters, self.given.chapters
        return len(chapters) == len(given) and all(map(is_same, chapters, given))
