"""The sample rule in words: the caption of each step, the panel, and the code."""

from functools import partial

import numpy as np

from mazeviz.model.tracks.sample_rule.track import SampleTrack, StepSummary
from mazeviz.view.graphics.colour import blend
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.phrases import some
from mazeviz.view.sample_rule.board import NUMBERS_FROM, EntropyFocus, entropy_focus, featured_step, is_followable
from mazeviz.view.sample_rule.pictures import (
    PATTERN_ROW,
    SAMPLE_BESIDE_TEXT,
    draw_options,
    draw_sample_beside,
    pointer_of,
    source_in_words,
)
from mazeviz.view.scene import Scene
from mazeviz.view.track_view import draw_growth_code
from mazeviz.view.widgets.column import Column

READABLE = 0.45  # seconds: a caption for each quicker step would only flicker
CHOICE_HEIGHT, LEGEND_ROW = SAMPLE_BESIDE_TEXT + PATTERN_ROW + 60, 26  # design pixels
CODE = (
    "give each square all patterns",
    "until each has just one:",
    "  a square with the fewest",
    "    takes one at random",
    "  ripple: squares keep those",
    "    that fit all four neighbours",
    "  while a square has none left:",
    "    take the latest choice back",
    "    remove its pattern, ripple",
    "    if hopeless, leave seams",
)
CHOOSING, RIPPLING, CONTRADICTED, TAKING_BACK, REMOVING, GIVING_WAY = (2, 3), (4, 5), (6,), (7,), (8,), (9,)


def growth_caption(scene: Scene, growth: SampleTrack) -> str:
    moment, patterns = scene.moment, growth.patterns
    summary, position = growth.summaries[moment.current], growth.position_at(moment)
    if summary.kind == "start":
        return f"The sample has {patterns.count} patterns. At first, each square of the maze could take any of them."
    if summary.kind == "done":
        taken_back = f", with {summary.taken_back:,} taken back" if summary.taken_back else ""
        seams = growth.seam_count(moment.current, position)
        exception = f", but for {some(seams, 'seam')} where none would fit" if seams else ""
        return f"After {some(summary.choices, 'choice')}{taken_back}, every square has its pattern{exception}."
    if not is_followable(scene, growth, READABLE):
        return (
            "Again and again, the square with the fewest patterns left takes one, and a ripple narrows those round it."
        )
    if moment.part:
        return ring_caption(growth, moment.current, moment.part)
    if summary.contradiction and position == summary.position:
        lead = "That is a contradiction too" if summary.kind == "removal" else "A contradiction"
        return f"{lead}: the ripple leaves the crossed square with no pattern that fits all its neighbours."
    return step_caption(growth, moment.current)


def step_caption(growth: SampleTrack, step: int) -> str:
    summary, changed = growth.summaries[step], len(growth.changed_by(step))
    if summary.kind == "backtrack":
        squares = some(changed, "square regains", "squares regain")
        return f"So the latest choice is taken back, and {squares} the patterns that it ruled out."
    if summary.cause == "giving way" and (seams := new_seams(growth, step)):
        squares = some(seams, "square that nothing fits becomes a seam", "squares that nothing fits become seams")
        return f"{what_the_square_does(growth, step)}. {squares}, of floor."
    if changed > 1:
        ripple = f"In a ripple, {some(changed - 1, 'square loses', 'squares lose')} what no longer fits"
    else:
        ripple = "Its neighbours lose nothing"
    return f"{what_the_square_does(growth, step)}. {ripple}."


def new_seams(growth: SampleTrack, step: int) -> int:
    before, after = (growth.seam_count(each, growth.summaries[each].position) for each in (step - 1, step))
    return after - before


def what_the_square_does(growth: SampleTrack, step: int) -> str:
    summary, count = growth.summaries[step], growth.options(step).bit_count()
    if summary.kind == "removal":
        return "That square gives up the pattern that failed"
    if summary.cause == "giving way":
        return "Going back has failed too often, so the choice is made again"
    if summary.cause == "pick":
        return "The square that was picked by hand takes its pattern"
    if count == growth.patterns.count:
        return f"One square takes one of the {count} patterns by chance"
    return f"A square of lowest entropy (the fewest patterns left: {count}) takes one"


def ring_caption(growth: SampleTrack, step: int, part: int) -> str:
    if part == 1:
        return f"{what_the_square_does(growth, step)}."
    ring = growth.summaries[step - 1].rings + part
    squares = some(growth.ring_ends[ring] - growth.ring_ends[ring - 1], "square loses", "squares lose")
    return f"In ring {part - 1} of the ripple, {squares} the patterns that no longer fit a neighbour."


