"""The search tree as it spreads."""

import numpy as np
from pygame import Rect

from mazeviz.engine.arrays import Floats, Ints, Mask, Position
from mazeviz.engine.search.tree import EAST, NORTH, SOUTH, WEST, Tree
from mazeviz.playback.moment import Phase
from mazeviz.playback.tracks.search import SearchTrack
from mazeviz.playback.tracks.trace import TraceTrack
from mazeviz.view.easel import Easel
from mazeviz.view.paint.colour import Pixels, ease, mix, tint
from mazeviz.view.paint.letters import BOLD
from mazeviz.view.paint.pen import CENTRE, disc
from mazeviz.view.paint.pixels import window
from mazeviz.view.paint.raster import Blocks, stretch
from mazeviz.view.paths import brightness, draw_all_routes, draw_path, draw_route, draw_walker

MOST_ROWS = 4096  # in a far view's table; longer searches put several layers in a row


class Spread:
    """The search at one moment: how far it has come, and in which colours."""

    def __init__(self, easel: Easel, search: SearchTrack) -> None:
        theme, scene = easel.pen.theme, easel.scene
        self.theme = theme
        tracing = easel.moment.phase == Phase.TRACE
        self.now = search.steps if tracing else easel.now
        self.span = max(self.now, search.crow, 1)
        self.quiet = (
            1.0
            if scene.all_routes
            else float(ease(8 * easel.now / max(len(easel.board.answer.route) - 1 if easel.board.answer else 0, 1)))
            * tracing
        )
        crowded = scene.all_routes or (search.solution and search.solution.legs)
        self.dimmed = self.quiet * (0.6 if crowded else 0.2 if easel.near else 0.4)
        stepped_back = 1 if tracing else float(ease(self.now / max(search.crow / 16, 1)))
        self.floor = tint(theme.floor, theme.search_floor, stepped_back)
        self.wall = tint(theme.wall, theme.search_wall, stepped_back)

    def colour(self, reached: Ints | Floats) -> Pixels:
        """By distance. Once there is a route to look at, the tree steps back."""
        hues = mix(self.theme.tree_near, self.theme.tree_far, np.arange(129) / 128)
        return mix(hues, self.floor, self.dimmed).take((reached * (128 / self.span)).astype(int), mode="clip")


def draw(easel: Easel, search: SearchTrack) -> None:
    scene, answer = easel.scene, easel.board.answer
    draw_tree(easel, search.task.maze.walls, search, search.tree)
    if scene.walker and not easel.near:
        draw_walker(easel, scene.walker)
    if scene.all_routes and not easel.near and answer and answer.shares.result:
        draw_all_routes(easel, answer.shares.result)
    if scene.cursor and not scene.all_routes and not easel.is_map:
        draw_way_home(easel, search, scene.cursor)


def draw_trace(easel: Easel, trace: TraceTrack) -> None:
    draw(easel, trace.search)
    if not easel.scene.all_routes:
        draw_route(easel, trace)


def draw_way_home(easel: Easel, search: SearchTrack, square: Position) -> None:
    if search.distance(square, easel.moment) and square not in search.task.goals:
        draw_path(easel, search.way_home(square), easel.pen.theme.frontier, share=0.22)


def draw_tree(easel: Easel, walls: Mask, search: SearchTrack, tree: Tree) -> None:
    spread = Spread(easel, search)
    if easel.near:
        draw_branches(easel, walls, search, tree, spread)
        draw_frontier(easel, search, tree, spread)
    else:
        draw_flood(easel, walls, search, tree, spread)


