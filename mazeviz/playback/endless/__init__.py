"""Exploring the endless maze."""
