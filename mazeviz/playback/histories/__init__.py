"""What the engine works out on jobs, ahead of the playhead."""
