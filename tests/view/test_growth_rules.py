"""A toy growth rule, which has only what the interface asks for, goes through all that shows growth."""

import numpy as np
import pytest

from mazeviz import Maze, Settings, build, generate, solve
from mazeviz.engine import generate as generating
from mazeviz.engine.chance import draw
from mazeviz.engine.steps import watch
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import MAZE_READY, Moment, Phase
from mazeviz.model.tracks import generation
from mazeviz.model.tracks.growth import GrowthTrack
from mazeviz.view.inspector import BORDER, Explanation
from mazeviz.view.layers.ground import Ground
from mazeviz.view.layout import Look
from mazeviz.view.phases import VIEWS, caption_of, explanation_of
from mazeviz.view.scoreboard import figures
from mazeviz.view.track_view import GrowthView, draw_growth_code
from tests.driver import Driver
from tests.searches import finished, scene_at
from tests.sight import picture_of

SETTINGS = Settings(12, 8, 3, style="winding")


def grow_rows(settings):
    """Row by row, each cell becomes a room, and may open to the right or downwards."""
    walls, xs = np.ones((2 * settings.height + 2, 2 * settings.width + 2), bool), np.arange(settings.width)
    for y in range(settings.height):
        way = draw(settings.seed, "way", xs, np.array([y])) % 3
        walls[2 * y + 1, 1:-1:2], walls[2 * y + 1, 2:-1:2], walls[2 * y + 2, 1:-1:2] = False, way != 0, way != 1
        yield walls.copy()
    return Maze(walls)


class RowTrack(GrowthTrack):
    unit = "row"

    def __init__(self, settings):
        super().__init__(settings)
        self.walls = [np.ones((2 * settings.height + 2, 2 * settings.width + 2), bool)]

    def record(self):
        return watch(grow_rows(self.settings), self.add)

    def add(self, walls):
        self.walls.append(walls)
        self.length += 1

    def percent_grown(self, step):
        return 100 * step // self.settings.height


ROW_VIEW = GrowthView(
    board=lambda context, rows: Ground(context, rows.walls[int(context.now)]).draw(),
    panel=lambda column, scene, rows: column.title("Row by row"),
    caption=lambda scene, rows: f"Row {scene.moment.current} is carved.",
    code_panel=lambda column, scene, rows: draw_growth_code(column, scene, rows, ["carve each row"], [0]),
    explain=lambda scene, rows, square: Explanation(bool(rows.walls[-1][square[::-1]]), "Its row was carved so."),
    marks=lambda context, rows: None,
)


@pytest.fixture(autouse=True)
def toy_rule(monkeypatch):
    for module in generating, generation:
        monkeypatch.setattr(module, "growth_rule_of", lambda settings: grow_rows)
    monkeypatch.setitem(generation.GROWTH_TRACKS, grow_rows, RowTrack)
    monkeypatch.setitem(VIEWS, RowTrack, ROW_VIEW)


def test_its_maze_is_finished_and_searched_alike_in_the_library_and_on_the_timeline():
    timeline = finished(Chapter(SETTINGS, takes_default_goal=True))
    assert "doors" in [step.kind for step in list(generate(SETTINGS))[SETTINGS.height :]]
    assert list(timeline.tracks) == list(Phase) and timeline.tracks[Phase.GROW].length == SETTINGS.height
    assert (timeline.board.maze.walls == build(SETTINGS).walls).all()
    assert timeline.board.solution.route == solve(build(SETTINGS)).route is not None


def test_the_renderer_shows_each_of_its_steps():
    scene = scene_at(finished(Chapter(SETTINGS)), Moment(Phase.GROW, 3), look=Look())
    picture = picture_of(scene)
    assert [picture.is_wall(5, 2 * y + 1) for y in range(8)] == [False] * 3 + [True] * 5
    assert caption_of(scene) == "Row 3 is carved."


def test_it_explains_its_own_squares_but_not_the_border():
    timeline = finished(Chapter(SETTINGS))
    assert explanation_of(scene_at(timeline, MAZE_READY, cursor=(2, 2))).sentence == "Its row was carved so."
    assert explanation_of(scene_at(timeline, MAZE_READY, cursor=(0, 2))) is BORDER


def test_a_comparison_counts_in_its_unit():
    timeline, moment = finished(Chapter(SETTINGS, compare="styles")), Moment(Phase.GROW, 2)
    assert caption_of(scene_at(timeline, moment)).endswith("This is row 2.")
    assert [figures(board, moment) for board in timeline.boards] == [["25% grown"]] * 3
    assert all(figures(board, MAZE_READY)[-1] == "8 rows" for board in timeline.boards)
    assert picture_of(scene_at(timeline, moment, look=Look())).mask("maybe_wall")[1000:, :500].any()  # the bars


@pytest.mark.parametrize("commands", ["", "search.code", "compare.styles"])
def test_the_window_plays_it_to_the_end(commands):
    driver = Driver(Chapter(SETTINGS, takes_default_goal=True)).run(commands)
    for phase in Phase.GROW, Phase.DOORS:
        driver.hold(phase, 2).point((5, 5)).tick(0)
    assert driver.run("play.end").rest().title.startswith(("solved", "compared"))
