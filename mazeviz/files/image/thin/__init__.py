"""Mazes of thin walls round rooms."""
