"""The failures that users are meant to read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Setting(NamedTuple):
    """Something that the user can say about reading: a flag's name, and its value."""

    option: str  # such as "column" or "join"
    value: str
    column: str = ""
    file: str = ""  # empty for any file


@dataclass(frozen=True)
class Answer:
    """A way on from a refusal: a button on the page, and flags on the command line."""

    label: str
    settings: tuple[Setting, ...]
    # The likeliest answers to the questions that would come next, which a whole command needs.
    next_settings: tuple[Setting, ...] = ()

    @classmethod
    def of(cls, label: str, option: str, value: str, column: str = "", file: str = "") -> "Answer":
        return cls(label, (Setting(option, value, column, file),))


class InputError(ValueError):
    """The input or a setting cannot be used. The message names the cause."""

    def __init__(self, message: str, flag: str = "", answers: Iterable[Answer] = ()) -> None:
        """`flag` is the option that does what the message advises. The likeliest answer is first."""
        super().__init__(message)
        self.flag, self.answers = flag, list(answers)


class AmbiguousInput(InputError):
    """The input can be read in several ways, and nothing is scored until the user says which."""

    def __init__(
        self,
        message: str,
        flag: str = "",
        answers: Iterable[Answer] = (),
        rows: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        """`rows` are those to show, by column, where a file's first rows would not help."""
        super().__init__(message, flag, answers)
        self.rows = rows


class ReadWarning(UserWarning):
    """A file was read, but rows were left out or its text may not be what was meant."""


class NoScore(Exception):
    """One metric cannot score this input. The message becomes the result's reason."""
