"""What a tab is looking at on Failure cases."""

from dataclasses import dataclass

from ...store.documents import Document
from ..saved import chosen


@dataclass
class LabChoices(Document):
    stored_as = "failures"
    view: str = ""
    shows_verdicts: bool = False
    shows_working: bool = False
    grid_cell: str = "bleu|negation"  # a metric's id and a phenomenon
    sentence: str = "The two children were happy with their small gifts."
    # The case that is being written.
    phenomenon: str = ""
    own_phenomenon: str = ""
    reference: str = ""
    good: str = ""
    bad: str = ""


def lab_choices() -> LabChoices:
    return chosen(LabChoices)
