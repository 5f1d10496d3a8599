"""Text in any script: fonts, shaping, measuring and wrapping."""
