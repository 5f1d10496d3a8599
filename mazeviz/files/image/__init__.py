"""Reads mazes from pictures.

`reader` decodes a picture. `choosing` inks it in its likely `tones`, and tries the grids that `fitting` draws from the
`edges` of the ink. On each, `thin` or `blocks` judges the squares, finds the maze among them and checks that it is like
one. `markers` adds the ends.
"""
