"""The finished maze on screen, and a walk through it."""
