"""Mazes and shows, to and from files."""
