"""The search and its route on screen. Start at `board.py` and `panel.py`."""
