"""A piece of work: one maze and all that the user does to it, through every change, undo and redo."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from time import strftime
from typing import NamedTuple, Self

from mazeviz.playback.show import Show


class Signature(NamedTuple):
    node: int
    size: int
    modified: int


class Home(NamedTuple):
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
        return bool(self.signature) and self == Home.at(self.path)


@dataclass(eq=False)
class Work:
    """Two pieces of work are never the same, even on the same seed, so neither can replace the other's files."""

    given: Show  # as it was before the user did anything
    home: Home | None = None  # the saved show that Ctrl+S may replace
    kept: Path | None = None  # where it was last kept
    name: str = field(default_factory=lambda: f"{strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(4).hex()}")

    def is_untouched(self, show: Show) -> bool:
        """Another way of searching the same maze is no work."""
        return replace(show, rule=self.given.rule, solver=self.given.solver) == self.given
