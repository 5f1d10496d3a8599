"""The panel's view inside growth and the finish: their code."""

from mazeviz.engine.settings import STYLES
from mazeviz.model.tracks.growth import GrowthTrack
from mazeviz.model.tracks.track import Track
from mazeviz.view.chrome.code import draw_code
from mazeviz.view.chrome.column import Column
from mazeviz.view.phases.growth.inspector import draw_tiles
from mazeviz.view.scene import Scene

FINISHES = {"doors": "open doors to sealed regions", "joins": "join the walls that stand free"}
SWEEP, COLLAPSE, SPARK = (3, 4), (5, 6), (7,)
FOLLOWABLE = 5  # steps a second: any faster, and a lit line would only flash


def draw(column: Column, scene: Scene, track: Track) -> None:
    if not (growth := scene.board.growth):
        return
    settings, style = growth.settings, STYLES[growth.settings.style]
    lines = [
        "put a random tile in the corner",
        f"repeat {settings.rounds:,} times:" if style.counted else "until every cell is decided:",
        f"  {'once' if settings.depth == 1 else f'{settings.depth} times'}, in all undecided cells:",
        "    keep each tile that could",
        "    join some neighbour",
        "  all superposed cells take",
        "  one of their tiles at random",
        "  a few untouched cells spark",
    ]
    lit = lit_lines(scene, growth) if track is growth else [len(lines) + style.finishes.index(track.phase.name.lower())]
    column.title("Growth")
    draw_code(column, lines + [FINISHES[name] for name in style.finishes], lit)
    draw_tiles(column)


def lit_lines(scene: Scene, growth: GrowthTrack) -> tuple[int, ...]:
    if not scene.moment.current:
        return ()
    summary = growth.summaries[scene.moment.current - 1]
    if summary.kind not in ("adjust", "collapse"):
        return {"first": (0,), "done": (1,)}.get(summary.kind, ())
    if scene.status != "paused" and growth.expected / growth.seconds > FOLLOWABLE:
        return SWEEP + COLLAPSE + SPARK
    if summary.kind == "adjust":
        return SWEEP
    return COLLAPSE * (summary.changed > len(summary.sparks)) + SPARK * (len(summary.sparks) > 0)
