"""The show as data: what happened at each step, and where the playhead is. No pygame."""
