"""The changes that a user can make to a chapter. Each gives a new chapter, or raises BadInput."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_MARKERS, Maze
from mazeviz.engine.search_tree import MOVES
from mazeviz.engine.settings import Pick, Settings
from mazeviz.engine.solvers import check_rule, default_solver
from mazeviz.model.chapter import Chapter, CostEdit, Plane, WallEdit
from mazeviz.model.comparisons import check_comparison

if TYPE_CHECKING:
    from mazeviz.usercode.solver import UserSolver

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


def without(chapter: Chapter, square: Position, *, keep_goals: bool = False) -> Chapter:
    def rest(squares: tuple[Position, ...]) -> tuple[Position, ...]:
        return tuple(other for other in squares if other != square)

    goals = chapter.goals if keep_goals else rest(chapter.goals)
    return replace(chapter, goals=goals, treasures=rest(chapter.treasures), hazards=rest(chapter.hazards))


def with_goal(chapter: Chapter, square: Position) -> Chapter:
    return with_marker(replace(chapter, goals=()), None, "goals", square)


def with_marker(chapter: Chapter, maze: Maze | None, kind: Marker, square: Position) -> Chapter:
    """A square holds one marker, but a goal may share the start's."""
    if kind == "start":
        return replace(without(chapter, square, keep_goals=True), start=square, walk=None)
    if maze and kind != "goals" and square == maze.start:
        raise BadInput("The start is there.")
    chapter = without(chapter, square)
    added: dict[str, Any] = {kind: (*getattr(chapter, kind), square)}
    chapter = replace(chapter, **added)
    if chapter.marker_count > MAX_MARKERS:
        raise BadInput(f"A maze holds at most {MAX_MARKERS:,} markers.")
    return checked(chapter)


def toggled(chapter: Chapter, maze: Maze, kind: Marker, square: Position) -> Chapter:
    if marker_at(maze, square) == kind:
        return without(chapter, square)
    if square in chapter.goals:
        raise BadInput("A goal is there.")
    return with_marker(chapter, maze, kind, square)


def moved(chapter: Chapter, maze: Maze, kind: Marker, old: Position, new: Position) -> Chapter:
    """A dragged marker. It does not wipe out others on its way."""
    there = marker_at(maze, new)
    if there and {kind, there} != {"start", "goals"}:
        return chapter
    return with_marker(chapter if kind == "start" else without(chapter, old), maze, kind, new)


def with_walls(chapter: Chapter, maze: Maze, squares: Iterable[Position], *, wall: bool) -> Chapter:
    """Draw or erase walls. Squares with a marker stay floor."""
    others = (square for square in squares if is_inside(maze, square) and maze.is_floor(square) == wall)
    changed = tuple(square for square in others if not marker_at(maze, square))
    return replace(chapter, edits=(*chapter.edits, WallEdit(wall, changed)), start=maze.start) if changed else chapter


def is_inside(maze: Maze, square: Position) -> bool:
    """Whether a square is part of the maze, and not the background round a shape."""
    return maze.holds(square) and not (maze.outside is not None and maze.outside[square[1], square[0]])


def with_costs(chapter: Chapter, maze: Maze, squares: Iterable[Position], cost: int) -> Chapter:
    """Paint the floor among these squares."""
    floor = [square for square in squares if maze.is_floor(square)]
    changed = tuple((x, y) for x, y in floor if cost != (1 if maze.costs is None else maze.costs[y, x]))
    if not changed:
        return chapter
    return with_default_solver(chapter, replace(chapter, painted=(*chapter.painted, CostEdit(cost, changed))))


def with_default_solver(before: Chapter | None, after: Chapter) -> Chapter:
    """Breadth-first search gives way to Dijkstra with a chapter's first costs, and comes back when the last go."""
    had_costs, has_costs = bool(before and before.costs is not None), after.costs is not None
    if had_costs != has_costs and after.solver == default_solver(has_costs=had_costs, rule=after.rule):
        return replace(after, solver=default_solver(has_costs=has_costs, rule=after.rule))
    return after


def with_rule(chapter: Chapter, rule: str) -> Chapter:
    """Only breadth-first search can collect, so that rule brings it along."""
    return checked(replace(chapter, rule=rule, solver="bfs" if rule == "collect" else chapter.solver))


def with_user_solver(chapter: Chapter, solver: "UserSolver") -> Chapter:
    """The chapter with this solver chosen. Of the user's other solvers, those stay that a race or a stop names."""
    views = [stop.view for stop in chapter.stops]
    choices = [chapter.compare, *(view.compare for view in views), *(view.solver for view in views)]
    named = {name for choice in choices if choice for name in choice.split(",")}
    kept = (each for each in chapter.user_solvers if each.title in named and each.title != solver.title)
    return replace(chapter, solver=solver.title, user_solvers=(*kept, solver))


def with_solvers_of(earlier: Chapter, chapter: Chapter) -> Chapter:
    """The user's solvers go along to another maze, unless that brings its own."""
    if chapter.user_solvers:
        return chapter
    is_chosen = earlier.user_solver and chapter.rule != "collect"
    return replace(chapter, user_solvers=earlier.user_solvers, solver=earlier.solver if is_chosen else chapter.solver)


def with_origin(chapter: Chapter, origin: Settings | Plane) -> Chapter:
    """Another maze, searched in the same way. Markers and edits belong to the old one."""
    fresh = Chapter(origin, rule=chapter.rule, solver=chapter.solver, title=chapter.title, stops=chapter.stops)
    fresh = replace(fresh, user_solvers=chapter.user_solvers)
    if isinstance(origin, Plane):
        return with_default_solver(chapter, replace(fresh, rule="shortest"))
    terrain_seed = None if chapter.terrain_seed is None else origin.seed
    name = chapter.name if chapter.settings and origin.shape else ""
    fresh = replace(fresh, name=name, compare=chapter.compare, terrain_seed=terrain_seed)
    return checked(with_default_solver(chapter, fresh))


def with_seed(chapter: Chapter, settings: Settings, seed: int) -> Chapter:
    """A new maze of the same kind. A finite one has these settings."""
    origin = replace(chapter.plane, seed=seed, at=(0, 0)) if chapter.plane else replace(settings, seed=seed)
    return with_origin(chapter, origin)


def starting_at(chapter: Chapter, square: Position) -> Chapter:
    """The endless maze, with a new course that begins there."""
    if not chapter.plane:
        raise BadInput("That is for the endless maze.")
    return with_origin(chapter, replace(chapter.plane, at=square))


def is_same_kind(chapter: Chapter, origin: Settings | Maze | Plane) -> bool:
    """Whether both are endless, or both have an edge."""
    return bool(chapter.plane) == isinstance(origin, Plane)


def checked(chapter: Chapter) -> Chapter:
    """The same chapter, if its rule, solver and comparison go together."""
    check_rule(chapter.rule, chapter.solver_choice, len(chapter.treasures))
    check_comparison(chapter)
    return chapter


def with_pick(chapter: Chapter, pick: Pick) -> Chapter:
    """The maze will differ from here on, so some markers may turn out to be under walls. See `Chapter.fitted`."""
    settings = chapter.settings
    assert settings
    if settings.sample:  # the later picks were for a field that will now never come about
        picks = [other for other in settings.picks if other.after < pick.after]
    else:
        picks = [other for other in settings.picks if (other.x, other.y) != (pick.x, pick.y)]
    return replace(chapter, origin=replace(settings, picks=(*picks, pick)))
