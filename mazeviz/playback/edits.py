"""The changes that a user can make to a show. Each gives a new show, or raises BadInput."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal

from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MOST_MARKERS, Maze
from mazeviz.engine.search.task import check_rule
from mazeviz.engine.search.tree import MOVES
from mazeviz.engine.settings import Pick
from mazeviz.playback.comparisons import check_comparison
from mazeviz.playback.show import Edit, Show

Marker = Literal["start", "goals", "treasures", "hazards"]


def marker_at(maze: Maze, square: Position) -> Marker | None:
    kinds: tuple[Marker, ...] = ("goals", "treasures", "hazards")
    return next((kind for kind in kinds if square in getattr(maze, kind)), "start" if square == maze.start else None)


def clear_of_ends(maze: Maze, square: Position) -> Position:
    """A floor square, or if the start or a goal is on it, a free one beside it."""
    if square not in (maze.start, *maze.goals):
        return square
    beside = ((square[0] + dx, square[1] + dy) for dx, dy in MOVES)
    return next((near for near in beside if maze.is_floor(near) and not marker_at(maze, near)), square)


def without(show: Show, square: Position, *, keep_goals: bool = False) -> Show:
    def rest(squares: tuple[Position, ...]) -> tuple[Position, ...]:
        return tuple(other for other in squares if other != square)

    goals = show.goals if keep_goals else rest(show.goals)
    return replace(show, goals=goals, treasures=rest(show.treasures), hazards=rest(show.hazards))


def with_goal(show: Show, square: Position) -> Show:
    return with_marker(replace(show, goals=()), None, "goals", square)


def with_marker(show: Show, maze: Maze | None, kind: Marker, square: Position) -> Show:
    """A square holds one marker, but a goal may share the start's."""
    if kind == "start":
        return replace(without(show, square, keep_goals=True), start=square)
    if maze and kind != "goals" and square == maze.start:
        raise BadInput("The start is there.")
    show = without(show, square)
    added: dict[str, Any] = {kind: (*getattr(show, kind), square)}
    show = replace(show, **added)
    if len(show.goals + show.treasures + show.hazards) > MOST_MARKERS:
        raise BadInput(f"A maze holds at most {MOST_MARKERS:,} markers.")
    return checked(show)


def toggled(show: Show, maze: Maze, kind: Marker, square: Position) -> Show:
    if marker_at(maze, square) == kind:
        return without(show, square)
    if square in show.goals:
        raise BadInput("A goal is there.")
    return with_marker(show, maze, kind, square)


def moved(show: Show, maze: Maze, kind: Marker, old: Position, new: Position) -> Show:
    """A dragged marker. It does not wipe out others on its way."""
    there = marker_at(maze, new)
    if there and {kind, there} != {"start", "goals"}:
        return show
    return with_marker(show if kind == "start" else without(show, old), maze, kind, new)


def with_walls(show: Show, maze: Maze, squares: Iterable[Position], *, wall: bool) -> Show:
    """Draw or erase walls. Squares with a marker stay floor."""
    others = (square for square in squares if maze.holds(square) and maze.is_floor(square) == wall)
    changed = tuple(square for square in others if not marker_at(maze, square))
    return replace(show, edits=(*show.edits, Edit(wall, changed)), start=maze.start) if changed else show


def checked(show: Show) -> Show:
    """The same show, if its rule, solver and comparison go together."""
    check_rule(show.rule, show.solver, len(show.treasures))
    check_comparison(show)
    return show


def with_pick(show: Show, pick: Pick) -> Show:
    """The maze will differ from here on, so some markers may turn out to be under walls. See `Show.fitted`."""
    assert show.settings
    picks = [other for other in show.settings.picks if (other.x, other.y) != (pick.x, pick.y)]
    return replace(show, origin=replace(show.settings, picks=(*picks, pick)))
