"""A maze as a worksheet: walls as compact paths, and markers that survive a black-and-white printer."""

from collections.abc import Sequence
from html import escape
from typing import BinaryIO

import numpy as np

from mazeviz.engine.arrays import Position
from mazeviz.engine.maze import Maze

LETTER = (
    '<text y=".26" stroke="none" font-size=".72" font-family="sans-serif" font-weight="bold" '
    'text-anchor="middle">{}</text>'
)
SHAPES = {
    "t": '<path d="M0-.42.42 0 0 .42-.42 0z" fill="#ffd83d" stroke="#000" stroke-width=".06"/>',
    "h": '<path d="M-.3-.3.3.3M.3-.3-.3.3" stroke="#c4122a" stroke-width=".16"/>',
    "g": '<path d="M-.5-.5h1v1h-1z" fill="#fff" stroke="#000" stroke-width=".08"/>' + LETTER.format("G"),
    "s": '<circle r=".52" fill="#fff" stroke="#000" stroke-width=".08"/>' + LETTER.format("S"),
}


def write_svg(file: BinaryIO, maze: Maze, route: Sequence[Position], scale: int, title: str) -> None:
    width, height = maze.size
    title = "".join(filter(str.isprintable, title))
    file.write(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale}" height="{height * scale}" '
        f'viewBox="0 0 {width} {height}"><title>{escape(title)}</title>\n'
        f"<style>@page{{size:{'landscape' if width > height else 'portrait'};margin:15mm}}"
        "@media print{svg{width:100%;height:100%}}</style>\n"
        f'<path d="M0 0h{width}v{height}H0z" fill="#fff"/>\n'.encode()
    )
    # Walls are strokes one square thick. Very long paths upset some readers, so start another now and then.
    for top in range(0, height, 64):
        runs = []
        for y in range(top, min(top + 64, height)):
            lengths = np.diff(np.flatnonzero(np.diff(maze.walls[y], prepend=False, append=False)), prepend=0).tolist()
            runs.append(f"M0 {y}.5" + "m{} 0h{}" * (len(lengths) // 2))
            runs[-1] = runs[-1].format(*lengths)
        file.write(f'<path stroke="#222" shape-rendering="crispEdges" d="{"".join(runs)}"/>\n'.encode())
    parts = [stroke(route)] if len(route) > 1 else []
    start = [maze.start] if maze.start else []
    for name, squares in zip(SHAPES, (maze.treasures, maze.hazards, maze.goals, start), strict=True):
        if squares:
            parts.append(f'<defs><g id="{name}">{SHAPES[name]}</g></defs>')
            parts += [f'<use href="#{name}" x="{x}.5" y="{y}.5"/>' for x, y in squares]
    file.write("\n".join([*parts, "</svg>\n"]).encode())


def stroke(route: Sequence[Position]) -> str:
    points = np.array(route)
    moves = np.diff(points, axis=0)
    corners = points[np.concatenate([[True], (moves[1:] != moves[:-1]).any(axis=1), [True]])]
    path = "".join(f"h{dx}" if dx else f"v{dy}" for dx, dy in np.diff(corners, axis=0).tolist())
    return (
        f'<path d="M{route[0][0]}.5 {route[0][1]}.5{path}" fill="none" stroke="#e8740c" stroke-width=".36" '
        'stroke-linejoin="round" stroke-linecap="round"/>'
    )
