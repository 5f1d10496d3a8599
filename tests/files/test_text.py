from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazeviz import BadInput, Maze, Settings, build, solve
from mazeviz.files.formats.txt import write_text
from mazeviz.files.opening import open_file
from mazeviz.files.plausibility import reading_order
from mazeviz.files.text.reader import read_text
from tests.plain import OTHERS

CLEAN = "#######\n#S $  #\n# ### #\n# !  G#\n#######\n"


def rewritten(text):
    reading = read_text(text.encode())
    assert reading.question is None
    return write_text(reading.maze).decode()


@pytest.mark.skipif(not OTHERS.is_dir(), reason="needs other people's maze files, which are not in the project")
@pytest.mark.parametrize(
    ("name", "start", "goal", "length"),
    [
        ("tiny.png", (3, 0), (7, 9), 15),
        ("normal.png", (3, 0), (31, 40), 308),
        ("braid200.png", (97, 0), (185, 200), 596),
        ("tinyMaze.lay", (5, 1), (1, 5), 8),
        ("mediumMaze.lay", (34, 1), (1, 16), 68),
        ("maze1.txt", (0, 5), (5, 0), 10),
    ],
)
def test_other_peoples_mazes_come_out_right(name, start, goal, length):
    maze = open_file(OTHERS / name).maze()
    assert (maze.start, maze.goals, solve(maze).length) == (start, (goal,), length)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace("\n", "  \t\n"),
        CLEAN.replace("#\n# #", "#\n\n# #"),
        "\ufeff" + CLEAN.rstrip(),
        "\n\n" + CLEAN + "\n \n",
        "".join(f"    {line}\n" for line in CLEAN.splitlines()),
        "".join(f"\t{line}\n" for line in CLEAN.splitlines()),
        "Maze #1 of #3\n=====\n```\n" + CLEAN + "```",
        "# My maze\n#\n" + CLEAN,
        CLEAN.replace(" ", "\xa0"),
        CLEAN.lower(),
        CLEAN.replace("#", "█"),
        CLEAN.replace("S", "A").replace("G", "B"),
        CLEAN.replace(" ", ".").replace("G", "E"),
        CLEAN.replace("#", "%").replace("S", "P").replace("G", ".").replace("$", "o").replace("!", "G"),
        CLEAN.replace("$  #", "$**#"),
    ],
)
def test_a_maze_as_people_save_it_reads_like_a_clean_one(text):
    assert rewritten(text) == CLEAN


@pytest.mark.parametrize("title", ["# My maze", "Maze #3", "## Week 2 ##", "# Level", "Лабиринт", "100% solvable"])
def test_a_title_is_skipped_and_named(title):
    reading = read_text(f"{title}\n\n{CLEAN}by Class 4\n".encode())
    assert write_text(reading.maze).decode() == CLEAN
    assert list(reading.notes) == [f"skipped line 1 as a title: {title}", "skipped line 8 as a title: by Class 4"]


@pytest.mark.parametrize(
    "text",
    [
        "##oops#\n" + CLEAN,
        CLEAN + "###### exit\n",
        CLEAN + "#     #  note\n",
        CLEAN + "# why #\n",
        CLEAN + "####### exit\n",
        "S      <- start\n# #### #\n#     G#\n",
        "S..xy...\n.###.#.#\n.......E\n",
        CLEAN.replace("$", "\t"),
    ],
)
def test_a_damaged_row_raises_a_question(text):
    assert read_text(text.encode()).question


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("just words", "holds no maze"),
        ("###", "no floor"),
        ("#" * 4097, "4,096 squares a side"),
        ("# #\n" * 4097, "4,096 squares a side"),
        (("$" * 200 + ".\n") * 51, "10,000 markers"),
    ],
)
def test_what_is_not_a_maze_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_text(text.encode())


@pytest.mark.parametrize(
    ("text", "length"),
    [
        ("#S#####\n# ### #\n       \n# ### #\n#####G#", 8),
        ("S #  \n     \n  #  \n     \n  # G", 8),
    ],
)
def test_rows_of_spaces_are_floor_and_indentation_is_not(text, length):
    assert solve(read_text(text.encode()).maze).length == length


def test_an_old_code_page_is_refused_with_the_remedy():
    with pytest.raises(BadInput, match="save a text maze as UTF-8"):
        read_text(CLEAN.replace("#", "█").encode("cp437"))


def test_short_rows_end_in_floor():
    assert solve(read_text(b"#B##\n#\n### \nA").maze).length == 8


def random_board(chance):
    """From blank to dense, with or without an outer wall, which may be thick; perhaps with costs."""
    rng = np.random.default_rng(chance.getrandbits(32))
    shape = [chance.choice([1, 2, 3, 4, 5, 8, 20]) for _ in "yx"]
    walls = rng.random(shape) < chance.choice([0, 0, 0.1, 0.3, 0.6])
    walls.flat[chance.randrange(walls.size)] = False
    walls = np.pad(
        walls.repeat(chance.choice([1, 1, 1, 2]), axis=1), chance.choice([0, 0, 1, 2, 4]), constant_values=True
    )
    palette = chance.choice([[1], [1], [1], [3], [1, 3], [1, 1, 1, 1, 9], [1, 3, 9], range(1, 10), range(1, 256)])
    floor = [(x, y) for y, x in np.argwhere(~walls).tolist()]
    kinds = dict(zip(chance.sample(floor, len(floor)), chance.choice(["SG", "SG", "SGG$!$", "SG!!!!"]), strict=False))
    (start,), goals, treasures, hazards = (tuple(at for at in floor if kinds.get(at) == kind) for kind in "SG$!")
    if not goals or chance.random() < 0.1:
        goals = (start, *goals[1:])
    return Maze(walls, None, start, goals, treasures, hazards, np.where(walls, 1, rng.choice(palette, walls.shape)))


