"""The board, panel and words of each phase. `table.py` lists them."""
