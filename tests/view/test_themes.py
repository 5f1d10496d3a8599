from itertools import combinations

import numpy as np
import pygame
import pytest

from mazeviz.model.tracks.growth import PLAIN_WALL
from mazeviz.view.graphics.colour import mix, rgb
from mazeviz.view.graphics.theme import THEMES, load_theme
from mazeviz.view.layers.fog import lantern_tints
from mazeviz.view.layers.ground import OUTSIDE, MazeColours
from mazeviz.view.tile_rule.style import WALL, Stages, near_palette

# Linear RGB as seen without red or green cones: Machado, Oliveira and Fernandes (2009), severity 1.
EYES = {
    "grey": [[0.2126, 0.7152, 0.0722]] * 3,
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
}
TO_XYZ = np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0178, 0.1095, 0.8727]])
TOGETHER = [
    "untouched floor maybe_wall ember",
    "floor spark collapsed",
    "search_floor search_wall tree_near route frontier",
    "search_floor search_wall tree_far route frontier",
    "floor wall trail",
    "search_floor treasure hazard",
]


def linear(colour):
    channels = np.array(rgb(colour)) / 255
    return np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)


def contrast(one, other):
    dark, light = sorted(TO_XYZ[1] @ linear(colour) + 0.05 for colour in (one, other))
    return light / dark


def lab(colour, eye):
    xyz = TO_XYZ @ (EYES[eye] @ linear(colour)).clip(0, 1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("name", THEMES)
def test_text_has_a_contrast_of_four_and_a_half(name):
    theme = vars(load_theme(name))
    pairs = [(ink, paper) for ink in ("text", "quiet", "accent", "error") for paper in ("background", "panel", "chip")]
    pairs += [
        ("text", "maybe_floor"),
        ("search_floor", "frontier"),
        ("background", "route"),
        ("background", "hazard"),
    ]
    assert [pair for pair in pairs if contrast(*map(theme.get, pair)) < 4.5] == []


@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize("name", THEMES)
def test_states_that_appear_together_differ_without_colour_vision(name, eye):
    theme = vars(load_theme(name))
    pairs = {
        (theme[one], theme[other]): (one, other) for roles in TOGETHER for one, other in combinations(roles.split(), 2)
    }
    assert [roles for (one, other), roles in pairs.items() if np.linalg.norm(lab(one, eye) - lab(other, eye)) < 9] == []


@pytest.mark.parametrize("nearness", [0, 1])
@pytest.mark.parametrize("name", THEMES)
def test_every_wall_stands_out_from_its_floor(name, nearness):
    theme = load_theme(name)
    floors, walls = (colours[:OUTSIDE].tolist() for colours in MazeColours(theme, nearness).by_index())
    assert min(map(contrast, floors, walls)) >= (7 if name == "contrast" else 2.2 if nearness else 1.3)


@pytest.mark.parametrize("name", THEMES)
def test_no_colony_has_the_hue_of_a_state(name):
    theme = load_theme(name)
    for role in "maybe_wall", "collapsed", "spark":
        state = pygame.Color(rgb(getattr(theme, role))).hsva[0]
        assert min(abs(pygame.Color(rgb(hue)).hsva[0] - state) for hue in theme.colonies) > 20


@pytest.mark.parametrize("name", THEMES)
def test_the_lantern_brightens_the_floor_without_turning_it_brown_and_walls_stand_out_in_it(name):
    theme = load_theme(name)
    on_floor, on_walls = lantern_tints(theme)
    floors = mix(theme.floor, on_floor, (on_floor >> 24) / 255).tolist()
    colours = [pygame.Color(rgb(floor)).hsva for floor in floors]
    assert not [(hue, value) for hue, saturation, value, _ in colours if hue < 70 and saturation > 5 and value < 85]
    assert lab(floors[-1], "grey")[0] > lab(floors[0], "grey")[0] + 2
    for wall in theme.colonies:
        walls = mix(wall, on_walls, (on_walls >> 24) / 255).tolist()
        assert min(map(contrast, floors[64:], walls[64:])) >= (4.5 if name == "contrast" else 2)


def test_a_cooling_wall_never_turns_brown():
    theme, ones = load_theme("light"), np.ones(50)
    tint = near_palette(theme, Stages(ones, ones, np.linspace(0, 1, 50), ones == 0), 20).ink[:, WALL]
    for wall in MazeColours(theme).by_index()[1][:PLAIN_WALL:7]:
        colours = [pygame.Color(rgb(int(colour))).hsva for colour in mix(wall, tint, (tint >> 24) / 255)]
        assert not [(hue, value) for hue, _, value, _ in colours if hue < 55 and value < 70]
