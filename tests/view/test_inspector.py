"""What the inspector says of a square, held to the plain rules, and when it speaks."""

import random
import re
from dataclasses import replace

import numpy as np
import pygame
import pytest

from mazeviz import Settings, build
from mazeviz.engine.settings import Pick
from mazeviz.engine.tile_rule import spark_limits
from mazeviz.engine.tiles import members
from mazeviz.engine.weights import possible_tiles
from mazeviz.model.chapter import Chapter, Plane, WallEdit
from mazeviz.model.endless_reasons import endless_reasons_for
from mazeviz.model.moment import BEGINNING, END, MAZE_READY, Moment, Phase
from mazeviz.model.question import Question
from mazeviz.model.stop import Overlays
from mazeviz.model.tracks.tile_rule.reasons import reasons_for
from mazeviz.view import inspector
from mazeviz.view.layout import Look, lay_out
from mazeviz.view.phases import caption_of, draw_panel, explanation_of
from mazeviz.view.tile_rule import cards
from mazeviz.view.tile_rule.explanation import SIDE_NAMES, remarks, tile_groups
from tests import plain
from tests.driver import Driver
from tests.searches import GROWN, SETTINGS, SWAMP, Frame, finished, scene_at

EVERY_TILE = list(range(8))


def explained(timeline, moment, square):
    return explanation_of(scene_at(timeline, moment, cursor=square))


def joining(theirs, side):
    return [tile for tile in EVERY_TILE if any((tile, other, *side) in plain.JOINED for other in theirs)]


class PlainGrowth:
    """Growth by the plain rules, with random picks. It keeps the field after each step that changed the maze."""

    def __init__(self, settings, chance):
        cells = [(x, y) for y, x in np.argwhere(settings.inside).tolist()]
        self.settings, self.chance, self.picks = settings, chance, []
        self.colonies = colonies = plain.Colonies(cells, settings.seed, settings.weights)
        self.fields, self.before_sweep, self.picked_at, self.ticks = [], {}, {}, 0
        colonies.pick(cells[0], colonies.draw_tile(cells[0], cells[0])[0])
        self.fields.append(colonies.field)
        for limit in spark_limits(settings):
            for _ in range(settings.depth):
                before = colonies.field
                self.before_sweep |= dict.fromkeys(changed := colonies.adjust(), before)
                self.end_step(changed)
            self.end_step(colonies.collapse(limit))
            if len(colonies.field) == len(cells):
                return

    def end_step(self, changed):
        colonies = self.colonies
        self.fields += [colonies.field] if changed else []
        self.ticks += 1
        undecided = [cell for cell in colonies.cells if len(colonies.field.get(cell, EVERY_TILE)) > 1]
        if len(undecided) > 1 and self.chance.random() < 0.4:
            cell = self.chance.choice([cell for cell in undecided if cell in colonies.field] or undecided)
            tile = self.chance.choice(colonies.field.get(cell, EVERY_TILE))
            colonies.pick(cell, tile)
            self.picks.append(Pick(*cell, tile, self.ticks))
            self.picked_at[cell] = len(self.fields)
            self.fields.append(colonies.field)

    def is_late_pick(self, near, cell, step):
        """Whether `near` has been picked by this step, at a time when the cell was superposed."""
        index = self.picked_at.get(near, step)
        return index < step and len(self.fields[index].get(cell, [])) > 1

    def possible(self, cell, tiles):
        weights = self.settings.weights
        if weights == "mixed":
            weights = plain.rules.mixed_weights(self.settings.seed, self.colonies.founders[cell])
        return {tile: weights[tile] for tile in tiles if weights[tile]} or dict.fromkeys(tiles, 1)


@pytest.mark.parametrize("seed", range(12))
def test_all_that_is_said_of_a_cell_holds_by_the_plain_rules(seed):
    chance = random.Random(seed)
    weights = ["even", "rooms", "mixed", (1, *chance.choices([0, 0, 1, 5], k=7))][seed % 4]
    mask = plain.random_mask(seed, 6, 5) if seed > 8 else None
    settings = Settings(6, 5, seed, seed % 3 + 1, weights=weights, mask=mask)
    growth = PlainGrowth(settings, chance)
    timeline = finished(Chapter(replace(settings, picks=tuple(growth.picks))))
    assert timeline.board.growth.length == len(growth.fields) + 1
    for step, field in enumerate(growth.fields, 1):
        for cell in growth.colonies.cells:
            check_cell(growth, timeline, step, field, cell, (chance.randrange(2), chance.randrange(2)))


