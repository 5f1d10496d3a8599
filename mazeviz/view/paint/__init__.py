"""Pixels, text and shapes. Nothing here knows of mazes or phases."""
