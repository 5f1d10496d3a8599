"""A search that is nothing but a list of expansions, their parents and a route is played and drawn like any other."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from mazeviz import Maze
from mazeviz.engine.search_tree import EAST, MOVES, ROOT
from mazeviz.engine.solvers import SOLVERS, Solver
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import Moment, Phase
from mazeviz.view.graphics.colour import rgb
from mazeviz.view.phases import caption_of
from mazeviz.view.scoreboard import figures
from tests.driver import Driver
from tests.searches import Frame, finished, scene_at

# In an order that no built-in solver has. It goes on past the goal, and its route is neither on its tree nor the best.
EXPANSIONS = [(1, 1), (2, 1), (1, 2), (3, 1), (3, 2), (4, 2), (4, 1), (4, 3)]
PARENTS = [None, (1, 1), (1, 1), (2, 1), (3, 1), (3, 2), (4, 2), (4, 2)]
ROUTE = [(1, 1), (1, 2), (1, 3), (2, 3), (3, 3), (4, 3), (4, 2), (4, 1)]
CHAPTER = replace(Chapter.of(Maze(np.zeros((40, 60)), start=ROUTE[0], goals=[ROUTE[-1]]), "open"), solver="listed")


class Listed(Solver):
    def spread(self, task, tree, goals):
        for square, parent in zip(EXPANSIONS, PARENTS, strict=True):
            index = tree.index(square)
            tree.came_from[index] = EAST + MOVES.index(tuple(np.subtract(square, parent))) if parent else ROOT
            tree.cost_so_far[index] = tree.cost_to(parent) + 1 if parent else 0
            tree.order[tree.size] = index
            tree.ends.append(tree.size + 1)
            yield

    def route(self, task, tree):
        yield
        return len(EXPANSIONS), np.array(tree.indices(ROUTE))


@pytest.fixture(autouse=True)
def listed(monkeypatch):
    monkeypatch.setitem(SOLVERS, "listed", Listed("Listed", "It was written down beforehand."))


def test_each_step_is_one_expansion():
    timeline = finished(CHAPTER)
    search = timeline.board.search
    assert [search.square_of(step + 1) for step in range(search.length)] == EXPANSIONS
    assert caption_of(scene_at(timeline, 7)) == "Listed search takes square 4, 1: 7 expanded, 12 waiting."
    assert caption_of(scene_at(timeline)) == "Solved in 7 steps: that is 4 more than the shortest route."


def test_the_board_shows_its_parents_and_then_its_route():
    timeline, near = finished(CHAPTER), {(x, y) for x in range(2, 5) for y in (2, 3)}
    assert set(Frame(scene_at(timeline, 8)).links({(3, 2), (4, 2), (4, 3)})) == {
        frozenset([(3, 2), (4, 2)]),
        frozenset([(4, 2), (4, 3)]),
    }
    frame = Frame(scene_at(timeline))
    lit = {pair for pair, ink in frame.links(near).items() if abs(ink - rgb(frame.theme.route)).sum() < 90}
    assert lit == set(map(frozenset, pairwise(ROUTE[3:-1])))


def test_it_races():
    board = finished(CHAPTER, compare="listed,bfs").boards[0]
    assert figures(board, Moment(Phase.TRACE, 1)) == ["7 steps (+4)", "8 expanded"]


@pytest.mark.parametrize("commands", ["view.fit", "search.unfold", "view.zoom_in " * 5])
def test_the_window_steps_through_it(commands):
    driver = Driver(CHAPTER).run("play.end").point((2, 2)).run(commands).hold(Phase.SEARCH, 1).point((2, 2))
    assert driver.run("play.forward " * 14).rest().title.startswith("solved in 7 steps")
