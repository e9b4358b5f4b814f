"""A user's file, as a name and bytes."""

from dataclasses import dataclass, field
from pathlib import PurePath


@dataclass(frozen=True)
class File:
    name: str
    data: bytes = field(repr=False)

    @property
    def path(self) -> PurePath:
        """Without ".gz", so that its stem and suffix are those of what is inside."""
        path = PurePath(self.name)
        return path.with_suffix("") if path.suffix.lower() == ".gz" else path
