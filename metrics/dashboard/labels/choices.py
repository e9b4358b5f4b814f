"""What the user has given to the Labels page, and what a tab is looking at there."""

from dataclasses import dataclass, field

from ...evaluation.bootstrap import DEFAULT_RESAMPLES
from ...labels.reading import Given
from ...reading.table import Role
from ...store.documents import Document
from ...store.files import FileSet, StoredFile, key_of
from ..saved import chosen, workspace
from ..widgets import Field


@dataclass
class LabelInputs(Document):
    stored_as = "label inputs"
    uploads: FileSet = field(default_factory=FileSet)
    lines: FileSet = field(default_factory=FileSet)
    columns: FileSet = field(default_factory=FileSet)
    tagger_uploads: FileSet = field(default_factory=FileSet)
    tagger_lines: FileSet = field(default_factory=FileSet)
    had_tagger_example: bool = False


@dataclass
class LabelChoices(Document):
    stored_as = "labels"
    way: str = ""
    sample: str = ""
    tasks: dict[str, str] = field(default_factory=dict)  # by the sample, or the key of the files
    conllu_field: str = "upos"
    resamples: int = DEFAULT_RESAMPLES
    seed: int = 0
    tagger_model: str = ""
    tags_a_file: bool = False
    view: str = ""
    tagger_view: str = ""
    system: str = ""
    sentence_filter: str = ""
    spans_page: int = 0
    pieces_page: int = 0
    cell: tuple[str, str] = ("", "")  # of the confusion matrix
    curve: str = ""


def label_choice(name: str) -> Field:
    return Field(chosen(LabelChoices), name)


@dataclass(frozen=True)
class Supplied:
    """Some files of a set, each with its role if the page knows it."""

    held: FileSet
    files: list[tuple[StoredFile, Role | None]]

    @classmethod
    def all_of(cls, held: FileSet) -> "Supplied | None":
        return cls(held, [(file, None) for file in held.files]) if held.files else None

    @property
    def key(self) -> str:
        return key_of([file for file, _ in self.files])

    def opened(self) -> Given:
        return [(workspace().file(file), role) for file, role in self.files]
