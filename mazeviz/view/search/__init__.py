"""The search and the trace on screen."""
