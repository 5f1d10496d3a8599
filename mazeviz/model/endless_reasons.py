"""Why a cell of the endless maze holds its tile. The chunk cache's steps tell what each neighbour held at the time."""

from mazeviz.engine.arrays import Position
from mazeviz.engine.tiles import ALL, SIDES, members
from mazeviz.engine.weights import tile_chances
from mazeviz.model.chunk_cache import CHUNK_SQUARES, PATCH, RING, ChunkCache
from mazeviz.model.tracks.tile_rule.reasons import Neighbour, Reasons


def endless_reasons_for(chunks: ChunkCache, position: Position) -> Reasons | None:
    """None until the cell has grown on screen, and its neighbours are loaded."""
    near = [(position[0] + dx, position[1] + dy) for dx, dy in ((0, 0), *SIDES)]
    if not all(chunks.has((2 * x // CHUNK_SQUARES, 2 * y // CHUNK_SQUARES)) for x, y in near):
        return None
    here, *beside = ((y % (RING // 2), x % (RING // 2)) for x, y in near)
    if chunks.clocks[2 * here[0] // PATCH, 2 * here[1] // PATCH] < chunks.steps:
        return None
    step, allowed = int(chunks.touched[here]), int(chunks.sets[here])

    def set_before_sweep(other: tuple[int, int]) -> int:
        if allowed == ALL or chunks.touched[other] >= step:
            return 0
        return int(chunks.tiles[other] if chunks.decided[other] < step else chunks.sets[other])

    sides = zip(SIDES, beside, strict=True)
    return Reasons(
        state="spark" if allowed == ALL else "chosen",
        round=(step - 1) // (chunks.world.depth + 1) + 1,
        tile=members(int(chunks.tiles[here]))[0],
        allowed=allowed,
        chances=tuple(tile_chances(chunks.world.weights)[chunks.weight_rows[here], allowed].tolist()),
        neighbours=tuple(Neighbour(side, set_before_sweep(other), int(chunks.tiles[other])) for side, other in sides),
    )
