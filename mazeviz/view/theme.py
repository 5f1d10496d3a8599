"""Colours by role, read from `assets/themes`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parents[1]
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"  # wheel, checkout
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
    colony_floor: int
    heart: int  # what a colony tends to where it began
    rim: int  # and where it is oldest
    maybe_floor: int
    maybe_wall: int
    collapsed: int
    spark: int
    ember: int  # what their glow turns into as it cools
    hushed: int  # walls, while sealed regions or islands are shown
    search_floor: int
    search_wall: int
    fine_wall: int  # the same, where walls are only a few pixels thick
    explored: int  # floor that the search has reached
    tree_near: int
    tree_far: int
    frontier: int
    route: int
    trail: int
    treasure: int
    hazard: int
    regions: tuple[int, ...]
    colonies: tuple[int, ...]


@cache
def load_theme(name: str) -> Theme:
    roles = tomllib.loads((ASSETS / "themes" / f"{name}.toml").read_text("utf-8"))
    lists = {role: tuple(int(colour[1:], 16) for colour in roles.pop(role)) for role in ("regions", "colonies")}
    colours: dict[str, Any] = {role: int(colour[1:], 16) for role, colour in roles.items()}
    return Theme(**colours, regions=lists["regions"], colonies=lists["colonies"])
