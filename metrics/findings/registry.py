"""Every kind of finding, by id."""

from collections.abc import Iterable

from ..core.errors import InputError
from ..core.wording import quoted
from .kinds.contradiction import CONTRADICTION
from .kinds.copied_source import COPIED_SOURCE
from .kinds.empty import EMPTY
from .kinds.format import FORMAT
from .kinds.language import LANGUAGE
from .kinds.leftover import LEFTOVER
from .kinds.name import NAME
from .kinds.negation import NEGATION
from .kinds.number import NUMBER
from .kinds.refusal import REFUSAL
from .kinds.repetition import REPETITION
from .kinds.truncated import TRUNCATED
from .kinds.unsupported import UNSUPPORTED
from .model import Kind

BUILT_IN = [
    NUMBER,
    NEGATION,
    NAME,
    REPETITION,
    TRUNCATED,
    EMPTY,
    REFUSAL,
    LEFTOVER,
    LANGUAGE,
    COPIED_SOURCE,
    FORMAT,
    CONTRADICTION,
    UNSUPPORTED,
]
KINDS: dict[str, Kind] = {kind.id: kind for kind in BUILT_IN}


def default_kinds() -> tuple[str, ...]:
    """The ids of the kinds that need no model."""
    return tuple(kind.id for kind in KINDS.values() if not kind.needs_model)


def model_kinds() -> tuple[str, ...]:
    """The ids of the kinds that need the entailment model."""
    return tuple(kind.id for kind in KINDS.values() if kind.needs_model)


def parse_kinds(given: str | Iterable[str] | None) -> tuple[str, ...]:
    """Ids in the registry's order, from "number,name", "all", a list, or None for the defaults."""
    if given is None:
        return default_kinds()
    words = given.split(",") if isinstance(given, str) else given
    wanted = {word.strip().lower() for word in words} - {""}
    if unknown := sorted(wanted - {*KINDS, "all"}):
        raise InputError(
            f"There is no kind of finding called {quoted(unknown[0])}. "
            f"There are: {', '.join(KINDS)}."
        )
    return tuple(kind for kind in KINDS if kind in wanted or "all" in wanted)
