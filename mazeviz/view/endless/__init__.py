"""The endless maze on screen."""
