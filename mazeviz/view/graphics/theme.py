"""Colours by role, read from `assets/themes`."""

import tomllib
from dataclasses import dataclass
from functools import cache

from mazeviz.assets_folder import ASSETS

THEMES = ("dark", "light", "contrast")


@dataclass(frozen=True, eq=False)
class Theme:
    """Each colour is 0xRRGGBB."""

    background: int
    panel: int
    chip: int
    text: int
    quiet: int
    accent: int
    error: int
    untouched: int
    floor: int
    wall: int
    colony_floor: int  # the floor from afar, before its colony tints it
    heart: int  # what a colony tends to where it began
    rim: int  # and where it is oldest
    maybe_floor: int  # under a cell that has a few tiles left
    maybe_wall: int  # its dots
    collapsed: int  # the front of growth from afar, sparks and doors
    spark: int  # a second accent, for sealed regions
    ember: int  # a wall that has just been chosen
    halo: int  # the light round it
    grid: int
    mud: int
    water: int
    rock: int  # any cost above that of water
    unknown: int  # what fog hides
    seen: int  # ground that the walker has left behind in fog
    lantern: int  # the floor at the walker's feet
    lantern_edge: int  # the floor where that light fades
    lantern_wall: int  # what the walls tend to in it
    flare: int  # floor that a flare has reached
    flare_front: int
    search_floor: int
    search_wall: int
    fine_wall: int  # the same, where walls are only a few pixels thick
    explored: int  # floor that the search has reached
    race_explored: int  # the same in a race, where that area is the point
    tree_near: int
    tree_far: int
    frontier: int
    route: int
    route_glow: int
    trail: int
    treasure: int
    hazard: int
    colonies: tuple[int, ...]


@cache
def load_theme(name: str) -> Theme:
    roles = tomllib.loads((ASSETS / "themes" / f"{name}.toml").read_text("utf-8"))
    colonies = tuple(map(parse_colour, roles.pop("colonies")))
    return Theme(**{role: parse_colour(colour) for role, colour in roles.items()}, colonies=colonies)


def parse_colour(text: str) -> int:
    return int(text.removeprefix("#"), 16)
