"""Mazes grown by wave-function collapse and solved by breadth-first search.

>>> from mazeviz import Settings, build, solve
>>> maze = build(Settings(width=6, height=4, seed=7))
>>> maze.walls.shape
(10, 14)
>>> solve(maze).route[0] == maze.default_start
True
"""

__version__ = "1.4.0"

# The names load on first use. Every command starts here, before it is ready for Ctrl-C, so even `typing` must wait.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from mazeviz.library import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        import mazeviz.library as library

        if name not in ("__all__", *library.__all__):
            raise AttributeError(f"module 'mazeviz' has no attribute {name!r}")
        return getattr(library, name)

    def __dir__() -> list[str]:
        return [*globals(), *__getattr__("__all__")]
