"""Drawing in general, with no maze in it: colours, pixels, text, shapes and themes."""
