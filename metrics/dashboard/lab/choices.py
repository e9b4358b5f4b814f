"""What a tab is looking at on Failure cases."""

from dataclasses import dataclass, field

from ...lab.cases import FailureCase
from ...store.documents import Document
from ..display import display
from ..pair.drafts import Drafts
from ..pair.examples import case_as_example
from ..saved import chosen


@dataclass
class CaseForm:
    """A case as it is being typed."""

    phenomenon: str = ""
    own_phenomenon: str = ""
    reference: str = ""
    good: str = ""
    bad: str = ""
    source: str = ""


@dataclass
class LabChoices(CaseForm, Document):
    """The fields that it has from `CaseForm` hold the new case that is being written."""

    stored_as = "failures"
    view: str = ""
    shows_verdicts: bool = False
    shows_working: bool = False
    grid_cell: str = "bleu|negation"  # a metric's id and a phenomenon
    sentence: str = "The two children were happy with their small gifts."
    edits: dict[str, CaseForm] = field(default_factory=dict)  # not yet saved, by their case's id
    edited: str = ""  # the id of the one that the form shows


def lab_choices() -> LabChoices:
    return chosen(LabChoices)


def open_case(drafts: Drafts, case: FailureCase) -> None:
    """Go to the view of one case, with its scores showing."""
    drafts.show(case_as_example(case))
    lab_choices().view, display().guesses_first = "Cases", False
