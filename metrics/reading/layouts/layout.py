"""What a layout is, and the helpers that several of them share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ...core.read_spec import FileSpec
from ..formats.json_text import Number
from ..opened import Opened
from ..table import Table


@dataclass(frozen=True)
class Layout:
    id: str
    title: str
    fits: Callable[[Opened], bool]
    read: Callable[[Opened, FileSpec], Table]  # with the roles that the layout settles
    is_table: bool = False  # whether it can have a separator, a sheet and a header


def field(value: Any, path: str) -> Any:
    """What a dotted path leads to in a record, or None."""
    for key in path.split("."):
        if isinstance(value, list) and key.isdigit():
            value = value[int(key)] if int(key) < len(value) else None
        else:
            value = value.get(key) if isinstance(value, dict) else None
    return value


def objects(value: Any) -> list[dict[str, Any]]:
    """The objects in what should be a list of them."""
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def items(value: Any) -> list[Any]:
    """A value that may be one thing, a list or nothing, as a list."""
    return value if isinstance(value, list) else [] if value is None else [value]


def mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def as_score(value: Any) -> str | None:
    """A tool's score as a number's text, with true and false as 1 and 0."""
    if isinstance(value, bool):
        return str(int(value))
    return str(value) if isinstance(value, Number | int | float) else None
