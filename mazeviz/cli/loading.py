"""From the options to the maze or the talk that they ask for, and the options that do not go together."""

import os
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from mazeviz.cli.terminal import tell, with_progress
from mazeviz.engine.arrays import Mask
from mazeviz.engine.errors import BadInput
from mazeviz.engine.generate import generate
from mazeviz.engine.maze import Maze
from mazeviz.engine.sample import SAMPLE_NAMES, Sample, checked_sample
from mazeviz.engine.sample_rule import SampleStep, SquareSets
from mazeviz.engine.settings import (
    MAX_SAMPLE_CELLS,
    SAMPLE_FIELDS,
    STYLES,
    TILE_FIELDS,
    Settings,
    parse_number,
    parse_size,
)
from mazeviz.engine.solvers import default_solver, is_script_name
from mazeviz.engine.steps import watch
from mazeviz.engine.tile_rule import TileStep
from mazeviz.engine.weights import parse_weights
from mazeviz.files.contents import Contents
from mazeviz.files.reading import ReadOptions, parse_legend
from mazeviz.model.built_in_talk import SEED
from mazeviz.model.chapter import Chapter, Plane, fresh_seed, parse_position
from mazeviz.model.comparisons import VARIED_OPTIONS
from mazeviz.model.edits import checked, with_user_solver

if TYPE_CHECKING:
    from mazeviz.usercode.solver import UserSolver

GROWTH = ("size", "depth", "style", "rounds", "pick", "weights", "text", "shape", "sample")
ROUTE = ("start", "goal", "route")
SOURCES = ("file", "resume", "endless", "blank")
# An option, and those that would have no effect beside it.
EXCLUDES = {
    "daily": (*SOURCES, *GROWTH, *ROUTE, "seed", "terrain", "solver", "compare", "present", "loop", "no_panel"),
    "file": ("resume", "endless", "blank", *GROWTH),
    "resume": ("endless", "blank", *GROWTH),
    "blank": ("endless", *GROWTH, "plain_walls"),
    "endless": ("size", "style", "rounds", "pick", "text", "shape", "terrain", *ROUTE, "compare", "phases"),
    "sample": ("endless", *TILE_FIELDS),
    "text": ("shape",),
    "present": ("phases", "no_panel"),
    "clean": ("no_captions",),
}
# An option, and those of which it needs one.
NEEDS = {
    "at": ("endless",),
    "legend": ("file",),
    "invert": ("file", "shape", "sample"),
    **dict.fromkeys(SAMPLE_FIELDS, ("sample",)),
    "notes": ("present",),
    "force": ("output",),
}


def given(options: Namespace, *names: str) -> str | None:
    """The first of these options that was."""
    values = {name: getattr(options, name, None) for name in names}
    return next((name for name, value in values.items() if value is not None and value is not False), None)


def flag(name: str) -> str:
    return "a FILE" if name == "file" else "--" + name.replace("_", "-")


def refuse(options: Namespace, names: Sequence[str], situation: str) -> None:
    if name := given(options, *names):
        raise BadInput(f"{flag(name)} has no effect {situation}")


def check_options(options: Namespace) -> None:
    """An option that would have no effect is refused, so that nobody believes that it had one."""
    for name, others in EXCLUDES.items():
        if given(options, name) and (other := given(options, *others)):
            raise BadInput(f"{flag(other)} cannot be used with {flag(name)}")
    for name, needed in NEEDS.items():
        if given(options, name) and not given(options, *needed):
            raise BadInput(f"{flag(name)} needs {' or '.join(map(flag, needed))}")
    compare = getattr(options, "compare", None)
    if compare in VARIED_OPTIONS:
        refuse(options, [VARIED_OPTIONS[compare]], f"with --compare {compare}")
    if compare and "," in compare and options.solver not in compare.split(","):
        refuse(options, ["solver"], f"with --compare {compare}")
    if not STYLES[getattr(options, "style", None) or Settings.style].counted and compare != "styles":
        refuse(options, ["rounds"], "without --style classic")
    if (source := given(options, "file", "resume", "blank")) and not given(options, "terrain"):
        refuse(options, ["seed"], f"with {flag(source)}, unless there is --terrain")


def load(options: Namespace, *, solving: bool = False, first_chapter: bool = False) -> Contents:
    """If `solving`, the chapter has its maze, start and goal."""
    contents = opened(options) if given(options, "file", "resume") else fresh(options, solving=solving)
    return with_choices(contents, options, solving=solving, first_chapter=first_chapter)


def with_choices(contents: Contents, options: Namespace, *, solving: bool, first_chapter: bool) -> Contents:
    if first_chapter:
        contents = contents.from_the_top()
    chapter = contents.chapter
    if chapter.plane and (name := given(options, *ROUTE, "compare", "terrain", "phases")):
        raise BadInput(f"{flag(name)} cannot be used with the endless maze")
    if given(options, "terrain"):
        seed = chapter.settings.seed if chapter.settings and options.seed is None else seed_of(options)
        chapter = replace(chapter, terrain_seed=seed)
    chapter = replace(chapter, rule=options.route or chapter.rule)
    is_new_to_costs = given(options, "terrain") or chapter.source
    usual = (
        default_solver(has_costs=chapter.costs is not None, rule=chapter.rule) if is_new_to_costs else chapter.solver
    )
    chapter = checked(with_solvers(replace(chapter, solver=usual), options))
    return contents.with_chapter(chapter).with_ends(options.start, options.goal or (), solving=solving)


