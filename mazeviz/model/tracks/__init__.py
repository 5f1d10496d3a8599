"""One track for each phase of the show."""
