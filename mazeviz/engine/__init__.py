"""The rules of growth, finishing and search. No pygame, clock or files."""
