"""What a tab is looking at on Agreement and Rate, for one run."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ...core.corpus import Unit
from ...store.documents import Document
from ..loaded_corpus import loaded
from ..saved import chosen
from ..widgets import Field

GAPS_VIEW = "Where they differ"


class TypedUnits(NamedTuple):
    """What is in the box of content units, until it is saved as units."""

    text: str
    began_with: tuple[Unit, ...]


@dataclass
class HumanChoices(Document):
    stored_as = "human"
    source: str = ""  # the title of a study, a file or a public set
    newest_file: str = ""  # which becomes the source once it can be read
    dimension: str = ""
    off_scale: dict[str, str] = field(default_factory=dict)  # the answer to each such question
    deciding: str = ""  # the title of the marks that the verdict follows, if the user has chosen
    deciding_dimension: str = ""
    declines_columns: bool = False  # the corpus's columns of right or wrong are not people's
    view: str = ""
    level: str = ""
    metric: str = ""
    second_metric: str = ""
    point: tuple[int, int] | None = None  # a system and a segment
    gap: str = ""
    direction: str = ""  # of the gaps that are listed
    pyramid_segment: int | None = None
    pyramid_system: str = ""
    typed_units: dict[str, TypedUnits] = field(default_factory=dict)  # by the segment's key

    # The study that is being set up.
    study_title: str = ""
    study_kind: str = ""
    study_dimensions: list[str] = field(default_factory=lambda: ["overall"])
    study_size: int = 20
    study_shows_reference: bool | None = None  # None for where there is no source


def human_choices() -> HumanChoices:
    return chosen(HumanChoices, loaded().run.id)


def human_choice(name: str) -> Field:
    return Field(human_choices(), name)
