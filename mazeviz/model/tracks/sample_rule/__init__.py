"""The sample rule on the timeline. Start at `track.py`."""