def check_cell(growth, timeline, step, field, cell, within):
    (x, y), moment, track = cell, Moment(Phase.GROW, step), timeline.board.growth
    said = explained(timeline, moment, (2 * x + 1 + within[0], 2 * y + 1 + within[1]))
    reasons, tiles = reasons_for(track, cell, moment), field.get(cell, [])
    assert said.is_wall == (within in plain.WALLS[tiles[0]] if len(tiles) == 1 else None)
    is_picked = growth.picked_at.get(cell, step) < step
    assert ("picked by hand" in said.sentence) == is_picked
    if not tiles:
        assert "still empty" in said.sentence
        return
    if cell not in growth.before_sweep:
        assert is_picked or ("first tile" if cell == growth.settings.first_cell else "spark") in said.sentence
        assert not said.causes
        return

    before = growth.before_sweep[cell]
    by_side = {side: joining(before.get((x + side[0], y + side[1]), []), side) for side in SIDE_NAMES}
    allowed = sorted(set().union(*by_side.values()))
    *groups, refused = tile_groups(reasons)
    labels, causes = {}, set()
    for side, name in SIDE_NAMES.items():
        near = x + side[0], y + side[1]
        if by_side[side] and growth.is_late_pick(near, cell, step):
            labels[f"Before the pick {name}"] = by_side[side]
        elif by_side[side]:
            labels[f"Allowed by the cell {name}"] = by_side[side]
            causes |= {near} & growth.colonies.cells.keys()
    assert dict(groups) == labels
    assert refused.tiles == [tile for tile in EVERY_TILE if tile not in allowed]
    assert {(box.x // 2, box.y // 2) for box in said.causes} == causes

    possible = growth.possible(cell, allowed)
    total = sum(possible.values())
    assert reasons.chances == pytest.approx([possible.get(tile, 0) / total for tile in EVERY_TILE])
    on_card = possible_tiles(growth.settings.weights)[track.history.weight_rows[y, x], track.history.sets[y, x]]
    assert members(on_card) == list(possible)
    if len(tiles) > 1:
        share = sum(weight for tile, weight in possible.items() if within in plain.WALLS[tile]) / total
        percent = re.search(r"(\d+)%", said.sentence)
        assert int(percent[1]) == pytest.approx(100 * share, abs=0.51) if percent else share in (0, 1)
        assert f"{len(possible)} of 8 tiles possible" in said.sentence
        assert ("will be wall" in said.sentence) == (share == 1)
        for side, name in SIDE_NAMES.items():
            near = x + side[0], y + side[1]
            is_late = growth.is_late_pick(near, cell, step)
            count = len(possible.keys() & joining(field.get(near, []), side)) or "none"
            assert (f"{name} was picked later, and joins {count} of" in " ".join(remarks(reasons))) == is_late
    elif not is_picked:
        assert (f"among the {len(possible)} " if len(possible) > 1 else "the only possible") in said.sentence


def test_a_caption_counts_only_the_tiles_that_have_a_chance():
    timeline = finished(Chapter(replace(SETTINGS, weights=(0, 0, 0, 0, 1, 0, 0, 0))))
    growth = timeline.board.growth
    assert growth.summaries[1].kind == "adjust" and growth.cell_reached(Moment(Phase.GROW, 1, 1)) == (1, 0)
    assert "has 1 possible tile that" in caption_of(scene_at(timeline, Moment(Phase.GROW, 1, 1)))


def test_a_card_shows_only_the_tiles_that_have_a_chance(monkeypatch):
    timeline, shown = finished(Chapter(replace(SETTINGS, weights=(0, 0, 0, 0, 1, 0, 0, 0)))), []
    monkeypatch.setattr(cards, "card", lambda make, tiles, *_: shown.append(members(tiles)) or pygame.Surface((1, 1)))
    Frame(scene_at(timeline, Moment(Phase.GROW, 2), cursor=(3, 1)))
    assert shown == [[4]]


@pytest.mark.parametrize(
    "settings",
    [
        replace(SETTINGS, style="winding"),
        replace(SETTINGS, style="classic", rounds=3),
        replace(SETTINGS, style="winding", mask=np.pad(np.ones((4, 10), bool), 2)),
    ],
)
def test_every_square_of_a_finished_maze_gets_its_true_reason(settings):
    timeline, maze = finished(Chapter(settings)), build(settings)
    for y, x in np.ndindex(maze.walls.shape):
        said, cell = explained(timeline, MAZE_READY, (x, y)), ((y - 1) // 2, (x - 1) // 2)
        assert said.is_wall == maze.walls[y, x]
        if not (0 <= cell[0] < 8 and 0 <= cell[1] < 14 and settings.inside[cell]):
            shaped = maze.outside is not None
            assert ("border" if not shaped else "outside" if maze.outside[y, x] else "outline") in said.sentence
        elif not maze.cells[cell]:
            assert "growth stopped" in said.sentence
        else:
            grew_wall = ((x - 1) % 2, (y - 1) % 2) in plain.WALLS[members(maze.cells[cell])[0]]
            assert (said is inspector.DOOR) == (grew_wall and not maze.walls[y, x])
            assert said is inspector.JOIN or grew_wall or not maze.walls[y, x]


def test_a_door_is_a_wall_until_it_opens():
    timeline = finished(GROWN)
    batch = timeline.tracks[Phase.DOORS].batches[0]
    square = int(batch.x[0]), int(batch.y[0])
    assert explained(timeline, Moment(Phase.DOORS, 1), square).is_wall
    assert explained(timeline, Moment(Phase.DOORS, 2), square) is inspector.DOOR


def test_edits_and_mazes_that_did_not_grow_say_so():
    floor = build(SETTINGS).nearest_floor((9, 9))
    edited = finished(GROWN, edits=(WallEdit(True, (floor,)), WallEdit(False, ((0, 3),))))
    assert explained(edited, END, floor) is inspector.DRAWN
    assert explained(edited, MAZE_READY, (0, 3)) is inspector.ERASED
    assert explained(edited, Moment(Phase.GROW, 2), (0, 3)) is inspector.BORDER
    assert "ready-made" in explained(finished(SWAMP), MAZE_READY, (1, 1)).sentence
    assert explained(finished(Chapter.blank(9, 5)), MAZE_READY, (1, 1)) is inspector.BLANK


def test_on_the_endless_maze_the_neighbours_account_for_each_set():
    driver = Driver(Chapter(Plane(7, at=(0, 0), weights="long"))).rest().press("Escape")
    chunks = driver.board.chunk_cache
    walls = chunks.world.walls(-8, -8, 16, 16)
    for y, x in np.ndindex(16, 16):
        scene = replace(driver.app.scene(), cursor=(x - 8, y - 8), cursor_is_idle=False)
        assert explanation_of(scene).is_wall == walls[y, x]
        reasons = endless_reasons_for(chunks, ((x - 8) // 2, (y - 8) // 2))
        allowed = {tile for near in reasons.neighbours for tile in joining(members(near.then), near.side)}
        assert allowed == (set() if reasons.state == "spark" else set(members(reasons.allowed)))


@pytest.mark.parametrize("weights", ["even", "rooms"])
def test_the_sentence_the_tiles_and_the_invitation_fit_a_small_window(weights):
    timeline = finished(Chapter(replace(SETTINGS, weights=weights, depth=3)))
    scene = scene_at(timeline, MAZE_READY)
    frame, panel = Frame(scene, (800, 600)), lay_out((800, 600), scene.look).panel
    for x, y in np.ndindex(14, 8):
        scene.cursor, frame.texts = (2 * x + 1, 2 * y + 1), []
        draw_panel(frame, scene, panel)
        labels = [group.label for group in tile_groups(reasons_for(timeline.board.growth, (x, y), MAZE_READY))]
        said = explanation_of(scene)
        expected = ["Click to put the goal", said.sentence, *(labels if said.draw_evidence else [])]
        assert all(words in " ".join(frame.texts) for words in expected)


def panel_texts(scene, size=(1280, 720)):
    frame = Frame(scene, size)
    draw_panel(frame, scene, lay_out(size, scene.look).panel)
    return " ".join(frame.texts)


@pytest.mark.parametrize("look", [Look(), Look(present=True), Look(controls=False)])
def test_only_the_window_at_the_desk_asks_for_a_click(look):
    pointing_at_a_maze = scene_at(finished(Chapter(SETTINGS)), MAZE_READY, look=look, cursor=(3, 3))
    growing = finished(Chapter(replace(SETTINGS, sample="maze")))
    for scene in pointing_at_a_maze, scene_at(growing, BEGINNING, look=look, cursor=(3, 3)):
        assert ("Click" in panel_texts(scene)) == (look == Look())


def test_the_legend_speaks_of_entropies_and_of_the_disc_only_where_the_board_has_them():
    small, large = (finished(Chapter(Settings(side, side, 7, sample="maze"))) for side in (8, 30))
    paused = {"step": Moment(Phase.GROW, 3), "paused": True, "overlays": Overlays(code_panel=True)}
    assert "the disc" in panel_texts(scene_at(small, **paused))
    assert "the disc" not in panel_texts(scene_at(small, **paused, question=Question()))
    assert "Each number" not in panel_texts(scene_at(large, **paused))
    in_ripple = paused | {"step": Moment(Phase.GROW, 2, part=1)}
    assert "Each number" in panel_texts(scene_at(small, **in_ripple))
    assert "Each number" not in panel_texts(scene_at(small, **in_ripple, question=Question()))


@pytest.mark.parametrize("size", [(800, 600), (1280, 720), (1920, 1080)])
@pytest.mark.parametrize("sample", [None, "maze"])
def test_the_code_of_growth_stays_inside_the_panel(sample, size):
    timeline = finished(Chapter(Settings(8, 5, 7, style="winding", sample=sample)))
    scene = scene_at(timeline, BEGINNING, overlays=Overlays(code_panel=True))
    frame, panel = Frame(scene, size), lay_out(size, scene.look).panel
    draw_panel(frame, scene, panel)
    margin = frame.surface.subsurface(panel.right - frame.px(8), panel.y + 20, frame.px(8), panel.h - 40)
    assert (pygame.surfarray.array2d(margin) == frame.theme.panel).all()


def said_in(driver):
    return explanation_of(driver.app.scene())


def test_the_suggested_goal_is_not_pointing_but_an_arrow_key_is():
    driver = Driver().run("play.end").rest()
    assert driver.app.scene().cursor and not said_in(driver)
    assert said_in(driver.press("Left")) and driver.caption.startswith("Pick a goal")


def test_the_arrows_reach_every_square_during_growth():
    driver = Driver().hold(Phase.GROW, 5).point((2, 1))
    assert "first tile" in said_in(driver.press("Left")).sentence
    assert said_in(driver.press("Left")) is inspector.BORDER


def test_the_solved_panel_gives_way_only_while_a_wall_is_pointed_at():
    driver = Driver().run("play.end").rest()
    y, x = np.argwhere(driver.board.maze.walls[1:-1, 1:-1])[40] + 1
    driver.point((x, y)).click(driver.pixel((x, y))).rest().point((x, y))
    assert driver.title.startswith("solved") and not said_in(driver)  # the cursor is on the goal beside that wall
    assert said_in(driver.point((0, 5))) is inspector.BORDER
    driver.send(pygame.MOUSEMOTION, pos=(1, 1))
    assert not said_in(driver)


def test_a_click_on_grown_ground_says_first_that_the_maze_is_still_growing():
    driver = Driver().hold(Phase.GROW, 5)
    assert driver.click(driver.pixel((1, 1))).message.startswith("The maze is still growing. End skips ahead.")


def test_the_caption_of_the_eight_tiles_speaks_of_them():
    driver = Driver().hold(*BEGINNING)
    assert driver.app.scene().card and "eight tiles" in driver.caption
