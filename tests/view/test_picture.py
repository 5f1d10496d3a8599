"""What the board shows of a maze, square by square, beside what the plain rules say."""

import random
from itertools import pairwise, product

import numpy as np
import pygame
import pytest

from mazeviz import Maze, Settings, build
from mazeviz.engine.settings import Pick
from mazeviz.engine.terrain import terrain
from mazeviz.engine.tile_rule import grow
from mazeviz.engine.tiles import members
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import END, MAZE_READY, Moment, Phase
from mazeviz.model.stop import Overlays
from mazeviz.model.walker import MazeCourse, Walker
from mazeviz.view.graphics.canvas import Canvas
from mazeviz.view.graphics.colour import rgb
from mazeviz.view.graphics.pixels import blank
from mazeviz.view.graphics.theme import THEMES, load_theme
from mazeviz.view.layers.board_context import BoardContext
from mazeviz.view.layers.fog import Fog
from mazeviz.view.layers.ground import Ground
from mazeviz.view.layers.markers import draw_markers
from mazeviz.view.layers.paths import draw_burst
from mazeviz.view.layers.viewport import viewport_for
from mazeviz.view.layout import Look
from mazeviz.view.phases import caption_of
from mazeviz.view.renderer import Renderer
from tests import plain
from tests.searches import finished, scene_at
from tests.sight import Picture, apart, picture_of

SETTINGS = Settings(15, 8, 5)
MAZE = build(SETTINGS)
CLEAN = Look(clean=True)
RING = np.hypot(*np.mgrid[-1:1:20j, -1:1:30j]) // 0.5 == 1  # a mask with a hole
COSTS = Maze(np.zeros((4, 12)), start=(0, 0), costs=[[1] * 12, [1] * 12, [1, 3, 9, 99] * 3, [1] * 12])


def scene_of(origin, moment=MAZE_READY, **fields):
    return scene_at(finished(Chapter(origin)), moment, **{"look": CLEAN, **fields})


def grown(settings, sweeps, **fields):
    """The cells after so many sweeps and collapses, by the plain rules, and the scene of that moment."""
    fields_so_far = list(plain.grow(settings))[:sweeps]
    changes = sum((before != after).any() for before, after in pairwise(fields_so_far))
    return fields_so_far[-1], scene_of(settings, Moment(Phase.GROW, 2 + changes), **fields)


def squares_in(mask, away_from=(-9, -9)):
    return [(x, y) for y, x in np.argwhere(mask).tolist() if apart((x, y), away_from) > 4]


@pytest.mark.parametrize("size", [(1280, 720), (250, 150), (150, 90)])
@pytest.mark.parametrize("theme", THEMES)
def test_the_finished_maze_shows_its_walls(theme, size):
    picture = picture_of(scene_of(SETTINGS, look=Look(theme, clean=True, colonies=False)), size)
    squares = [(x, y) for x, y in squares_in(np.ones_like(MAZE.walls)) if x + y > 9]
    assert [picture.is_wall(x, y) for x, y in squares] == [MAZE.walls[y, x] for x, y in squares]


def test_walls_fuse_along_edges_and_are_thinner_than_their_squares():
    picture, walls = picture_of(scene_of(SETTINGS)), MAZE.walls
    squares = squares_in(walls[:, :-1], away_from=MAZE.default_start)
    assert [picture.is_wall(x + 0.42, y) for x, y in squares] == [walls[y, x + 1] for x, y in squares]


def test_walls_that_touch_at_a_corner_have_a_neck():
    picture, walls = picture_of(scene_of(SETTINGS)), MAZE.walls
    corners = squares_in(walls[:-1, :-1] & walls[1:, 1:] & ~walls[1:, :-1] & ~walls[:-1, 1:])
    assert corners and all(picture.is_wall(x + 0.5, y + 0.5) for x, y in corners)


@pytest.mark.parametrize("weights", ["even", (9, 1, 0, 3, 1, 0, 2, 5)])
def test_the_likelier_a_wall_is_the_larger_its_dot(weights):
    settings = Settings(14, 8, 11, weights=weights)
    cells, scene = grown(settings, 8)
    picture, dots = picture_of(scene), []
    for (x, y), corner in product(squares_in(np.bitwise_count(cells) > 1), product((0, 1), repeat=2)):
        tiles = {tile: settings.weights[tile] for tile in members(cells[y, x])}
        chance = sum(weight for tile, weight in tiles.items() if corner in plain.WALLS[tile]) / sum(tiles.values())
        dots.append((chance, picture.dot_area(2 * x + 1 + corner[0], 2 * y + 1 + corner[1])))
    assert {area > 0 for chance, area in dots if not chance} == {False}
    assert all(area < larger for (chance, area), (more, larger) in product(dots, dots) if more > chance + 0.1)


