"""Why a square is as the sample rule made it: one sentence, then the sample and the square's patterns."""

from functools import partial

from mazeviz.engine.arrays import Position
from mazeviz.engine.box import Box
from mazeviz.engine.sample import PatternSet
from mazeviz.model.tracks.sample_rule.track import SampleTrack
from mazeviz.view.inspector import Explanation
from mazeviz.view.sample_rule.pictures import (
    SAMPLE_BESIDE_TEXT,
    draw_options,
    draw_sample_beside,
    percent,
    source_in_words,
)
from mazeviz.view.scene import Scene
from mazeviz.view.widgets.column import Column

FOOTNOTE = 28  # design pixels
SEAM = Explanation(
    False,
    "This square is floor because it is a seam. No pattern fitted all its neighbours, and going back failed too often.",
)
CONTRADICTION = Explanation(
    None, "No pattern fits all of this square’s neighbours, so a choice must be taken back.", title="A contradiction"
)
AGREED = {0.0: "All of them make it floor.", 1.0: "All of them make it wall."}  # by the chance of wall
INVITATION = "Click, or press Enter, to pick one and to see where it is cut from."
OPENED = "This square is floor because all squares grew as wall, and a maze needs some floor."


def explain_square(scene: Scene, growth: SampleTrack, square: Position) -> Explanation:
    patterns, (x, y) = growth.patterns, square
    change = growth.history.latest_change(square, growth.position_at(scene.moment))
    left, chance = growth.history.set_after(change), float(growth.history.wall_chances[change])
    covered = Box(x - patterns.middle, y - patterns.middle, patterns.size, patterns.size)
    if not left:
        is_seam = growth.summaries[growth.step_of(change)].contradiction != square
        return SEAM if is_seam else CONTRADICTION
    evidence = partial(draw_evidence, scene, growth, left)
    if (count := left.bit_count()) > 1:
        fit = f"{count} of the {patterns.count} patterns still fit" if change else f"All {count} patterns still fit"
        odds = AGREED.get(chance, f"The chance of wall is {percent(chance)}.")
        sentence = f"{fit} here, so its entropy is {count}. {odds}"
        return Explanation(None, sentence, evidence, covered)
    if chance and growth.grown and scene.track is not growth and not growth.grown.walls[y, x]:
        return Explanation(False, OPENED)
    kind, place = "wall" if chance else "floor", "middle" if patterns.middle else "top-left corner"
    sentence = (
        f"This square is {kind} because its pattern has {kind} in the {place}. {how_decided(growth, square, change)}"
    )
    return Explanation(bool(chance), sentence, evidence, covered)


def how_decided(growth: SampleTrack, square: Position, change: int) -> str:
    step = growth.step_of(change)
    summary = growth.summaries[step]
    if summary.cause == "removal":
        return "It had no other left once a choice was taken back."
    if summary.square != square:
        return f"After the ripple of choice {summary.choices:,}, no other fitted."
    if summary.cause == "pick":
        return "That was picked by hand."
    return f"In choice {summary.choices:,}, it took that one of {growth.options(step).bit_count()} by chance."


def draw_evidence(scene: Scene, growth: SampleTrack, left: PatternSet, column: Column) -> None:
    canvas, patterns, only = column.canvas, growth.patterns, left.bit_length() - 1
    if not (top := column.take(SAMPLE_BESIDE_TEXT)):
        return
    column.take(12)
    room = column.take(max(column.room.h / canvas.unit - FOOTNOTE, 0))
    taken = only if left.bit_count() == 1 else None
    if room:
        draw_options(canvas, scene, room, patterns, left, taken, canvas.theme.collapsed)
    invitation = INVITATION if scene.invites_pointing else ""
    draw_sample_beside(canvas, top, patterns, taken, invitation if taken is None else source_in_words(patterns, taken))
