"""How a tab shows its pages: the switches that hold on all of them."""

from dataclasses import dataclass

from ..store.documents import Document
from .saved import chosen


@dataclass
class Display(Document):
    stored_as = "display"
    is_presenting: bool = False
    guesses_first: bool = False
    x100: bool = False
    shows_all_metrics: bool = False
    settings_metric: str = ""  # whose options the Settings menu shows
    settings_opened_on: str = ""  # the metric that was in focus when that was chosen
    guide_view: str = ""
    guide_task: str = ""
    guide_family: str = ""
    guide_metric: str = ""  # whose card is open
    guide_shows_all: bool = False
    guide_shows_formula: bool = False
    rate_view: str = ""


def display() -> Display:
    return chosen(Display)
