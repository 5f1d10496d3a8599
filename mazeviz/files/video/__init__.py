"""The show as a GIF, an MP4, still pictures or a web page."""
