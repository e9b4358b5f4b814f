"""Failure cases, and the versioned file that holds them."""

import json
import unicodedata
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache

from ..core.errors import InputError
from ..core.file import File
from ..core.limits import CHARACTERS, refuse_beyond
from ..reading.files import load_file
from ..reading.opened import Opened
from ..reading.samples import SAMPLES_FOLDER

VERSION = 1
MOST_CASES = 5000
_REQUIRED = ("phenomenon", "reference", "good", "bad")


@dataclass(frozen=True)
class FailureCase:
    """A good and a bad candidate. A metric passes if it scores `good` strictly better."""

    id: str
    phenomenon: str
    reference: str
    good: str
    bad: str
    source: str = ""

    @property
    def is_passable(self) -> bool:
        """False if its candidates are one text, which older files and workspaces may hold."""
        return not are_the_same(self.good, self.bad)


def are_the_same(text: str, other: str) -> bool:
    """Whether two texts differ in nothing but white space, or in how their accents are encoded."""
    return unicodedata.normalize("NFC", text).split() == unicodedata.normalize("NFC", other).split()


def checked_case(fields: object, name: str, place: str = "The case") -> FailureCase:
    """Make a case from a dict of fields, or raise InputError.

    `name` is its id if it has none. `place` starts each message.
    """
    if not isinstance(fields, dict):
        raise InputError(f"{place} must be an object with {', '.join(_REQUIRED)}.")
    for key in _REQUIRED:
        if not isinstance(fields.get(key), str) or not fields[key].strip():
            what = f"{key} candidate" if key in ("good", "bad") else key
            raise InputError(f"{place} needs a {what}.")
        refuse_beyond(CHARACTERS, len(fields[key]), place, "characters")
    # JSON can spell a lone surrogate, which no page can show.
    texts = {key: fields[key].encode(errors="replace").decode() for key in _REQUIRED}
    return FailureCase(
        id=str(fields.get("id") or name), source=str(fields.get("source") or ""), **texts
    )


def new_case(fields: dict[str, str], name: str = "") -> FailureCase:
    """Make a case that is being written now, or raise InputError."""
    case = checked_case(fields, name)
    if not case.is_passable:
        raise InputError("The good and the bad candidate are the same text. Change one of them.")
    return case


def read_cases(file: File) -> list[FailureCase]:
    text = Opened(file).text
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{file.name}, line {getattr(error, 'lineno', 1)}: this is not valid JSON."
        ) from None
    if not isinstance(document, dict) or not isinstance(document.get("cases"), list):
        raise InputError(f'{file.name} is not a file of cases: it has no list called "cases".')
    if document.get("version") != VERSION:
        raise InputError(
            f"{file.name} has version {document.get('version')}, and this ScoreLens reads version {VERSION}."
        )
    refuse_beyond(MOST_CASES, len(document["cases"]), file.name, "cases")
    return [
        checked_case(each, f"case-{at}", f"{file.name}, case {at}")
        for at, each in enumerate(document["cases"], 1)
    ]


def write_cases(cases: Sequence[FailureCase]) -> bytes:
    document = {"version": VERSION, "cases": [asdict(case) for case in cases]}
    return json.dumps(document, ensure_ascii=False, indent=2).encode(errors="replace")


@cache
def bundled_cases() -> tuple[FailureCase, ...]:
    return tuple(read_cases(load_file(SAMPLES_FOLDER / "failure_suite.json")))