def draw_growth_panel(column: Column, scene: Scene, growth: SampleTrack) -> None:
    canvas, step = column.canvas, featured_step(scene, growth)
    if growth.summaries[step].kind == "done":
        step -= 1
    column.title("Draw a little, get a lot")
    if block := column.take(CHOICE_HEIGHT):
        pointer = pointer_of(scene)
        version = growth, step, pointer if pointer and block.collidepoint(pointer) else None
        draw = partial(draw_choice, Column(canvas, block.copy()), scene, growth, step)
        canvas.draw_cached("choice", block.inflate(canvas.px(10), 0), version, canvas.theme.panel, draw)
    draw_legend(column, scene, growth)


def draw_choice(column: Column, scene: Scene, growth: SampleTrack, step: int) -> None:
    """The sample, and under it the patterns that the square of a step had left."""
    theme, patterns = column.canvas.theme, growth.patterns
    summary, options = growth.summaries[step], growth.options(step) if step else patterns.all
    heading, line = choice_in_words(summary, options.bit_count(), patterns.count)
    sample_row = column.take(SAMPLE_BESIDE_TEXT)
    column.take(8)
    column.line(heading, 14.5, theme.text, BOLD)
    column.line(line, 13.5, theme.quiet)
    column.take(4)
    if sample_row and (room := column.take(PATTERN_ROW)):
        taken, frame = summary.pattern if step else None, theme.spark if summary.cause == "removal" else theme.collapsed
        pointed = draw_options(column.canvas, scene, room, patterns, options, taken, frame)
        about = f"Patterns are {patterns.size}×{patterns.size} pieces of this sample, which wraps round."
        words = about if pointed is None else source_in_words(patterns, pointed)
        draw_sample_beside(column.canvas, sample_row, patterns, pointed, words)


def choice_in_words(summary: StepSummary, count: int, total: int) -> tuple[str, str]:
    """A heading, and a line under it."""
    if summary.kind == "start":
        return "Nothing is chosen yet", f"Each square has all {total} patterns."
    if summary.cause == "removal":
        return "The choice that is taken back", "The framed pattern led nowhere."
    headings = {"entropy": "The latest choice", "pick": "The square that was picked"}
    fitted = f"{count} of {total} patterns" if count < total else f"All {total} patterns"
    return headings.get(summary.cause, "The choice, made again"), f"{fitted} fitted there."


def draw_legend(column: Column, scene: Scene, growth: SampleTrack) -> None:
    theme, summary = column.canvas.theme, growth.summaries[scene.moment.current]
    position = growth.position_at(scene.moment)
    counts = growth.history.field_at(position).counts
    seams = growth.seam_count(scene.moment.current, position)
    legend_row = partial(column.legend_row, height=LEGEND_ROW)
    legend_row("frame", theme.collapsed, "Choices", count=summary.choices)
    legend_row("dots", theme.maybe_wall, "Undecided", count=int(np.count_nonzero(growth.inside & (counts > 1))))
    legend_row("floor", blend(theme.floor, theme.text, 0.2), "The ripple")
    if summary.contradiction and position == summary.position:
        legend_row("cross", theme.spark, "No pattern left")
    elif not seams:
        legend_row("wall", theme.ember, "Just decided")
    if summary.taken_back:
        legend_row("floor", blend(theme.floor, theme.spark, 0.4), "Taken back", count=summary.taken_back)
    if seams:
        legend_row("ring", theme.spark, "Seams: nothing fits", count=seams)
    if focus := entropy_focus(scene, growth):
        column.take(4)
        column.note(entropy_note(scene, focus))
    elif scene.invites_pointing:
        column.footnote("Point at any square to see why.")


def entropy_note(scene: Scene, focus: EntropyFocus) -> str:
    if scene.camera.scale < NUMBERS_FROM:
        return "Close up, squares show their entropy. One of the lowest goes next."
    if not focus.chooses_next:
        return "Each number is an entropy: the patterns that are left."
    return f"Each number is an entropy. One of the lowest{'' if scene.is_asking else ', the disc,'} goes next."


def draw_code_panel(column: Column, scene: Scene, growth: SampleTrack) -> None:
    draw_growth_code(column, scene, growth, CODE, lit_lines(scene, growth) if scene.track is growth else ())
    if scene.track is growth:
        draw_legend(column, scene, growth)


def lit_lines(scene: Scene, growth: SampleTrack) -> tuple[int, ...]:
    moment, summary = scene.moment, growth.summaries[scene.moment.current]
    if summary.kind in ("start", "done"):
        return (0,) if summary.kind == "start" else (1,)
    if not is_followable(scene, growth, READABLE):
        return CHOOSING + RIPPLING
    if summary.contradiction and growth.position_at(moment) == summary.position:
        return CONTRADICTED
    if summary.kind != "choice":
        return TAKING_BACK if summary.kind == "backtrack" else REMOVING
    if summary.cause == "giving way":
        return GIVING_WAY
    return {0: CHOOSING + RIPPLING, 1: CHOOSING}.get(moment.part, RIPPLING)
