"""What every phase draws a board from: the ground with its walls, costs and fog, and the markers and paths on it."""
