"""What is said of the finished maze, and of a walk through it."""

from mazeviz.model.tracks.track import GoalTrack
from mazeviz.model.walker import Walker
from mazeviz.view.scene import Scene
from mazeviz.view.words import ROUTES, some


def caption(scene: Scene, _: GoalTrack) -> str:
    if scene.walker and scene.walking:
        return walk_caption(scene, scene.walker)
    if scene.board.chapter.picture is not None and scene.moment.step < 1:
        return "From the picture to a maze of {:,}×{:,} squares.".format(*scene.board.chapter.size)
    if not scene.board.search and not scene.unattended:
        return "Pick a goal: click any square, or move the cursor with the arrows and press Enter."
    return "The maze is ready. The search will spread from S until it meets G."


def walk_caption(scene: Scene, walker: Walker) -> str:
    solution = scene.board.solution
    if solution and solution.length is not None and walker.arrived(solution):
        fewest = scene.board.cheapest_cost
        best = "the fewest possible" if solution.task.rule == "shortest" else f"the {ROUTES[solution.task.rule]}"
        moves = some(walker.moves, "move")
        treasures = len(walker.maze.treasures)
        haul = f", with {len(walker.taken):,} of {some(treasures, 'treasure')}" * bool(treasures)
        return f"You made it in {moves}{haul}; {best} is {fewest:,}. Enter plays the search over your trail."
    if walker.clue and (clue := walker.clue.result) and clue.length is None:
        return f"There is no {'' if clue.task.rule == 'shortest' else 'safe '}way from here to a goal."
    if solution and solution.legs and walker.position in walker.maze.goals:
        return "This is a goal, but there is still treasure to collect."
    return (
        f"Walking: {some(walker.moves, 'move')} so far."
        if walker.moves
        else "Walk to G with the arrows. How few moves can you do it in?"
    )
