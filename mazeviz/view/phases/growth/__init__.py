"""Growth on screen."""
