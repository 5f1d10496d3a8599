"""The search and its route on screen. Start at `search_board.py`."""
