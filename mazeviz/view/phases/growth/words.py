"""One plain sentence for each step of growth."""

from mazeviz.engine.settings import STYLES
from mazeviz.playback.tracks.growth import GrowthTrack
from mazeviz.view.scene import Scene
from mazeviz.view.words import some


def caption(scene: Scene, growth: GrowthTrack) -> str:
    moment = scene.moment
    if not moment.current:
        return "An empty field: nothing is known about any cell yet."
    beat = growth.beats[moment.current - 1]
    if beat.kind == "first":
        return "Growth starts with one random tile in the top-left cell."
    if beat.kind == "done":
        left = growth.stamps.tiles.size - beat.counts.decided
        if not STYLES[growth.settings.style].counted:
            return f"Growth is over: every cell is decided after {some(growth.rounds, 'round')}."
        rest = f", and {some(left, 'undecided cell becomes', 'undecided cells become')} solid wall" * bool(left)
        return f"Growth is over after {some(growth.rounds, 'round')}{rest}."
    if beat.kind == "pick":
        return f"Round {beat.round}: cell {beat.where[0]}, {beat.where[1]} takes the tile that was picked by hand."
    lead = f"Round {beat.round}, " + (
        f"sweep {beat.sweep} of {growth.settings.depth}" if beat.kind == "adjust" else "collapse"
    )
    if moment.part:
        x, y = growth.cell_reached(moment)
        tiles = growth.cell((x, y), moment).first.bit_count()
        deed = "sparks" if tiles == 8 else f"{'keeps' if beat.kind == 'adjust' else 'takes one of its'} {tiles} tiles"
        return f"{lead}: cell {x}, {y} {deed}. That is {moment.part:,} of this step’s {some(beat.changed, 'cell')}."
    if beat.kind == "adjust":
        cells = some(beat.changed, "cell keeps", "cells keep")
        return f"{lead}: {cells} only the tiles whose walls can join a neighbour’s."
    collapsed, sparks = beat.changed - len(beat.sparks), len(beat.sparks)
    deeds = [
        collapsed
        and some(collapsed, "cell takes one of its tiles", "cells each take one of their tiles") + " at random",
        sparks and some(sparks, "untouched cell sparks", "untouched cells spark"),
    ]
    return f"{lead}: {', and '.join(deed for deed in deeds if deed)}."
