"""Finds the corpus's segments and systems by the names that another file gives them."""

import re
from collections.abc import Sequence

from ..core.errors import InputError
from ..core.wording import listed, quoted
from ..reading.cells import loose_id, tidied


def tidy(text: str) -> str:
    """Strips the apostrophe that keeps a spreadsheet from reading a cell as a formula."""
    return re.sub(r"^'(?=[=+\-@])", "", tidied(text))


class Lookup:
    """Finds a segment by its id or a system by its name, as a spreadsheet may have changed it."""

    def __init__(self, names: Sequence[str], what: str) -> None:
        self.names, self.what = names, what
        self._exact: dict[str, list[int]] = {}
        self._loose: dict[str, list[int]] = {}
        for number, name in enumerate(map(tidy, names)):
            self._exact.setdefault(name, []).append(number)
            self._loose.setdefault(loose_id(name), []).append(number)

    def find(self, text: str, place: str) -> int | None:
        name = tidy(text)
        found = self._exact.get(name) or self._loose.get(loose_id(name), [])
        if len(found) > 1:
            raise InputError(
                f"{place}: the corpus has the {self.what} {quoted(name)} {len(found)} times, so it "
                "is not clear which is meant. Make them differ."
            )
        return found[0] if found else None

    def complaint(self, text: str, place: str) -> str:
        given = f"the corpus has no {self.what} {quoted(text)}"
        cause = given if text.strip() else f"the {self.what} is empty"
        return f"{place}: {cause}. The corpus has {listed(map(quoted, self.names), most=4)}."
