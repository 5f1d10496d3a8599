"""A list of chapters, one of which is on screen. A lone maze is a talk of one chapter."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from mazeviz.engine.errors import BadInput
from mazeviz.model.chapter import Chapter
from mazeviz.model.walk import Walk

if TYPE_CHECKING:
    from mazeviz.usercode.solver import UserSolver

MAX_CHAPTERS = 100


@dataclass(frozen=True)
class Talk:
    chapters: tuple[Chapter, ...]
    index: int = 0

    def __post_init__(self) -> None:
        if not 0 < len(self.chapters) <= MAX_CHAPTERS:
            raise BadInput(f"a talk has 1 to {MAX_CHAPTERS} chapters, not {len(self.chapters):,}")

    @property
    def chapter(self) -> Chapter:
        return self.chapters[self.index]

    @property
    def following(self) -> Chapter | None:
        return self.chapters[self.index + 1] if self.index + 1 < len(self.chapters) else None

    @property
    def has_stops_or_chapters(self) -> bool:
        """Whether it is more than a lone maze: a stop or a second chapter makes a talk."""
        return len(self.chapters) > 1 or bool(self.chapter.stops)

    @property
    def walks(self) -> tuple[Walk | None, ...]:
        return tuple(chapter.walk for chapter in self.chapters)

    def has_mazes_of(self, other: "Talk") -> bool:
        return all(ours.origin == theirs.origin for ours, theirs in zip(self.chapters, other.chapters, strict=False))

    def with_chapter(self, index: int, chapter: Chapter) -> Self:
        return replace(self, chapters=(*self.chapters[:index], chapter, *self.chapters[index + 1 :]))

    def with_current(self, chapter: Chapter) -> Self:
        return self.with_chapter(self.index, chapter)

    @property
    def user_solvers(self) -> list["UserSolver"]:
        return list(dict.fromkeys(solver for chapter in self.chapters for solver in chapter.user_solvers))

    def with_solver_replaced(self, old: "UserSolver", new: "UserSolver") -> Self:
        """The talk with the new solver in every chapter that has the old one's script."""

        def renewed(chapter: Chapter) -> Chapter:
            solvers = tuple(new if each.script == old.script else each for each in chapter.user_solvers)
            return replace(chapter, user_solvers=solvers)

        return replace(self, chapters=tuple(map(renewed, self.chapters)))

    def without(self, index: int) -> Self:
        chapters = self.chapters[:index] + self.chapters[index + 1 :]
        on_screen = self.index - 1 if index < self.index else self.index
        return replace(self, chapters=chapters, index=min(on_screen, len(chapters) - 1))

    def swapped(self, one: int, other: int) -> Self:
        order = {one: other, other: one}
        chapters = tuple(self.chapters[order.get(index, index)] for index in range(len(self.chapters)))
        return replace(self, chapters=chapters, index=order.get(self.index, self.index))

    def drops_work_of(self, other: "Talk") -> bool:
        """Whether some of the other talk's edits may not be in this one."""
        return len(self.chapters) < len(other.chapters) or any(
            map(Chapter.drops_work_of, self.chapters, other.chapters)
        )
