"""Reads mazes from text."""
