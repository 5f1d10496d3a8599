"""What stands round and over the board."""
