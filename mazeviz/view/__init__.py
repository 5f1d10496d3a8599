"""Draws a scene on the surface that it is given."""
