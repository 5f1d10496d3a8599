import hashlib
import random
from itertools import combinations, product

import numpy as np
import pytest
from scipy import ndimage
from scipy.cluster.hierarchy import DisjointSet

from mazeviz import BadInput, Endless, Maze, solve
from mazeviz.engine import endless, endless_route
from mazeviz.engine.box import Box
from mazeviz.engine.chance import SPAN
from mazeviz.engine.endless import FARTHEST_CELL as FAR
from mazeviz.engine.steps import run
from mazeviz.engine.tiles import COUNT, flatten
from mazeviz.engine.weights import WEIGHT_NAMES, checked_weights
from tests import plain
from tests.plain import Colonies, rules

DEPTHS = range(1, 9)
CORNERS = [(-20, -9), (FAR - 50, -FAR + 30), (-FAR + 30, FAR - 50)]


@pytest.mark.parametrize("depth", DEPTHS)
@pytest.mark.parametrize("weights", ["even", "mixed"])
def test_history_matches_the_plain_rules(depth, weights, monkeypatch):
    # A short schedule keeps the margin small enough for the plain rules.
    limits = [SPAN // 150, SPAN // 30, SPAN // 8, SPAN] if depth < 4 else [SPAN // 150, SPAN]
    monkeypatch.setattr(endless, "schedule", lambda depth: limits)
    box = Box(*CORNERS[depth % 3], 14, 9)
    outer = box.widened(len(limits) * (depth + 1))
    cells = [(outer.x + x, outer.y + y) for y, x in np.ndindex(outer.height, outer.width)]
    colonies, touched, decided = Colonies(cells, 5, checked_weights(weights)), {}, {}
    for number, (limit, sweep) in enumerate(product(limits, range(depth + 1)), 1):
        if sweep < depth:
            touched |= {cell: (number, colonies.field[cell]) for cell in colonies.adjust()}
        else:
            decided |= dict.fromkeys(colonies.collapse(limit), number)

    world = Endless(5, depth, weights)
    ours = world.history(*box)
    expected = plain.picture(colonies.field, range(box.x, box.x + box.width), range(box.y, box.y + box.height))
    assert (ours.tiles == expected).all() and (world.cells(*box) == expected).all()
    for at in np.ndindex(box.height, box.width):
        cell = box.x + at[1], box.y + at[0]
        when, tiles = touched.get(cell, (decided[cell], rules.TILES))
        founder = colonies.founders[cell]
        assert (ours.touched[at], ours.decided[at], ours.sets[at]) == (when, decided[cell], sum(1 << t for t in tiles))
        assert (ours.colonies[at], ours.founded[at]) == (rules.chance(5, "colony", founder), decided[founder])


def test_the_doors_of_a_chunk_are_those_of_kruskal():
    world, chunk = Endless(3, 1), Box(-endless.CHUNK, 5 * endless.CHUNK, endless.CHUNK, endless.CHUNK)
    seen = chunk.widened(endless.MARGIN).scaled(2).widened(1)
    walls = flatten(world.cells(*chunk.widened(endless.MARGIN)))
    regions, doors = ndimage.label(~walls)[0].tolist(), []
    for y, x in (np.argwhere(walls[1:-1, 1:-1]) + 1).tolist():
        for (dx, dy), (du, dv) in combinations(plain.SIDES, 2):
            one, other = regions[y + dy][x + dx], regions[y + dv][x + du]
            if 0 != one != other != 0:
                is_corner = (dx, dy) != (-du, -dv)
                doors.append((is_corner, rules.chance(3, "door", (seen.x + x, seen.y + y)), y, x, one, other))
    joined = DisjointSet(range(np.max(regions) + 1))
    for *_, y, x, one, other in sorted(doors):
        if joined.merge(one, other):
            walls[y, x] = False
    assert (world.walls(*chunk.scaled(2)) == walls[chunk.scaled(2).inside(seen)]).all()


@pytest.mark.parametrize("depth", DEPTHS)
@pytest.mark.parametrize("weights", ["even", "mixed"])
def test_windows_agree_wherever_they_overlap(depth, weights):
    world, chance = Endless(depth, depth, weights), random.Random(depth)
    whole = Box(*CORNERS[depth % 3], 1, 1).widened(20)._replace(width=270, height=150)
    big = world.history(*whole)
    assert (COUNT[big.tiles] == 1).all()
    assert 0 < big.touched.min() <= big.decided.max() <= world.steps
    assert (big.walls | big.doors == flatten(big.tiles)[1:-1, 1:-1]).all()

    part = Box(whole.x + chance.randrange(40), whole.y + chance.randrange(40), 37, 23)
    assert (world.cells(*part) == big.tiles[part.inside(whole)]).all()
    for name, values in vars(world.history(*part)).items():
        scale = 2 if name in ("walls", "doors") else 1
        assert (values == getattr(big, name)[part.scaled(scale).inside(whole.scaled(scale))]).all(), name
    odd = part.scaled(2).widened(-1)
    assert (world.walls(*odd) == big.walls[odd.inside(whole.scaled(2))]).all()


def sealed_regions(walls):
    """How many regions of floor do not reach the edge of the window."""
    return plain.regions(np.pad(walls, 1)) - 1


@pytest.mark.parametrize("depth", DEPTHS)
def test_a_few_doors_leave_nothing_sealed(depth):
    grown = Endless(depth, depth).history(*CORNERS[depth % 3], 130, 20)
    assert 0 < grown.doors.mean() < 0.01
    assert not sealed_regions(grown.walls)


@pytest.mark.parametrize("weights", WEIGHT_NAMES)
def test_no_preset_leaves_anything_sealed(weights):
    assert not sealed_regions(Endless(3, weights=weights).walls(-200, -200, 400, 400))


def test_no_pattern_of_zeros_leaves_anything_sealed(monkeypatch):
    monkeypatch.setattr(endless, "CHUNK", 16)  # so that a small window has seams
    monkeypatch.setattr(endless, "MARGIN", 4)
    for seed, weights in enumerate(list(product((0, 1), repeat=8))[1:]):
        assert not sealed_regions(Endless(seed, weights=weights).walls(-32, -32, 64, 64)), weights


def test_a_double_wall_that_never_ends_gets_a_deep_door():
    side = endless.CHUNK + 2 * endless.MARGIN
    cells = np.tile(np.array([[1 << 4], [1 << 7]], np.uint8), (side // 2, side))
    walls = endless.with_doors(cells, Box(0, 0, endless.CHUNK, endless.CHUNK), 1)
    assert (walls[1:-1:4] == walls[2::4]).all() and not walls[1::4].all()


def test_doors_need_no_margin_to_connect_even_the_worst_tiles(monkeypatch):
    monkeypatch.setattr(endless, "CHUNK", 4)
    monkeypatch.setattr(endless, "MARGIN", 1)
    cells = np.random.default_rng(1).choice(np.array([16, 32, 64, 128], np.uint8), (50, 50))  # full walls only
    regions = ndimage.label(~endless.with_doors(cells, Box(-8, -8, 48, 48), 1))[0]
    assert len(np.unique(regions[24:-24, 24:-24])) == 2  # wall, and one region


PINNED = {
    (7, 2, 0, 0): "6d9be78215cb",
    (0, 1, -2 * FAR, 2 * FAR): "38dde1ce1e5e",
    (2**64 - 1, 3, 2 * FAR, -301): "a5a91ec4346f",
    (1, 8, -12345, -2 * FAR): "10d5aa46e4d7",
}


@pytest.mark.parametrize("key", PINNED)
def test_a_seed_keeps_its_plane(key):
    seed, depth, x, y = key
    assert hashlib.sha256(Endless(seed, depth).walls(x, y, 500, 300).tobytes()).hexdigest()[:12] == PINNED[key]


def test_what_a_caller_does_to_a_window_changes_no_other():
    world = Endless(1)
    world.walls(0, 0, 9, 5)[:] = True
    assert not world.walls(0, 0, 9, 5).all()


@pytest.mark.parametrize("depth", [1, 2, 5])
def test_routes_are_as_short_as_in_a_much_larger_box(depth):
    world, chance = Endless(11, depth), random.Random(depth)
    x, y = (2 * side - 300 if side > 0 else 2 * side + 300 for side in CORNERS[depth % 3])
    start = world.nearest_floor((x, y))
    box = Box(*start, 1, 1).widened(150)
    maze = Maze(world.walls(*box))
    parents = plain.queue_search(maze, (150, 150))
    for _ in range(12):
        goal = world.nearest_floor((x + chance.randint(-25, 25), y + chance.randint(-25, 25)))
        journey = world.solve(start, goal)
        assert (journey.route[0], journey.route[-1]) == (start, goal)
        assert plain.is_walk(maze, [(u - box.x, v - box.y) for u, v in journey.route])
        assert journey.length == len(rules.route(parents, (goal[0] - box.x, goal[1] - box.y))) - 1
    assert world.solve(start, start).route == [start]


def test_the_box_widens_until_no_shorter_route_can_lie_outside():
    walls = np.ones((400, 400), bool)
    walls[200, 130:261] = walls[140:201, 130] = walls[140:201, 260] = walls[140, 130:261] = False  # a ring
    walls[200, 201] = True  # cut between the ends
    walls[150:200, 180] = walls[150:200, 222] = walls[150, 180:223] = False  # a shorter way round

    def walls_in(box):
        yield
        return walls[box.inside(Box(0, 0, 400, 400))]

    assert len(run(endless_route.shortest_route(walls_in, (200, 200), (202, 200)))) - 1 == 20 + 50 + 42 + 50 + 20


@pytest.mark.parametrize("weights", ["across", "0,0,0,0,0,9,9,0"])
def test_a_route_across_the_grain_is_that_of_the_plain_queue(weights):
    world = Endless(3, weights=weights)
    start, goal = world.nearest_floor((0, 0)), world.nearest_floor((14, 16))
    route = world.route(start, goal)
    box = Box(*start, 1, 1).widened(len(route))
    parents = plain.queue_search(Maze(world.walls(*box)), (len(route), len(route)))
    assert route == [(x + box.x, y + box.y) for x, y in rules.route(parents, (goal[0] - box.x, goal[1] - box.y))]


def test_a_route_pauses_after_each_chunk_and_keeps_it_when_stopped(monkeypatch):
    world, grown, with_doors = Endless(404, weights="0,0,0,0,9,0,0,9"), [], endless.with_doors
    ends = world.nearest_floor((0, 0)), world.nearest_floor((0, 50))
    monkeypatch.setattr(endless, "with_doors", lambda *chunk: grown.append(chunk[1]) or with_doors(*chunk))
    next(None for _ in endless.plane_route(world, *ends) if grown)
    assert len(grown) == 1
    world.route(*ends)
    assert len(set(grown)) == len(grown) > 1


def test_a_real_route_that_is_far_too_long_does_not_get_the_short_one_refused(monkeypatch):
    walls = np.ones((400, 400), bool)
    walls[200, 200:202] = walls[200, 203] = False
    walls[150:201, 201] = walls[150, 201:204] = walls[150:201, 203] = False  # the short way, out of the first box
    walls[202:215:2, 186:218] = False  # rows that the long way winds along
    walls[201, 200] = False
    walls[203:214:4, 186] = walls[205:214:4, 217] = walls[200:217, 219] = False
    walls[214:217, 217] = walls[216, 217:220] = walls[200, 203:220] = False
    expected = solve(Maze(walls), (200, 200), (203, 200)).route
    assert min(y for _, y in expected) == 150

    def walls_in(box):
        yield
        return walls[box.inside(Box(0, 0, 400, 400))]

    monkeypatch.setattr(endless_route, "MAX_SEARCHED", 36 * 110)
    assert run(endless_route.shortest_route(walls_in, (200, 200), (203, 200))) == expected


def test_a_detour_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(endless_route, "MAX_SEARCHED", 10_000)
    world = Endless(3, weights="0,0,0,0,9,0,0,0")
    with pytest.raises(BadInput, match="strays too far"):
        world.solve(world.nearest_floor((0, 0)), world.nearest_floor((10, 12)))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda world: Endless(-1), "seed"),
        (lambda world: Endless(1, 9), "depth"),
        (lambda world: Endless(weights="lumpy"), "weights"),
        (lambda world: world.cells(FAR + 1, 0, 1, 1), "x in cells"),
        (lambda world: world.history(0, -FAR - 1, 1, 1), "y in cells"),
        (lambda world: world.cells(0, 0, 2049, 1), "width in cells"),
        (lambda world: world.walls(0, 0, 1, 4097), "height in squares"),
        (lambda world: world.walls(0, 0, 0, 1), "width in squares"),
        (lambda world: world.walls(0.5, 0, 1, 1), "x of the window"),
        (lambda world: world.walls(0, 2 * FAR + 2, 1, 1), "y of the window"),
        (lambda world: world.solve(3, (0, 0)), "start must be two"),
        (lambda world: world.solve(world.nearest_floor((0, 0)), world.nearest_floor((600, -600))), "1,000 squares"),
        (lambda world: world.solve(np.argwhere(world.walls(0, 0, 2, 2).T)[0], (0, 0)), "start .* on a wall"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(BadInput, match=cause):
        call(Endless(7))
