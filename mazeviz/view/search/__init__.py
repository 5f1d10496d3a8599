"""The search and its route on screen: the board in `phase`, the panel in `inspector` and `inside`, and `captions`."""
