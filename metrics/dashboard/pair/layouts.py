"""The editor's two layouts, and what the server draws in each. Every `str` but `text` is HTML."""

from dataclasses import dataclass, field


@dataclass
class MarkedText:
    ngrams: str = ""  # the text, cut into the tokens that `matches` refers to
    matches: str = ""  # a candidate's, as JSON
    findings: str = ""  # the text, with its findings marked
    under: str = ""


@dataclass
class RowMarks:
    """A row for each text, drawn by assets/marked_rows.js."""

    references: list[MarkedText] = field(default_factory=list)  # those that are not blank
    candidates: list[MarkedText] = field(default_factory=list)
    legend: str = ""
    order: int = 0  # the only length of n-gram to mark, or 0 to leave that to the user


@dataclass
class Cards:
    """A card for each candidate, drawn by assets/case_cards.js."""

    scores: list[dict[str, str]] = field(default_factory=list)  # each has text, marks and bar
    has_roles: bool = True  # whether the last is marked as the bad one, and the others as good
