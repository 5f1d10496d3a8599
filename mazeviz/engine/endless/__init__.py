"""The endless maze: the same growth on a plane with no edge, any window of which can be worked out alone."""
