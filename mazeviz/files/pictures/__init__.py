"""Reads mazes from pictures.

`reader` decodes a picture. `choosing` tries its likely `tones` as wall and floor, and for each `finding` tries the
grids that `fitting` draws from the `edges`: it judges the `squares`, looks for the `outline` of a maze among them, and
checks its `likeness`. `markers` adds the ends.
"""
