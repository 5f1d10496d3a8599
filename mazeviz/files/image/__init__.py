"""Reads mazes from pictures.

`reader` holds the steps in order. `decoding` gives the pixels, and `own_pictures` reads our own. For any other picture,
`colours` finds those of wall and floor, `pitch` and `few_rooms` propose grids, `sampling` measures each square of a
grid, `cropping` and `fitting` find the maze among the squares, `matching` keeps the grid that fits best, and `ends`
explains its marks.
"""
