"""Growth: cells take tiles, round by round."""
