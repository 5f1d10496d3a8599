"""A picture in words, for those who cannot see it. It tells only what is on screen, and nothing of what comes next."""

from dataclasses import replace

from mazeviz.model.moment import Phase
from mazeviz.view.phases import caption_of
from mazeviz.view.phrases import listed
from mazeviz.view.scene import Scene

FIGURES = {  # by the same landmarks as in `chrome/cards.py`
    "words": "A diagram of a wall square and a floor square, a tile of 2×2 squares, and a grid of cells with tiles.",
    "tiles": "A diagram of the eight tiles, and of pairs side by side: two whose walls join, and two whose do not.",
    "sample": "A diagram of the sample, a small drawing of walls, beside all the patterns that are cut from it.",
}
STATES = {
    Phase.GROW: "with the walls that have grown",
    Phase.DOORS: "with the sealed regions and their doors",
    Phase.JOINS: "with the walls that stood free",
    Phase.GOAL: "fully grown",
    Phase.SEARCH: "with the squares that the search has reached",
    Phase.TRACE: "with the route that the search found",
}


def description_of(scene: Scene) -> str:
    """What kind of picture it is. `step_in_words` has the details."""
    if scene.card and scene.card.figure:
        return FIGURES[scene.card.figure]
    if scene.timeline.chapter.plane:
        return "A part of the endless maze, seen from above."
    state, size = STATES[scene.moment.phase], "{:,}×{:,} squares".format(*scene.timeline.chapter.size)
    if scene.unfolding:
        return "The search’s tree, lifted out of the maze, with distance from the start running to the right."
    if scene.side_by_side:
        return f"Mazes of {size} side by side, {state}: {listed([board.label for board in scene.timeline.boards])}."
    code = " The code is beside it." if scene.overlays.code_panel else ""
    return f"{'A maze' if scene.camera.fitted else 'A close-up of a maze'} of {size}, {state}.{code}"


def step_in_words(scene: Scene) -> str:
    """The step's own caption, whatever the stop says, and with no request to click or press."""
    return caption_of(replace(scene, caption="", unattended=True))
