"""The window's work with files, which goes on behind the show."""
