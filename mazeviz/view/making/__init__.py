"""The making of a maze on screen: growth, doors and joins."""
