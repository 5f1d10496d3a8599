from dataclasses import replace

import numpy as np
import pytest

from mazeviz import Maze, Settings, build
from mazeviz.engine.tile_rule import grow
from mazeviz.model.built_in_talk import STORY
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import BEGINNING, END, MAZE_READY, Moment, Phase
from mazeviz.model.placed_stops import placed_stops
from mazeviz.model.player import Player
from mazeviz.model.timeline import Timeline
from mazeviz.model.walker import MazeCourse, Walker
from tests import plain


def solved(settings):
    timeline = Timeline(Chapter(settings, goals=(build(settings).default_goal,)))
    list(timeline.work())
    return timeline


@pytest.mark.parametrize("style", ["connected", "classic"])
def test_the_history_gives_back_every_step_of_the_engine(style):
    settings = Settings(9, 6, 3, 3, style)
    growing = solved(settings).board.growth
    cells = growing.history.tiles * (growing.history.decided == 1)
    for number, step in enumerate((step for step in grow(settings) if step.x.size), 2):
        cells[step.y, step.x] = step.sets
        moment = Moment(Phase.GROW, number)
        assert [[growing.cell((x, y), moment).tiles for x in range(9)] for y in range(6)] == cells.tolist()
        counts = np.bitwise_count(cells)
        assert growing.counts(moment)[:2] == ((counts == 1).sum(), (counts > 1).sum())
    assert [summary.kind for summary in growing.summaries[number:]] == ["done"]


@pytest.mark.parametrize("size", [(8, 5), (28, 16), (300, 200), (900, 2)])
def test_the_pace_is_the_same_at_any_size(size):
    timeline = solved(Settings(*size, 7))
    assert 10 <= timeline.tracks[Phase.GROW].seconds <= 15
    assert 3 <= timeline.tracks[Phase.SEARCH].seconds <= 6
    assert timeline.tracks[Phase.TRACE].seconds == 2


@pytest.mark.parametrize("how", ["step", "fine_step"])
def test_stepping_back_retraces_stepping_forward_across_all_phases(how):
    player = Player(solved(Settings(7, 5, 2, style="winding")))
    player.eased = False
    moments = [BEGINNING]
    while not player.timeline.at_end(player.moment):
        getattr(player, how)(1)
        moments.append(player.moment)
    assert moments == sorted(set(moments))
    assert {moment.phase for moment in moments} == set(Phase)
    for moment in reversed(moments[:-1]):
        getattr(player, how)(-1)
        assert player.moment == moment


def test_fine_steps_through_the_search_follow_a_textbook_queue():
    player = Player(solved(Settings(6, 4, 1)))
    timeline = player.timeline
    parents = plain.queue_search(timeline.board.maze, timeline.board.maze.start)
    player.hold(MAZE_READY)
    expanded = []
    while player.moment.phase < Phase.TRACE:
        player.fine_step(1)
        if square := timeline.part_at(player.moment):
            expanded.append(square)
            tree, queue = timeline.board.search.tree, timeline.board.search.frontier(player.moment)
            adders = set(expanded) - set(timeline.board.maze.goals)
            waiting = [child for child, parent in parents.items() if parent in adders and child not in expanded]
            assert [tree.position(index) for index in queue] == waiting
    assert len(expanded) > 20 and expanded == list(parents)[: len(expanded)]


def test_a_moment_that_is_not_known_yet_is_reached_when_it_is():
    player = Player(Timeline(Chapter(Settings(700, 500))))
    player.seek(END)
    assert player.moment.phase == Phase.GROW
    list(player.timeline.work())
    assert player.moment == MAZE_READY


@pytest.mark.parametrize("seed", range(16))
def test_the_story_keeps_its_order_whatever_the_first_tile(seed):
    stops = placed_stops(solved(Settings(seed=seed)), STORY)
    assert [stop.moment for stop in stops] == sorted(stop.moment for stop in stops)
    assert {"first", "sweep", "collapse", "spark", "doors", "queue", "route"} <= {stop.stop.at for stop in stops}


def test_a_change_reuses_what_still_holds_and_leaves_the_old_timeline_whole():
    first = solved(Settings())
    other_goal = Timeline(replace(first.chapter, goals=(first.board.maze.start,)), first)
    assert other_goal.board.growth is first.board.growth and other_goal.board.history is first.board.history
    assert Timeline(replace(first.chapter, stops=()), first).complete

    unfinished = Timeline(first.chapter)
    Timeline(Chapter(Settings(seed=1)), unfinished)
    list(unfinished.work())
    assert unfinished.board.solution.route == first.board.solution.route


@pytest.mark.parametrize("size", [(5, 4), (60, 45), (230, 150)])
def test_a_square_is_alive_for_as_long_as_it_leads_to_the_frontier(size):
    board = solved(Settings(*size, 3)).board
    parents, until = plain.queue_search(board.maze, board.maze.start), {}
    for square, parent in reversed(parents.items()):
        until.setdefault(square, board.history.tree.cost_to(square) + 1)
        until[parent] = max(until.get(parent, 0), until[square])
    assert board.history.until[board.history.tree.indices(parents)].tolist() == [until[square] for square in parents]


def test_the_walker_runs_to_junctions():
    rows = ["#########", "#       #", "#### ## #", "#### ####", "#########", "#       #"]
    walker = Walker(MazeCourse(plain.drawn(rows, start=(1, 1)), []), [(1, 1)])
    stops = []
    for way in (0, -1), (1, 0), (1, 0), (0, 1):
        walker.move(way, run=True)
        stops.append(walker.position)
    assert stops == [(1, 1), (4, 1), (7, 1), (7, 2)]
    assert walker.moves == 7


def test_the_lantern_sees_over_walls_to_a_set_distance():
    seen = MazeCourse(Maze(np.arange(21 * 21).reshape(21, 21) != 220), [(10, 10)]).seen
    assert (seen == (np.hypot(*(np.indices((21, 21)) - 10)) <= 7.5)).all()


def test_the_walker_stays_inside_an_open_grid():
    walker = Walker(MazeCourse(Maze(np.zeros((2, 3))), []), [(0, 0)])
    walker.move((-1, 0))
    walker.move((1, 0), run=True)
    assert walker.trail == [(0, 0), (1, 0), (2, 0)]
