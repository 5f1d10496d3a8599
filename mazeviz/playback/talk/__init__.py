"""A talk: its chapters, their stops, and the story that mazeviz tells by itself."""