@pytest.mark.parametrize("theme", THEMES)
def test_floor_is_plainly_not_untouched_ground(theme):
    scenes = (scene_of(SETTINGS, at, look=Look(theme, clean=True)) for at in (Moment(Phase.GROW, 1), MAZE_READY))
    x, y = MAZE.default_goal
    assert apart(*(picture_of(scene).colour(x - 0.3, y - 0.3) for scene in scenes)) > 60


@pytest.mark.parametrize("sweeps", [4, 8, 11])
def test_beside_the_code_a_cell_shows_how_many_tiles_it_has(sweeps):
    cells, scene = grown(Settings(28, 16, 11), sweeps, look=Look(), overlays=Overlays(code_panel=True))
    picture, counts = picture_of(scene), np.bitwise_count(cells)
    shown = {(x, y): picture.digit(2 * x + 1.5, 2 * y + 1.5, 0.6) for x, y in squares_in(counts > 1)}
    assert shown and shown == {(x, y): counts[y, x] for x, y in shown}


@pytest.mark.parametrize(("look", "has_count"), [(Look(), True), (CLEAN, False)])
def test_only_the_cell_under_the_cursor_shows_its_count_and_never_on_a_clean_board(look, has_count):
    cells, scene = grown(Settings(28, 16, 11), 8, look=look)
    waiting = squares_in(np.bitwise_count(cells) > 1)
    scene.cursor = 2 * waiting[0][0] + 1, 2 * waiting[0][1] + 1
    picture = picture_of(scene)
    counted = [(x, y) for x, y in waiting if picture.digit(2 * x + 1.5, 2 * y + 1.5, 0.4)]
    assert counted == (waiting[:1] if has_count else [])


@pytest.mark.parametrize("sweeps", [1, 2, 5])
def test_in_a_close_up_a_cell_shows_just_its_own_tiles(sweeps):
    cells, scene = grown(Settings(6, 4, 7), sweeps, look=Look())
    waiting = squares_in(np.bitwise_count(cells) > 1)
    assert waiting
    for x, y in waiting:
        picture, shown = picture_of(scene, (1920, 1080), view=(2 * x + 2, 2 * y + 2, 128)), set()
        for across, down in set(product((-0.6, 0, 0.6), repeat=2)) - {(0, 0)}:
            inks = {
                (u, v): picture.colour(2 * x + 1.5 + across + (u - 0.5) / 4, 2 * y + 1.5 + down + (v - 0.5) / 4)
                for u, v in product((0, 1), repeat=2)
            }
            shown.add(frozenset(at for at, ink in inks.items() if apart(ink, rgb(picture.theme.maybe_floor)) > 250))
        assert shown - {frozenset()} == {frozenset(plain.WALLS[tile]) for tile in members(cells[y, x])}


def test_a_tile_that_is_picked_by_hand_appears_before_the_collapse():
    settings = Settings(6, 4, 7, picks=(Pick(4, 2, 4, 1),))
    growth = finished(Chapter(settings)).board.growth
    picture = picture_of(scene_of(settings, Moment(Phase.GROW, int(growth.history.decided[2, 4]))))
    assert [picture.is_wall(9.5, y) for y in (5, 6)] == [False, True]


def test_walls_of_one_colony_share_a_hue():
    settings, colonies = Settings(100, 56, 11), np.zeros((56, 100), int)
    for step in grow(settings, colonies=True):
        colonies[step.y, step.x] = step.colonies
    picture, walls = picture_of(scene_of(settings)), build(settings).walls
    for colony in np.argsort(-np.bincount(colonies.ravel()))[:4]:
        squares = squares_in(np.pad((colonies == colony).repeat(2, 0).repeat(2, 1), 1) & walls)
        hue = np.median([pygame.Color(*picture.colour(x, y).tolist()).hsva[0] for x, y in squares[::5]])
        assert abs(hue - pygame.Color(rgb(picture.theme.colonies[colony % 8])).hsva[0]) < 14


def test_plain_walls_have_one_colour():
    picture = picture_of(scene_of(SETTINGS, look=Look(clean=True, colonies=False)))
    assert {tuple(picture.colour(x, y)) for x, y in squares_in(MAZE.walls)} == {rgb(picture.theme.wall)}


def test_walls_keep_their_colours_while_doors_open():
    during, after = (picture_of(scene_of(SETTINGS, at)) for at in (Moment(Phase.DOORS, 1.5), MAZE_READY))
    assert max(apart(during.colour(x, y), after.colour(x, y)) for x, y in squares_in(MAZE.walls)) < 6


