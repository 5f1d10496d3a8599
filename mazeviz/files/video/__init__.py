"""The show as a GIF or an MP4."""