def draw_flood(easel: Easel, walls: Mask, search: SearchTrack, tree: Tree, spread: Spread) -> None:
    """From afar the tree is a flood of colour, and its frontier a band a few pixels wide."""
    layers = search.steps
    shift = (layers // MOST_ROWS).bit_length()
    reached = np.arange((layers >> shift) + 3) << shift
    band = max(1.6 * easel.pen.unit / easel.camera.scale, 1 << shift)
    age = (spread.now - reached) / band
    age[0] = age[reached >= layers + (1 << shift)] = -np.inf
    shown, glow = ease(age + 1), (1 - ease(age / 3)) * (1 - 0.5 * spread.quiet) * ease(layers + 1 - spread.now)
    colours = mix(spread.colour(reached), spread.theme.frontier, glow)
    # Where single squares show, dark walls keep the flood crisp. Further out, walls take its colour.
    crisp = np.full_like(colours, tint(spread.wall, spread.floor, 0.7))
    wet = crisp if easel.camera.scale >= 1 else mix(spread.wall, colours, 0.2 + 0.6 * glow)

    def engrave(blocks: Blocks) -> tuple[Ints, Ints]:
        return blocks.highest(tree.grid(tree.depth)) + (1 << shift) - 1 >> shift, easel.plates.shades(walls, blocks)

    known = None if search.solution else min(layers, int(spread.now) // 256 * 256 + 256)
    easel.far((search, shift, known), engrave, mix(spread.floor, colours, shown), mix(spread.wall, wet, shown))


def draw_branches(easel: Easel, walls: Mask, search: SearchTrack, tree: Tree, spread: Spread) -> None:
    """Each square is cut into nine: a middle for the tree, and four arms for links to parent and children."""
    camera, scene, crop = easel.camera, easel.scene, easel.camera.crop()
    framed = window(Rect(crop.x, crop.y, crop.w + 2, crop.h + 2))
    reached = tree.depth.reshape(-1, tree.stride)[framed]
    came = tree.came.reshape(-1, tree.stride)[framed] * ((reached > 0) & (reached <= int(spread.now)))
    if easel.moment.part and easel.moment.current <= search.steps:
        waiting = tree.order[search.progress(easel.moment)[1] : tree.ends[easel.moment.current - 1]]
        x, y = (tree.squares(waiting) - crop.topleft + 1).T
        inside = (x >= 0) & (y >= 0) & (x < crop.w + 2) & (y < crop.h + 2)
        came[y[inside], x[inside]] = 0
    ground = np.where(walls[window(crop)], np.uint32(spread.wall), np.uint32(spread.floor))
    line, here = spread.colour(reached[1:-1, 1:-1]), came[1:-1, 1:-1]
    if scene.all_routes and easel.board.answer and (shares := easel.board.answer.shares.result):
        share = shares[0][window(crop)]
        ground = np.where(share > 0, mix(ground, spread.theme.route, brightness(share)), ground)
        line = np.where(share > 0, ground, line)
    if scene.walker:
        for x, y in set(scene.walker.trail):
            if crop.collidepoint(x, y):
                ground[y - crop.y, x - crop.x] = tint(spread.floor, spread.theme.trail, 0.38)

    nine = np.empty((crop.h, 3, crop.w, 3), np.uint32)
    nine[:, ::2, :, 0] = nine[:, ::2, :, 2] = ground[:, None]
    nine[:, 1, :, 1] = np.where(here, line, ground)
    nine[:, 1, :, 0] = np.where((here == EAST) | (came[1:-1, :-2] == WEST), line, ground)
    nine[:, 1, :, 2] = np.where((here == WEST) | (came[1:-1, 2:] == EAST), line, ground)
    nine[:, 0, :, 1] = np.where((here == SOUTH) | (came[:-2, 1:-1] == NORTH), line, ground)
    nine[:, 2, :, 1] = np.where((here == NORTH) | (came[2:, 1:-1] == SOUTH), line, ground)
    side = (int(camera.scale) - link_width(camera.scale)) // 2
    cuts = [(0, side), (0, side + link_width(camera.scale)), (1, 0)]
    stretch(easel.pen.surface, camera, crop, nine.reshape(3 * crop.h, 3 * crop.w), cuts)


def link_width(scale: float) -> int:
    return max(round(0.22 * scale), 2)


def draw_frontier(easel: Easel, search: SearchTrack, tree: Tree, spread: Spread) -> None:
    """Dots slide from parent to child, and draw the link behind them."""
    pen, camera, moment = easel.pen, easel.camera, easel.moment
    size, slid = max(0.56 * camera.scale, 4), spread.now % 1

    def dots(centres: Floats, diameter: float) -> None:
        dot = disc(diameter, pen.theme.frontier)
        pen.surface.fblits([(dot, corner) for corner in np.rint(centres - dot.width / 2).tolist()])

    def in_view(places: Ints) -> tuple[Ints, Floats]:
        squares = tree.squares(places)
        shown = easel.in_view(squares)
        return shown, camera.centres(squares[shown])

    if slid and spread.now > 1:
        dots(in_view(tree.layer(int(spread.now) - 1))[1], size * (1 - slid))
    first, last = search.progress(moment)
    shown, centres = in_view(queue := tree.order[first:last])
    if slid:
        parents = camera.centres(tree.squares(tree.parents(queue[shown])))
        centres = parents + (centres - parents) * slid
        width, colour = link_width(camera.scale), int(spread.colour(np.array(spread.now)))
        for link in np.floor(
            np.hstack([np.minimum(parents, centres) - width / 2, abs(centres - parents) + width])
        ).tolist():
            pen.fill(Rect(link), colour)
    if moment.part and camera.scale >= 12:  # number the queue
        dots(centres, across := max(0.86 * camera.scale, min(1.3 * camera.scale, pen.px(21))))
        for turn, centre in zip((shown + 1).tolist(), centres.tolist(), strict=True):
            pen.text(str(turn), centre, across / pen.unit / max(0.8 * len(str(turn)), 1.5), spread.floor, BOLD, CENTRE)
    else:
        dots(centres, size * (1 - 0.35 * spread.quiet))