@pytest.mark.parametrize("phase", [Phase.DOORS, Phase.JOINS])
def test_each_step_of_the_finish_shows_the_walls_so_far(phase):
    timeline = finished(Chapter(Settings(15, 8, 5, style="winding")))
    track = timeline.tracks[phase]
    changed = [(x, y) for batch in track.batches for x, y in zip(batch.x, batch.y, strict=True)]
    for step in 1, 2, track.length:
        picture = picture_of(scene_at(timeline, Moment(phase, step), look=CLEAN))
        done = [picture.is_wall(x, y) != track.opens for x, y in changed]
        assert done == [serial < track.ends[step] for serial in range(len(changed))]


@pytest.mark.parametrize("size", [(1280, 720), (380, 260), (130, 90), (64, 44), (31, 21)])
@pytest.mark.parametrize("moment", [Moment(Phase.GROW, 9.5), Moment(Phase.DOORS, 1), MAZE_READY])
def test_the_outside_of_a_shape_is_background(moment, size):
    settings = Settings(30, 20, 3, mask=RING)
    picture = picture_of(scene_of(settings, moment), size)
    corners_and_middle = (59, 2), (59, 39), (30, 20)
    assert {tuple(picture.colour(*square)) for square in corners_and_middle} == {rgb(picture.theme.background)}


@pytest.mark.parametrize("moment", [MAZE_READY, END])
def test_each_kind_of_cost_has_a_colour_of_its_own(moment):
    picture = picture_of(scene_at(finished(Chapter.of(COSTS, ""), goals=((11, 3),)), moment, look=CLEAN))
    colours = [picture.colour(x - 0.4, 1.6) for x in range(4, 8)]
    assert min(apart(one, other) for at, one in enumerate(colours) for other in colours[:at]) > 40


def test_each_kind_of_cost_has_a_pattern_of_its_own():
    picture, patterns = picture_of(scene_of(COSTS)), set()
    for x in range(4, 8):
        row = np.array([picture.colour(x + dx, 2.32).sum() for dx in np.linspace(-0.4, 0.4, 40)])
        patterns.add(tuple(row > row.min() + 60))
    assert len(patterns) == 4


def test_open_floor_shows_its_grid():
    picture = picture_of(scene_of(Maze(np.zeros((30, 50)))))
    assert all(apart(picture.colour(x + 0.5, 9), picture.colour(x, 9)) > 30 for x in range(49))


def in_fog(maze, size, seen):
    """The maze and its markers, for a walker at 20, 12."""
    walker = Walker(MazeCourse(maze, []), [(20, 12)])
    walker.course.seen = seen
    scene = scene_at(finished(Chapter.of(maze, "")), MAZE_READY, walker=walker, on_foot=walker, in_fog=True)
    canvas = Canvas(blank(size), load_theme("dark"), 0.3)
    scene.camera.frame(canvas.surface.get_rect(), maze.size)
    context = BoardContext(canvas, scene, viewport_for(scene.camera))
    Ground.of(context, scene.board.maze).draw(fog=Fog(seen, walker.drawn_at))
    draw_markers(context, scene.board.maze)
    return Picture(canvas.surface, scene)


@pytest.mark.parametrize("size", [(1200, 600), (300, 150), (180, 90), (60, 30)])
def test_fog_gives_nothing_away_about_unseen_ground(size):
    ys, xs = np.mgrid[:30, :60]
    seen, chance = np.hypot(xs - 20, ys - 12) <= 7, np.random.default_rng(1)
    walls = (chance.random(seen.shape) < 0.4) & (xs != 20) & (ys != 20)
    near = np.hypot(xs - 20, ys - 12) <= 8.5  # these squares shape the walls of the seen ones
    one = Maze(walls, start=(20, 12), costs=np.full(seen.shape, 3))
    other = Maze(walls & near, start=(20, 12), costs=np.where(seen, 3, 9), treasures=[(45, 20)], hazards=[(50, 20)])
    pictures = [in_fog(maze, size, seen) for maze in (one, other)]
    assert {
        tuple(picture.colour(x, y)) for picture in pictures for x, y in squares_in(np.pad(~near[1:-1, 1:-1], 1))
    } == {rgb(pictures[0].theme.unknown)}


def test_seen_floor_is_lighter_than_the_unknown_and_darker_than_the_lantern():
    picture = in_fog(Maze(np.zeros((30, 60)), start=(0, 0)), (1200, 600), np.mgrid[:30, :60][1] < 45)
    unknown, seen, lit = (picture.colour(x, 12).sum() for x in (52, 36, 22))
    assert unknown + 60 < seen < lit - 60


