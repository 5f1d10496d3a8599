"""Doors and joins on screen."""
