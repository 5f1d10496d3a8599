"""The caption and the panel while exploring."""

from mazeviz.model.explorer import TREASURE_POINTS, Explorer
from mazeviz.model.tracks.track import Track
from mazeviz.view.chrome.column import Column
from mazeviz.view.scene import Scene
from mazeviz.view.words import some


def bearing(explorer: Explorer) -> str:
    across, down = (there - here for there, here in zip(explorer.beacon, explorer.position, strict=True))
    ways = [(across, "east" if across > 0 else "west"), (down, "south" if down > 0 else "north")]
    return " and ".join(f"{abs(squares):,} {way}" for squares, way in ways if squares)


def caption(scene: Scene, _: Track) -> str:
    if not (explorer := scene.explorer) or scene.unattended:
        return "The maze has no edge. It grows as it is needed, and is the same whenever you come back."
    if scene.board.chapter.goals:
        return "The search will spread from S until it meets G."
    if not scene.walking:
        return "Click a square, or press Enter on one, to search from the walker to there. W walks on."
    if leg := explorer.just_arrived:
        best = "the fewest possible!" if leg.moves == leg.fewest else f"the fewest possible is {leg.fewest:,}."
        lead = f"Beacon {explorer.beacons} in {some(leg.moves, 'move')}"
        return f"{lead}: {best} +{leg.points} points. Enter plays the search."
    lead = f"{some(explorer.moves, 'move')}." if explorer.has_set_out else "Walk with the arrows."
    return f"{lead} Beacon {explorer.beacons + 1} is {bearing(explorer)} of you."


def draw_panel(column: Column, scene: Scene, _: Track) -> None:
    if not (explorer := scene.explorer):
        return
    theme = column.canvas.theme
    if scene.look.colonies:
        column.scale(theme.colonies, "A hue for each colony")
    column.scale([theme.maybe_wall, theme.collapsed, theme.spark], "Still growing")
    column.title("The endless maze")
    column.figure("East", f"{explorer.position[0]:,}")
    column.figure("South", f"{explorer.position[1]:,}")
    if scene.unattended:
        return
    column.take(10)
    column.title(f"Score: {explorer.score:,}")
    column.figure("Beacons reached", f"{explorer.beacons:,}")
    column.figure("Treasure", f"{len(explorer.taken):,}")
    column.figure("Moves on this leg", f"{explorer.moves:,}")
    column.take(6)
    column.note(f"A beacon is worth 100 points if you reach it in the fewest moves, and a treasure {TREASURE_POINTS}.")
