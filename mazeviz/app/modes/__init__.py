"""What the board can show: one maze, a comparison or the endless maze. Changing mode makes a new one."""
