"""The search: a tree from the start, and the routes on it."""
