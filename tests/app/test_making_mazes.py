"""Weights, shapes, blank boards and costs, in the window."""

import shlex
from dataclasses import replace
from math import dist, pi

import numpy as np
import pytest
from PIL import Image, ImageDraw

from mazeviz.app.commands.file import command_line
from mazeviz.app.modes.tools import WALLS
from mazeviz.cli.loading import check_options, load
from mazeviz.cli.options import parse
from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import Settings
from mazeviz.engine.terrain import terrain
from mazeviz.engine.weights import EVEN
from mazeviz.files.shapes import mask_of_words
from mazeviz.model.chapter import Chapter, Plane
from mazeviz.model.comparisons import COMPARISONS
from mazeviz.model.examples import EXAMPLES
from mazeviz.model.moment import Moment, Phase
from mazeviz.model.timeline import Timeline
from tests.driver import Driver


def blank(size="6x3"):
    return Driver().run("maze.blank").write(size).press("Enter")


def test_a_slider_regrows_the_same_seed_at_the_same_moment():
    driver = Driver().hold(Phase.GROW, 9).run("maze.weights").press("Down 7")
    assert driver.chapter.settings == Settings(14, 8, 7, weights=(1, 7, 1, 1, 1, 1, 1, 1))
    assert driver.player.moment == Moment(Phase.GROW, 9)


def test_dragging_a_slider_is_one_step_of_undo():
    driver = Driver().run("maze.weights")
    rail = driver.ui.mouse.rect_of("Tile 3")
    driver.drag(*((x, rail.centery) for x in range(rail.left, rail.right, 10)))
    assert driver.chapter.settings.weights[2] == 9 and driver.run("edit.undo").chapter.settings.weights == EVEN


def test_a_preset_changes_the_endless_maze_where_the_walker_is():
    driver = Driver(Chapter(Plane(7, at=(500, 9)))).run("maze.weights").click_on("mixed")
    assert driver.chapter.plane.weights == "mixed" and dist(driver.walker.position, (500, 9)) < 5


def test_typed_words_give_a_shape():
    driver = Driver().run("maze.shape").write("Hi").press("Enter")
    assert (driver.chapter.settings.mask == mask_of_words("Hi")).all()


def test_a_chosen_picture_gives_a_shape():
    ImageDraw.Draw(logo := Image.new("RGBA", (90, 90))).ellipse((5, 5, 85, 85), "red")
    logo.save("logo.png")
    driver = Driver().run("maze.shape").click_on("Choose a picture…", "logo.png").rest()
    mask = driver.chapter.settings.mask
    assert mask.mean() == pytest.approx(pi / 4, abs=0.04) and not driver.dialog


def test_the_outside_of_a_shape_cannot_be_drawn_on():
    driver = Driver().run("maze.shape").write("L").press("Enter").run("play.end tool.wall")
    driver.point((driver.chapter.size[0] - 3, 2)).run("cursor.activate")
    assert not driver.chapter.edits and "outside the shape" in driver.message


def test_a_shape_keeps_its_proportions_at_another_size():
    driver = Driver().run("maze.shape").write("MAZE").press("Enter")
    before = driver.chapter.settings
    after = driver.run("maze.settings").press("Right").chapter.settings
    assert after.width > before.width and after.width / after.height == pytest.approx(before.width / before.height, 0.1)


def test_a_blank_board_has_its_route_and_the_wall_tool_at_once():
    driver = blank()
    assert driver.title == "solved in 3 steps - blank 6x3 - mazeviz" and driver.mode.tool is WALLS


def test_the_wall_tool_stays_away_once_it_has_been_put_away():
    assert blank().run("view.escape talk.present talk.stop").mode.tool is not WALLS


def test_the_route_follows_a_stroke_by_mouse():
    driver = blank()
    assert driver.drag(driver.pixel((2, 0)), driver.pixel((2, 1))).title.startswith("solved in 5 steps")


def test_a_stroke_by_keys_is_one_step_of_undo():
    driver = blank().point((2, 0)).run("stroke.down stroke.down")
    assert driver.title.startswith("no route") and not driver.run("edit.undo").chapter.edits


def test_the_first_paint_brings_dijkstra():
    driver = blank().run("tool.cost-9").point((2, 1)).run("cursor.activate")
    assert driver.caption == "Solved: the cheapest route costs 5, in 5 steps."


def test_digits_choose_the_cost_while_painting():
    assert blank().run("tool.paint").press("7").point((0, 0)).press("Enter").board.maze.costs[0, 0] == 7


def test_terrain_comes_from_the_seed():
    driver = Driver().run("maze.terrain")
    assert (driver.board.maze.costs == terrain(7, driver.chapter.size)).all()


def test_any_solvers_can_race():
    driver = blank().run("compare.choose").press("Down Space Enter")
    assert [board.chapter.solver for board in driver.app.timeline.boards] == ["bfs", "dfs", "astar"]


@pytest.mark.parametrize(("name", "measure"), [("greedy", "length"), ("swamp", "cost"), ("wandering", "length")])
def test_each_example_ends_on_its_lesson(name, measure):
    driver = Driver().run(f"example.{name}").rest()
    loser, winner = (getattr(board.solution, measure) for board in driver.app.timeline.boards)
    assert loser > winner and driver.caption == EXAMPLES[name].caption


@pytest.mark.parametrize(
    "commands", ["", "maze.terrain", "maze.terrain solver.bfs", "solver.astar", "rule.safe", "maze.blank"]
)
def test_the_copied_command_gives_the_same_maze(commands):
    driver = Driver(Chapter(Settings(14, 8, 3, 1, "classic", 30, weights="long")))
    chapter = driver.run(commands).press("Enter" if driver.dialog else "").chapter
    _, options = parse(shlex.split(command_line(chapter))[1:])
    check_options(options)
    copied = load(options).chapter
    assert replace(copied, origin=None if chapter.is_blank else copied.origin) == replace(
        chapter, origin=None if chapter.is_blank else chapter.origin
    )


@pytest.mark.parametrize("name", COMPARISONS)
def test_so_does_that_of_a_comparison(name):
    def boards(chapter):
        return [board.chapter.origin for board in Timeline(chapter).boards]

    chapter = Chapter(Settings(6, 4, 3, 3, "classic", 30, weights="long"), compare=name)
    _, options = parse(shlex.split(command_line(chapter))[1:])
    check_options(options)
    assert boards(load(options).chapter) == boards(chapter)


def test_breadth_first_search_comes_back_when_the_last_costs_go():
    assert Driver().run("maze.terrain maze.terrain").chapter.solver == "bfs"


def test_paint_lies_over_a_files_own_costs():
    maze = Maze(np.zeros((1, 4)), start=(0, 0), goals=[(3, 0)], costs=[[1, 50, 1, 1]])
    driver = Driver(Chapter.of(maze, "row")).run("play.end tool.cost-3").point((2, 0)).run("cursor.activate")
    assert driver.board.maze.costs.tolist() == [[1, 50, 3, 1]]


def test_a_shape_says_that_it_needs_its_file():
    assert "saved file" in Driver().run("maze.shape").press("Enter").run("edit.copy").message
