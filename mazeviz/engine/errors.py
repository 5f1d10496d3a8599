"""The one error that users are meant to see."""


class BadInput(ValueError):
    """A value or file that cannot be used. The message is one line and names the cause."""
