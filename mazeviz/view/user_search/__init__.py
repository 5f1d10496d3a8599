"""A search that the user wrote, on screen: its board, its captions, and the panel with its code."""