def contents(maze):
    costs = np.ones(maze.walls.shape, int) if maze.costs is None else maze.costs
    return maze.walls.tolist(), costs.tolist(), maze.start, maze.goals, maze.treasures, maze.hazards


def test_our_own_text_reads_back_the_same():
    for seed in range(1000):
        chance = Random(seed)
        maze = random_board(chance)
        route = chance.choice([None, solve(maze, solver=chance.choice(["bfs", "dfs"])).route])
        reading = read_text(write_text(maze, route or ()))
        assert reading.question is None and contents(reading.maze) == contents(maze), seed


def with_shared_squares(chance, maze):
    """The maze with more treasures and hazards, which may stand on the start and on each other."""
    squares = [maze.start, *maze.goals, *maze.treasures, *maze.hazards]
    more = {
        kind: tuple(sorted({*getattr(maze, kind), *chance.choices(squares, k=chance.randrange(3))}, key=reading_order))
        for kind in ("treasures", "hazards")
    }
    return replace(maze, **more)


def test_markers_that_share_a_square_read_back():
    for seed in range(400):
        chance = Random(seed)
        maze = with_shared_squares(chance, random_board(chance))
        text = write_text(maze)
        reading = read_text(chance.choice([text, text.replace(b"\n", b"\r\n"), text.rstrip(b"\n")]))
        assert reading.question is None and contents(reading.maze) == contents(maze), seed


def test_a_last_line_names_the_marker_that_another_covers():
    maze = Maze([[0, 0, 0]], start=(0, 0), goals=((2, 0),), treasures=((0, 0), (1, 0)), hazards=((1, 0), (2, 0)))
    assert write_text(maze) == b"S!G\ntreasure also at 0,0 1,0\nhazard also at 2,0\n"


@pytest.mark.parametrize("line", ["Hazard also at 5, 3", '"hazard also at 5","3",', " hazard also at (5;3) "])
def test_a_listed_marker_may_be_typed_in_other_ways(line):
    assert rewritten(CLEAN + line) == CLEAN + "hazard also at 5,3\n"


@pytest.mark.parametrize(("square", "cause"), [("0,0", "the hazard 0,0 is on a wall"), ("5,x", "two whole numbers")])
def test_a_listed_marker_that_is_on_no_floor_is_refused(square, cause):
    with pytest.raises(BadInput, match=cause):
        read_text(f"{CLEAN}hazard also at {square}\n".encode())


@pytest.mark.parametrize("costs", [[1], [1, 3, 9], [1, 200]])
@pytest.mark.parametrize("seed", range(8))
def test_the_outside_of_a_shape_is_blank_and_reads_back(seed, costs):
    rng = np.random.default_rng(seed)
    mask = np.pad(rng.random((5, 7)) < 0.6, seed % 3)
    maze = build(Settings(*mask.T.shape, seed, mask=mask))
    goal = maze.default_goal if seed % 4 else maze.default_start
    costs = np.where(maze.walls, 1, rng.choice(costs, maze.walls.shape))
    maze = replace(maze, start=maze.default_start, goals=(goal,), hazards=(goal,) * (seed % 2), costs=costs)
    text = write_text(maze, solve(maze).route or ())
    assert text.count(b"#") == np.count_nonzero(maze.walls & ~maze.outside)
    reading = read_text(text)
    assert reading.question is None and contents(reading.maze) == contents(maze)
    assert not maze.outside.any() or np.array_equal(reading.maze.outside, maze.outside)


def test_costs_are_written_in_columns_and_a_marker_carries_its_cost():
    maze = Maze([[0, 0, 0], [1, 0, 0]], start=(0, 0), goals=((2, 0),), costs=[[1, 9, 3], [1, 1, 3]])
    assert write_text(maze, [(0, 0), (1, 0), (2, 0)]) == b" S *9 G3\n #  1  3\n"


def test_our_own_stripes_are_not_taken_for_spacing():
    maze = Maze([[1, 0, 1, 0, 1, 0, 1, 0, 1]] * 3)
    assert (read_text(write_text(maze)).maze.walls == maze.walls).all()


SOUPS = ["##  ..%█SGABEPo$!*x\n\n\r\t", "0011-9 ,,SG*\n\n", "++--||__  S\n\n", '[[]]{}01,,"# \n', "9C36AF\n"]


@given(st.sampled_from(SOUPS).flatmap(lambda soup: st.text(soup, max_size=60)) | st.text() | st.binary())
def test_any_text_is_read_or_clearly_refused(text):
    try:
        reading = read_text(text if isinstance(text, bytes) else text.encode())
        assert "\n" not in reading.question.doubt if reading.question else solve(reading.maze).tree
    except BadInput as error:
        assert str(error) and "\n" not in str(error)


def test_lines_of_numbers_share_one_note():
    assert read_text(f"13 17\n1 15\n9 3\n{CLEAN}".encode()).notes == (
        "took the numbers 13 17 / 1 15 / 9 3 for its header",
    )
