"""Typed options: declared once on a metric, then parsed, checked and described from there."""

import math
from dataclasses import dataclass, field
from typing import Any, TypeVar

from .errors import InputError

Value = bool | int | float | str
T = TypeVar("T", bool, int, float, str)

_SWITCH_WORDS = {"true": True, "yes": True, "on": True, "1": True}
_SWITCH_WORDS |= {"false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True)
class Option:
    default: Value
    label: str
    help: str = ""
    choices: dict[str, str] = field(default_factory=dict)  # value -> what a menu shows
    bounds: tuple[float, float] | None = None
    open_ended: bool = False  # code and the CLI may go beyond `choices`; a page may not
    most_characters: int = 0  # of an option that takes any text

    @property
    def accepts(self) -> str:
        if isinstance(self.default, bool):
            return "true or false"
        if self.most_characters:
            return f"a text of up to {self.most_characters:,} characters"
        if self.bounds:
            kind = "a whole number" if isinstance(self.default, int) else "a number"
            return f"{kind} from {self.bounds[0]:g} to {self.bounds[1]:g}"
        return ", ".join(self.choices) + (", or another name or path" if self.open_ended else "")

    def parse(self, name: str, given: object) -> Value:
        value = self._convert(str(given).strip())
        if value is None:
            raise InputError(f"{name} cannot be {given!r:.80}. It takes {self.accepts}.")
        return value

    def _convert(self, text: str) -> Value | None:
        if isinstance(self.default, bool):
            return _SWITCH_WORDS.get(text.lower())
        if self.most_characters:
            return text if len(text) <= self.most_characters else None
        if isinstance(self.default, str):
            return text if text in self.choices or (text and self.open_ended) else None
        try:
            number = type(self.default)(text)
        except ValueError:
            return None
        low, high = self.bounds or (-math.inf, math.inf)
        return number if low <= number <= high else None


def option(default: T, label: str, help: str = "", **details: Any) -> T:
    """A field of a metric that users can set."""
    described = Option(default, label, help, **details)
    return field(default=default, metadata={"option": described})


def written(value: Value) -> str:
    """A value as `--set` takes it."""
    return str(value).lower() if isinstance(value, bool) else str(value)
