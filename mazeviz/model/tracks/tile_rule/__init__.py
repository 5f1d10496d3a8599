"""The tile rule on the timeline. Start at `track.py`."""
