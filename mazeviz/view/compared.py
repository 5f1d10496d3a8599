"""What is said of boards side by side: each one's figures, and the sentence under them all."""

from mazeviz.model.board import Board
from mazeviz.model.moment import Moment, Phase
from mazeviz.model.tracks.synced import RoundForRound
from mazeviz.view.scene import Scene
from mazeviz.view.words import excess_of, listed, some

MAKING = {
    Phase.DOORS: "Doors open into the sealed regions.",
    Phase.JOINS: "Only a winding maze joins its free walls to the border.",
}


def figures(board: Board, moment: Moment) -> list[str]:
    """Only what has happened by this moment of its own, the most telling last."""
    said = []
    if board.growth and board.chapter.compare != "solvers":
        summary = board.growth.summary_at(moment)
        if summary.kind != "done":
            return [f"{100 * summary.counts.decided // board.growth.history.tiles.size}% decided"]
        said.append(some(board.growth.rounds, "round"))
        if board.sealed and board.sealed.result is not None:
            opened = Phase.DOORS in board.tracks and moment.phase > Phase.DOORS
            said.append(some(board.sealed.result, "region") + (" opened" if opened else " sealed"))
    if not board.search or not board.solution or moment.phase < Phase.SEARCH:
        return said
    if board.chapter.compare == "solvers":
        said.append(f"{board.search.progress(moment).taken:,} expanded")
    if moment >= Moment(Phase.SEARCH, board.search.length):
        length, excess = board.solution.length, excess_of(board)
        said.append("no route" if length is None else f"route {length:,}" + f" (+{excess:,})" * bool(excess))
    return said


def verdict(scene: Scene) -> str:
    timeline, moment = scene.timeline, scene.moment
    assert timeline.comparison
    if isinstance(growth := timeline.tracks[moment.phase], RoundForRound):
        round_ = growth.rounds[moment.current - 1] if moment.current else 0
        return timeline.comparison.about + f" This is round {round_:,}." * bool(round_)
    if moment.phase in MAKING:
        return MAKING[moment.phase]
    if timeline.at_end(moment):
        return race_verdict(timeline.boards) if timeline.comparison.one_maze else maze_verdict(timeline.boards)
    if not timeline.comparison.one_maze:
        return "The same search solves each maze, from the same corner."
    if moment.phase == Phase.SEARCH:
        return f"Each solver that is still searching has expanded {some(moment.current, 'square')}."
    return "Four solvers, one maze, one goal." if moment.phase == Phase.GOAL else "The last route traces back."


def race_verdict(boards: list[Board]) -> str:
    solutions = {board.label: board.solution for board in boards if board.solution}
    if all(solution.length is None for solution in solutions.values()):
        return "No route: each solver had to expand every square within reach."
    least = min(solution.expanded for solution in solutions.values())
    thrifty = listed([label for label, solution in solutions.items() if solution.expanded == least])
    exact = listed([board.label for board in boards if not excess_of(board)])
    return f"{thrifty} did the least work: {some(least, 'square')}. {exact} found a shortest route."


def maze_verdict(boards: list[Board]) -> str:
    lengths = {board.label: board.solution.length for board in boards if board.solution}
    found = {label: length for label, length in lengths.items() if length is not None}
    sealed = [label for label in lengths if label not in found]
    if not found:
        return "None of these mazes has a route."
    low, high = min(found.values()), max(found.values())
    ends = [listed([label for label, length in found.items() if length == end]) for end in (low, high)]
    routes = f"The routes run from {low:,} steps ({ends[0]}) to {high:,} ({ends[1]})."
    return (routes if low < high else f"Each route is {some(low, 'step')} long.") + (
        f" No route: {listed(sealed)}." if sealed else ""
    )