def with_solvers(chapter: Chapter, options: Namespace) -> Chapter:
    """The chapter with --solver and --compare applied. They give a file by its path, and the chapter by its name."""
    compared = (getattr(options, "compare", None) or "").split(",")
    files = {path: read_solver(path) for path in (*compared, options.solver or "") if is_script_name(path)}
    names = {path: solver.title for path, solver in files.items()}
    chapter = replace(chapter, compare=",".join(names.get(each, each) for each in compared) or chapter.compare)
    for solver in files.values():
        chapter = with_user_solver(chapter, solver)
    return replace(chapter, solver=names.get(options.solver, options.solver) or chapter.solver)


def read_solver(path: str) -> "UserSolver":
    """The file is only read here. It runs when a search needs it."""
    from mazeviz.usercode.script import read_script
    from mazeviz.usercode.solver import UserSolver

    return UserSolver.running(read_script(Path(os.path.expanduser(path))))  # noqa: PTH111  # a ~ after a comma


def opened(options: Namespace) -> Contents:
    from mazeviz.files.opening import open_file, open_latest_autosave

    legend = parse_legend(options.legend) if options.legend is not None else {}
    told = ReadOptions(options.invert, legend, start=options.start, goals=tuple(options.goal or ()))
    return open_file(options.file, told) if options.file else open_latest_autosave()


def fresh(options: Namespace, *, solving: bool) -> Contents:
    if given(options, "blank"):
        return Contents.of(Chapter.blank(*options.blank))
    settings = settings_of(options)
    if given(options, "endless"):
        plane = Plane(settings.seed, settings.depth, parse_position(options.at or "0,0"), settings.weights)
        return Contents.of(Chapter(plane))
    return Contents.of(Chapter(settings), grown(settings) if solving or given(options, "start", "goal") else None)


def seed_of(options: Namespace) -> int:
    if options.seed is not None:
        return parse_number("seed", options.seed)
    return SEED if given(options, "present") and not given(options, "loop") else fresh_seed()


def settings_of(options: Namespace) -> Settings:
    fields: dict[str, Any] = {
        name: parse_number(name, text) for name in ("depth", "rounds") if (text := getattr(options, name)) is not None
    }
    size = None if options.size is None else parse_size(options.size)
    if given(options, "sample"):
        fields |= {name: getattr(options, name) for name in SAMPLE_FIELDS if given(options, name)}
        fields["sample"] = sample_of(options)
    if given(options, "text", "shape"):
        fields["mask"] = mask_of(options, size)
        size = fields["mask"].shape[::-1]
    if size:
        fields["width"], fields["height"] = size
    if options.weights is not None:
        fields["weights"] = parse_weights(options.weights)
    style, picks = options.style or Settings.style, tuple(options.pick or ())
    return Settings(**fields, seed=seed_of(options), style=style, picks=picks)


def sample_of(options: Namespace) -> Sample:
    """A name comes before a file of that name. Beside --shape, --invert is for the shape."""
    invert, path = options.invert and not given(options, "shape"), Path(options.sample)
    if options.sample.lower() in SAMPLE_NAMES:
        return checked_sample(np.array(checked_sample(options.sample)) ^ invert)
    if not os.path.lexists(path) and not path.suffix:
        raise BadInput(f"a sample must be one of {', '.join(SAMPLE_NAMES)}, or a file, not {options.sample!r:.40}")
    from mazeviz.files.opening import naming, read_bytes
    from mazeviz.files.samples import read_sample

    with naming(path):
        return checked_sample(read_sample(read_bytes(path), invert))


def mask_of(options: Namespace, size: tuple[int, int] | None) -> Mask:
    from mazeviz.files.opening import naming, read_bytes
    from mazeviz.files.shapes import MAX_SIDE, mask_of_picture, mask_of_words

    uses_sample = given(options, "sample") or getattr(options, "compare", None) == "rules"
    max_side = MAX_SAMPLE_CELLS if uses_sample else MAX_SIDE
    if options.text is not None:
        return mask_of_words(options.text, size, max_side)
    with naming(options.shape):
        return mask_of_picture(read_bytes(options.shape), size, options.invert, max_side)


def named_after_shape(contents: Contents, options: Namespace) -> Contents:
    """The contents, named after the word or picture of their shape, which the window offers as a file name."""
    if not given(options, "text", "shape"):
        return contents
    from mazeviz.files.shapes import name_of_words

    name = name_of_words(options.shape.stem if options.text is None else options.text)
    return contents.with_chapter(replace(contents.chapter, name=name))


def grown(settings: Settings) -> Maze:
    return grown_from_sample(settings) if settings.sample else grown_from_tiles(settings)


def grown_from_tiles(settings: Settings) -> Maze:
    decided = 0

    def share(step: object) -> float:
        nonlocal decided
        if not isinstance(step, TileStep):
            return 0.9
        decided += step.x.size if step.kind == "collapse" else 0
        return 0.8 * decided / settings.cell_count

    maze = with_progress("growing", generate(settings), share)
    for x, y, tile, after in settings.picks:
        if maze.cells is not None and maze.cells[y, x] != 1 << tile:
            tell(f"cell {x},{y} could not take tile {tile} after step {after}, so that pick was passed over")
    return maze


def grown_from_sample(settings: Settings) -> Maze:
    """Only its last set tells whether a square has its picked pattern, since a pick can be taken back."""
    last_sets: SquareSets = {}

    def note_sets(step: object) -> None:
        if settings.picks and isinstance(step, SampleStep):
            for ring in step.rings:
                last_sets.update(ring)

    def share(step: object) -> float:
        return 1 - step.open / (4 * settings.cell_count) if isinstance(step, SampleStep) else 1

    maze = with_progress("growing", watch(generate(settings), note_sets), share)
    for x, y, pattern, after in settings.picks:
        if last_sets[y * maze.size[0] + x] != 1 << pattern:
            tell(f"square {x},{y} could not take pattern {pattern} after {after} choices, so that pick was passed over")
    return maze
