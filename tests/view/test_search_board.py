"""What the board shows of a search, square by square, beside what the plain rules say."""

from itertools import combinations, pairwise

import numpy as np
import pytest

from mazeviz import Settings, build, solve
from mazeviz.engine.solvers import SOLVERS
from mazeviz.engine.steps import run
from mazeviz.model.moment import Moment, Phase
from mazeviz.view.graphics.colour import rgb
from mazeviz.view.graphics.theme import THEMES
from mazeviz.view.layout import Look
from mazeviz.view.scoreboard import figures
from mazeviz.view.search import numbers
from tests import plain
from tests.searches import GROWN, SWAMP, Frame, finished, scene_at

SMALL = 900, 600  # a window in which the grown maze shows lines, not numbers
MAZE = finished(GROWN).board.maze
PARENTS = plain.queue_search(MAZE, MAZE.start)
CLEAR = {square for square in PARENTS if abs(np.subtract(square, [MAZE.start, *MAZE.goals])).sum(axis=1).min() > 2}


def path_to(square):
    return plain.rules.route(PARENTS, square)


def links(pairs):
    return {frozenset(pair) for pair in pairs if set(pair) <= CLEAR}


@pytest.mark.parametrize("distance", [9, 20, 33])
def test_the_tree_links_each_square_to_its_parent(distance):
    reached = {square: parent for square, parent in PARENTS.items() if len(path_to(square)) <= distance + 1}
    assert set(Frame(scene_at(finished(GROWN), distance + 1), SMALL).links(CLEAR & {*reached})) == links(
        reached.items()
    )


@pytest.mark.parametrize("solver", ["dfs", "astar", "dijkstra"])
def test_the_board_shows_the_tree_of_any_solver(solver):
    taken = dict(list(plain.taken_by(solver, MAZE).items())[:50])
    assert set(Frame(scene_at(finished(GROWN, solver=solver), 50), SMALL).links(CLEAR & {*taken})) == links(
        taken.items()
    )


@pytest.mark.parametrize("moves", [8, 25])
def test_the_route_is_traced_from_the_goal_back(moves):
    frame, route = Frame(scene_at(finished(GROWN), Moment(Phase.TRACE, moves)), SMALL), solve(MAZE).route[::-1]
    lit = {pair for pair, ink in frame.links(CLEAR).items() if abs(ink - rgb(frame.theme.route)).sum() < 90}
    assert links(pairwise(route[:moves])) <= lit <= links(pairwise(route[: moves + 1]))


def test_branches_that_lead_to_the_frontier_are_brighter_than_old_dead_ends():
    paths = [path_to(square) for square in PARENTS]
    alive, recent = ({square for path in paths if low <= len(path) <= 31 for square in path} for low in (31, 27))
    reached = {path[-1] for path in paths if len(path) <= 31}
    inks = Frame(scene_at(finished(GROWN), 31), SMALL).links(CLEAR & reached)
    living = [ink.sum() for pair, ink in inks.items() if pair <= alive]
    dead = [ink.sum() for pair, ink in inks.items() if not pair <= recent]
    assert min(living) > np.median(dead) and np.median(living) > max(dead)


def numbers_on(scene, monkeypatch, size=(1280, 720)):
    """The texts on each square, in the order drawn."""
    shown, texts, number, place = {}, {}, numbers.number, numbers.place

    def noting_number(text, *args):
        texts[id(sprite := number(text, *args))] = text
        return sprite

    def noting_place(context, sprites, anchors, *args):
        for sprite, anchor in zip(sprites, anchors, strict=True):
            shown.setdefault(context.camera.square_at(anchor), []).append(texts[id(sprite)])
        place(context, sprites, anchors, *args)

    monkeypatch.setattr(numbers, "number", noting_number)
    monkeypatch.setattr(numbers, "place", noting_place)
    Frame(scene, size)
    return shown


@pytest.mark.parametrize("solver", ["bfs", "dijkstra"])
def test_close_up_each_square_that_was_seen_has_one_number_its_cost_so_far(solver, monkeypatch):
    scene = scene_at(finished(SWAMP, solver=solver), paused=True)
    shown, maze = numbers_on(scene, monkeypatch), scene.board.maze
    assert len(shown) == scene.board.search.progress(scene.moment).seen
    solutions = {square: solve(maze, goal=square, solver=solver) for square in shown}
    assert shown == {square: [str(each.length if solver == "bfs" else each.cost)] for square, each in solutions.items()}


def test_close_up_a_star_also_shows_the_heuristic_and_the_sum(monkeypatch):
    assert numbers_on(scene_at(finished(SWAMP, solver="astar")), monkeypatch)[2, 2] == ["4", "+6=10"]


def test_the_default_maze_shows_no_numbers_however_large_the_screen(monkeypatch):
    timeline = finished(GROWN, origin=Settings(), goals=(build(Settings()).default_goal,))
    assert not numbers_on(scene_at(timeline), monkeypatch, (3840, 2160))


@pytest.mark.parametrize("theme", THEMES)
def test_side_by_side_the_explored_floor_is_filled_in(theme):
    frame = Frame(scene_at(finished(GROWN, compare="bfs,dfs"), 100, look=Look(theme=theme)), SMALL)
    queue = list(PARENTS)
    explored, unexplored = ([frame.colour(x + 0.3, y + 0.3) for x, y in part] for part in (queue[9:90], queue[150:-9]))
    assert abs(np.median(explored, axis=0) - np.median(unexplored, axis=0)).sum() > 90


@pytest.mark.parametrize("size", [(800, 600), (1280, 720), (600, 900)])
@pytest.mark.parametrize(
    ("chapter", "compare"), [(GROWN, "solvers"), (SWAMP, "solvers"), (SWAMP, "bfs,dijkstra,astar")]
)
def test_boards_keep_their_labels_and_stay_apart(chapter, compare, size):
    scene = scene_at(finished(chapter, compare=compare))
    frame = Frame(scene, size)
    for board in scene.timeline.boards:
        assert {board.label, " · ".join(figures(board, Moment(Phase.TRACE, 1)))} <= set(frame.texts)
    assert not any(one.colliderect(other) for one, other in combinations(frame.areas, 2))


def unfolded(timeline, step=None):
    for board in timeline.boards:
        run(board.answer.diagram.compute())
    return Frame(scene_at(timeline, step, unfolding=1))


def test_unfolded_boards_share_one_axis():
    frame = unfolded(timeline := finished(GROWN, compare="solvers"))
    gold = (frame.pixels == rgb(frame.theme.route)).all(axis=2)
    widths = [np.ptp(np.nonzero(gold[area.left : area.right, area.top : area.bottom])[0]) for area in frame.areas]
    pitches = [width / board.solution.length for width, board in zip(widths, timeline.boards, strict=True)]
    assert len({board.solution.length for board in timeline.boards}) > 1 and max(pitches) < 1.03 * min(pitches)


@pytest.mark.parametrize("solver", SOLVERS)
def test_the_axis_of_the_unfolded_tree_names_what_the_solver_counts(solver):
    assert unfolded(finished(SWAMP, solver=solver), 3).texts[0] == ("cost" if SOLVERS[solver].uses_costs else "steps")
