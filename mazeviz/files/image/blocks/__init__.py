"""Mazes with a block of colour for each square."""
