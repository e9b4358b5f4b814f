"""Users' files as a workspace holds them: by content hash, in sets whose changes can be undone."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from ..core.file import File
from ..core.read_spec import FileSpec

_UNDO_STEPS = 5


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


def key_of(files: Sequence[StoredFile]) -> str:
    """For choices about several files, which must not carry over to other files."""
    return hashlib.sha256(" ".join(file.key for file in files).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class UndoStep:
    change: str  # such as "removing a.txt"
    files: tuple[StoredFile, ...]  # as they were before it


@dataclass
class FileSet:
    """Files that are read together, and what the user has said about reading them."""

    files: tuple[StoredFile, ...] = ()
    choices: dict[str, FileSpec] = field(
        default_factory=dict
    )  # by the key of a file, or of several
    history: list[UndoStep] = field(default_factory=list)

    def named(self, name: str) -> StoredFile | None:
        return next((file for file in self.files if file.name == name), None)

    def has(self, file: File) -> bool:
        return StoredFile.of(file) in self.files

    def with_added(self, *fresh: StoredFile) -> tuple[StoredFile, ...]:
        """A file takes the place of one with the same name."""
        return tuple({file.name: file for file in (*self.files, *fresh)}.values())

    def change_to(self, files: tuple[StoredFile, ...], change: str) -> None:
        if files != self.files:
            if self.files:
                self.history = [*self.history, UndoStep(change, self.files)][-_UNDO_STEPS:]
            self.files = files

    def remove(self, name: str) -> None:
        self.change_to(tuple(f for f in self.files if f.name != name), f"removing {name}")

    def undo(self) -> None:
        if self.history:
            self.files = self.history.pop().files

    def asked_for(self, key: str) -> FileSpec:
        return self.choices.get(key, FileSpec())

    def ask(self, key: str, **changes: Any) -> None:
        if {"layout", "sheet", "header", "encoding"} & set(changes):  # the columns may be others
            changes["columns"] = {}
        self.choices[key] = replace(self.asked_for(key), **changes)

    def ask_role(self, key: str, column: str, role: str) -> None:
        self.ask(key, columns={**self.asked_for(key).columns, column: role})