@pytest.mark.parametrize("role", ["accent", "route"])
@pytest.mark.parametrize("view", [None, (0, 0, 3), (400, 400, 3)])
def test_a_marker_in_a_corner_is_as_whole_as_one_in_the_middle(role, view):
    def pixels(start, goal):
        chapter = Chapter.of(Maze(np.zeros((400, 400)), start=start, goals=[goal]), "")
        return picture_of(scene_at(finished(chapter), MAZE_READY, look=CLEAN), (400, 400), view=view).mask(role).sum()

    corner, middle = ((399, 399), (350, 350)) if view and view[0] else ((0, 0), (50, 50))
    markers = [(at, (200, 200)) if role == "accent" else ((200, 200), at) for at in (corner, middle)]
    assert pixels(*markers[0]) == pixels(*markers[1]) > 0


def test_the_cursor_in_a_corner_has_all_four_sides():
    picture = picture_of(scene_of(Maze(np.zeros((400, 400)), start=(9, 9)), cursor=(399, 399), tool="wall"), (400, 400))
    frame = picture.mask("accent")[370:, 370:]
    assert [np.count_nonzero(np.diff(line.astype(int), append=0) == 1) for line in (frame[25], frame[:, 25])] == [2, 2]


@pytest.mark.parametrize("share", [0.1, 0.4, 0.7])
def test_the_victory_ring_in_a_corner_stays_off_the_edge(share):
    canvas = Canvas(blank((300, 300)), load_theme("dark"), 1)
    draw_burst(canvas, (295, 295), share, canvas.theme.route)
    pixels = pygame.surfarray.array3d(canvas.surface)
    assert pixels.any() and not pixels[-1].any() and not pixels[:, -1].any()


@pytest.mark.parametrize("scale", [4, 7, 11, 22])
@pytest.mark.parametrize("phase", [Phase.GROW, Phase.DOORS, Phase.SEARCH])
def test_patches_look_the_same_painted_one_by_one_as_in_boxes(scale, phase, monkeypatch):
    timeline = finished(Chapter(Settings(30, 20, 3, mask=RING), takes_default_goal=True))
    scene = scene_at(timeline, Moment(phase, 0.53 * timeline.tracks[phase].length), look=CLEAN)
    pictures = []
    for cost in 0, 10**9:
        monkeypatch.setattr("mazeviz.view.layers.painter.SCATTERED_COST", cost)
        pictures.append(picture_of(scene, (240, 160), view=(20, 15, scale)).pixels)
    assert np.array_equal(*pictures)


@pytest.mark.parametrize("seed", range(4))
def test_repainting_what_has_changed_gives_the_same_picture_as_painting_afresh(seed):
    chance, settings = random.Random(seed), Settings(30, 20, 3, style="winding", mask=RING if seed % 2 else None)
    maze = build(settings)
    origin = Maze(maze.walls, costs=terrain(seed, maze.size)) if seed == 2 else settings
    timeline, renderer = finished(Chapter(origin, goals=(maze.default_goal,))), Renderer()
    for scale in 0, 6, 7.4, 11.5, 22:
        for track in timeline.tracks.values():
            step, x, y = chance.uniform(0, track.length), chance.uniform(20, 40), chance.uniform(15, 25)
            for _ in range(3):
                step, x, y = step + chance.random(), x + chance.choice([-1.3, 0, 0, 2]), y + chance.choice([-1, 0, 0.4])
                scene = scene_at(timeline, Moment(track.phase, step), look=CLEAN)
                again, afresh = (
                    picture_of(scene, (300, 280), view=(x, y, scale), renderer=r) for r in (renderer, None)
                )
                assert np.array_equal(again.pixels, afresh.pixels)


@pytest.mark.parametrize("paused", [False, True])
@pytest.mark.parametrize("style", ["classic", "winding"])
def test_each_caption_of_the_making_is_one_sentence_in_plain_words(style, paused):
    timeline = finished(Chapter(Settings(8, 5, 2, style=style)))
    tracks = [track for phase, track in timeline.tracks.items() if phase < Phase.GOAL]
    moments = [
        Moment(track.phase, step, part) for track in tracks for step in range(track.length + 1) for part in (0, 1)
    ]
    for caption in {caption_of(scene_at(timeline, moment, paused=paused)) for moment in moments}:
        assert caption.endswith(".") and ". " not in caption
        assert not any(word in caption for word in ("superpos", "sweep", "colon", "spark"))


def test_a_picture_fades_into_the_maze_that_was_read_from_it():
    paper = np.full((40, 40, 3), (200, 180, 90), np.uint8)
    timeline = finished(Chapter(Maze(np.zeros((9, 9))), picture=paper))
    before, after = (picture_of(scene_at(timeline, Moment(Phase.GOAL, step))) for step in (0.1, 1))
    assert (tuple(before.colour(5, 5)), tuple(after.colour(5, 5))) == ((200, 180, 90), rgb(after.theme.floor))
