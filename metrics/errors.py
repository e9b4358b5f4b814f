"""The failures that users are meant to read."""


class InputError(ValueError):
    """The input or a setting cannot be used. The message names the cause."""

    def __init__(self, message: str, flag: str = "") -> None:
        """`flag` is the command-line option that does what the message advises."""
        super().__init__(message)
        self.flag = flag


class NoScore(Exception):
    """One metric cannot score this input. The message becomes the result's reason."""
