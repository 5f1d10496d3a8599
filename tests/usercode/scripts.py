"""Searches as students write them, and short ways to run one."""

from textwrap import dedent, indent

import numpy as np

from mazeviz import Maze
from mazeviz.engine.solvers import Task
from mazeviz.engine.steps import run
from mazeviz.usercode.record import Problem
from mazeviz.usercode.running import run_script
from mazeviz.usercode.script import Script, built_in_script

OPEN = Task.of(Maze(np.zeros((3, 4), bool)))


def search_of(body):
    """A file whose line 1 is the `def`."""
    return Script("mine.py", "def search(graph, start, goal):\n" + indent(dedent(body).strip("\n"), "    ") + "\n")


def changed(name, *pairs):
    """A built-in solver's file, with each of these texts replaced by the next."""
    source = built_in_script(name).source
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return Script("mine.py", source)


def ran(script, task=OPEN, **how):
    return run(run_script(script, Problem.of(task), **how))


RECURSIVE = search_of("""
    seen, route = set(), []
    def visit(here):
        seen.add(here)
        route.append(here)
        if here == goal or any(near not in seen and visit(near) for near in graph.neighbors(here)):
            return True
        route.pop()
    return route if visit(start) else None
""")
BIDIRECTIONAL = search_of("""
    ways, layers, side = [{start: [start]}, {goal: [goal]}], [[start], [goal]], 0
    while all(layers):
        for here in layers[side]:
            if here in ways[1 - side]:
                return ways[0][here] + ways[1][here][-2::-1]
        found = []
        for here in layers[side]:
            for near in graph.neighbors(here):
                if near not in ways[side]:
                    ways[side][near] = ways[side][here] + [near]
                    found.append(near)
        layers[side] = found
        if not any(near in ways[1 - side] for near in found):
            side = 1 - side
""")
DEEPENING = search_of("""
    def visit(route, limit):
        here = route[-1]
        if here == goal:
            return route
        depths[here] = len(route)
        for near in graph.neighbors(here) if len(route) < limit else []:
            if len(route) + 1 < depths.get(near, 999) and (found := visit(route + [near], limit)):
                return found
    reached = 0
    for limit in range(1, 999):
        depths = {}
        if found := visit([start], limit):
            return found
        if len(depths) == reached:
            return None
        reached = len(depths)
""")
