"""Users' files as a workspace holds them: in sets whose changes can be undone."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain, count
from typing import Any, Self

from ..core.file import File
from ..core.read_spec import FileSpec
from ..core.wording import listed

_UNDO_STEPS = 5
_NAME = re.compile(r"(?P<stem>.*?)( \(\d+\))?(?P<suffix>(\.\w+)?(\.gz)?)", re.DOTALL)


@dataclass(frozen=True)
class StoredFile:
    name: str
    sha256: str

    @classmethod
    def of(cls, file: File) -> Self:
        return cls(file.name, hashlib.sha256(file.data).hexdigest())

    @property
    def key(self) -> str:
        """Differs whenever the name or the content does."""
        return hashlib.sha256(f"{self.sha256} {self.name!a}".encode()).hexdigest()[:16]


def key_of(files: Iterable[StoredFile]) -> str:
    """What the choices about several files together are kept under."""
    return "\n".join(sorted(file.name for file in files))


@dataclass(frozen=True)
class UndoStep:
    change: str  # such as "removing a.txt"
    files: tuple[StoredFile, ...]  # as they were before it


@dataclass
class FileSet:
    """Files that are read together, and what the user has said about reading them.

    A file is known by its name, so the choices about it outlive a change of its content.
    """

    files: tuple[StoredFile, ...] = ()
    choices: dict[str, FileSpec] = field(default_factory=dict)  # by name, or `key_of` several
    history: list[UndoStep] = field(default_factory=list)
    # By the name of a file that was just added, the earlier one that it may be meant to replace.
    namesakes: dict[str, str] = field(default_factory=dict)
    is_pasted: bool = False  # then each name is that of a box, which holds one text

    def named(self, name: str) -> StoredFile | None:
        return next((file for file in self.files if file.name == name), None)

    def add(self, *fresh: StoredFile, may_return: bool = False) -> list[StoredFile]:
        """Keeps every file. One whose name is taken gets a number, and its namesake's choices.

        A copy of a namesake is not added again or, with `may_return`, only a copy of the last one:
        in a history, today's file may be the same as the day before yesterday's.
        Returns the files under the names that they now have.
        """
        files, added, namesakes = list(self.files), [], {}
        for file in fresh:
            alike = [each for each in files if _numbered(each.name) == _numbered(file.name)]
            if file.name in (taken := [each.name for each in alike]):
                known = alike[-1:] if may_return else alike
                if same := [each for each in known if each.sha256 == file.sha256]:
                    added.append(same[0])
                    continue
                names = (_numbered(file.name, number) for number in count(2))
                file = replace(file, name=next(name for name in names if name not in taken))
            if earlier := [each.name for each in alike if each in self.files]:
                namesakes[file.name] = earlier[-1]
                self._copy_choices(earlier[-1], file.name)
            files.append(file)
            added.append(file)
        self.change_to(tuple(files), f"adding {listed((file.name for file in added), 2)}")
        self.namesakes = self.namesakes | namesakes
        return added

    def with_replaced(self, *fresh: StoredFile) -> tuple[StoredFile, ...]:
        """The files, with each fresh one in the place of any that has its name."""
        return tuple({file.name: file for file in (*self.files, *fresh)}.values())

    def replace_namesakes(self) -> None:
        """Each file that was just added takes the name and the place of its earlier namesake."""
        pairs = self.namesakes
        renamed = [replace(f, name=pairs[f.name]) for f in self.files if f.name in pairs]
        for later, earlier in pairs.items():
            self._copy_choices(later, earlier)
        files = tuple(file for file in self.with_replaced(*renamed) if file.name not in pairs)
        self.change_to(files, f"replacing {listed(pairs.values(), 2)}")

    def remove(self, name: str) -> None:
        self.change_to(tuple(f for f in self.files if f.name != name), f"removing {name}")

    def change_to(self, files: tuple[StoredFile, ...], change: str) -> None:
        if files == self.files:
            return
        if self.files:
            self.history = [*self.history, UndoStep(change, self.files)][-_UNDO_STEPS:]
        self.files, self.namesakes = files, {}
        known = {file.name for file in chain(files, *(step.files for step in self.history))}
        self.choices = {
            key: spec for key, spec in self.choices.items() if set(key.split("\n")) <= known
        }

    def undo(self) -> None:
        if self.history:
            self.files, self.namesakes = self.history.pop().files, {}

    def asked_for(self, key: str) -> FileSpec:
        return self.choices.get(key, FileSpec())

    def ask(self, key: str, **changes: Any) -> None:
        if {"layout", "sheet", "header", "encoding"} & set(changes):  # the columns may be others
            changes.setdefault("columns", {})
        self.choices[key] = replace(self.asked_for(key), **changes)

    def ask_role(self, key: str, column: str, role: str) -> None:
        self.ask(key, columns={**self.asked_for(key).columns, column: role})

    def forget_choices(self, key: str) -> None:
        self.choices[key] = FileSpec()

    def _copy_choices(self, name: str, to_name: str) -> None:
        if name in self.choices:
            self.choices[to_name] = self.choices[name]


@lru_cache(maxsize=4096)
def _numbered(name: str, number: int = 1) -> str:
    """For the number 2, both a.csv and a (3).csv give a (2).csv."""
    parts = _NAME.fullmatch(name)
    assert parts
    return f"{parts['stem']} ({number}){parts['suffix']}"
