"""One plain sentence for each step of growth."""

from mazeviz.engine.settings import STYLES
from mazeviz.model.tracks.growth import GrowthTrack
from mazeviz.view.scene import Scene
from mazeviz.view.words import some


def caption(scene: Scene, growth: GrowthTrack) -> str:
    moment = scene.moment
    if not moment.current:
        return "An empty field: nothing is known about any cell yet."
    summary = growth.summaries[moment.current - 1]
    if summary.kind == "first":
        return "Growth starts with one random tile in the top-left cell."
    if summary.kind == "done":
        left = growth.history.cell_count - summary.counts.decided
        if not STYLES[growth.settings.style].counted:
            return f"Growth is over: every cell is decided after {some(growth.rounds, 'round')}."
        rest = f", and {some(left, 'undecided cell becomes', 'undecided cells become')} solid wall" * bool(left)
        return f"Growth is over after {some(growth.rounds, 'round')}{rest}."
    if summary.kind == "pick":
        x, y = summary.where
        return f"Round {summary.round}: cell {x}, {y} takes the tile that was picked by hand."
    lead = f"Round {summary.round}, " + (
        f"sweep {summary.sweep} of {growth.settings.depth}" if summary.kind == "adjust" else "collapse"
    )
    if moment.part:
        x, y = growth.cell_reached(moment)
        tiles = growth.cell((x, y), moment).first.bit_count()
        deed = (
            "sparks" if tiles == 8 else f"{'keeps' if summary.kind == 'adjust' else 'takes one of its'} {tiles} tiles"
        )
        return f"{lead}: cell {x}, {y} {deed}. That is {moment.part:,} of this step’s {some(summary.changed, 'cell')}."
    if summary.kind == "adjust":
        cells = some(summary.changed, "cell keeps", "cells keep")
        return f"{lead}: {cells} only the tiles whose walls can join a neighbour’s."
    collapsed, sparks = summary.changed - len(summary.sparks), len(summary.sparks)
    deeds = [
        collapsed
        and some(collapsed, "cell takes one of its tiles", "cells each take one of their tiles") + " at random",
        sparks and some(sparks, "untouched cell sparks", "untouched cells spark"),
    ]
    return f"{lead}: {', and '.join(deed for deed in deeds if deed)}."
