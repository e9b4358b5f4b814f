"""The clues that a column is a system's output, where no plain name says so, and their weights."""

from collections.abc import Iterator
from statistics import median

from .. import names
from ..rating_words import rating_values
from ..table import Column, Role
from .contents import RELATED, Kind, are_copies, are_questions, is_varied, length_of, resemblance
from .draft import Draft
from .neighbours import Neighbours

SURELY, SURELY_NOT = 2, -1  # sums of weights. Between them, the user is asked

WEIGHTS = {
    "is named like a model": 4,
    "is named like an answer": 2,
    "resembles the reference": 2,
    "is as long as the reference that it resembles": 1,
    "stands where outputs do": 2,
    "stands between the input and the reference": 1,
    "is the only column that could be one": 2,
    "has no name and no reference": -1,
    "stands where the input does": -2,
    "stands first and is unlike the reference": -2,
    "is often blank": -2,
    "is beside outputs with plainer names": -3,
    "is as long as an article beside its summary": -3,
    "is named like something else": -4,
    "holds questions": -5,
    "is the same in another file": -5,
    "is a copy of the reference": -9,
}


class Clues:
    """Gathers the clues about each of a table's `candidates`: the columns that could be outputs.

    `reference` has a cell for each of the table's rows, though it may come from another file.
    `rivals` are the candidates, and the columns that are outputs already.
    """

    def __init__(self, draft: Draft, reference: Column | None, others: list[Neighbours]) -> None:
        self.draft, self.reference, self.others = draft, reference, others
        self.has_named_output = any(c not in draft.chosen for c in draft.having(Role.OUTPUT))
        texts = [c for c in draft.open_columns if draft.kind(c) in (Kind.TEXT, Kind.SHORT)]
        # Beside "heron_answer" and "wren_answer", another system would be named so too.
        self.has_name_pattern = sum(names.names_whose_text(each.name) for each in texts) > 1
        self.candidates = list(filter(self._could_be_an_output, draft.open_columns))
        self.rivals = self.candidates + draft.having(Role.OUTPUT) if self.candidates else []
        self.closeness = {each: self._closeness(each) for each in self.rivals}

    def about(self, column: Column) -> Iterator[str]:
        """The clues that hold for one of the candidates."""
        by_name = _by_name(column.name)
        yield from filter(None, [by_name, self._by_place(column)])
        if self.has_named_output or (self.has_name_pattern and not by_name):
            yield "is beside outputs with plainer names"
        elif len(self.rivals) == 1:
            yield "is the only column that could be one"
        if 3 * column.texts.count("") > len(column.cells):
            yield "is often blank"
        if are_questions(column) and not (self.reference and are_questions(self.reference)):
            yield "holds questions"
        for other in self.others:
            if other.is_equal(column) and not all(map(other.is_equal, self.rivals)):
                yield "is the same in another file"
        if self.reference:
            yield from self._against(self.reference, column)
        elif self.draft.spec.header is False:
            yield "has no name and no reference"

    def _closeness(self, column: Column) -> float:
        return resemblance(column.texts, self.reference.texts) if self.reference else 0

    def _could_be_an_output(self, column: Column) -> bool:
        """Prose can. Paths, lists, flags and numbers can only if the references are such too."""
        draft, name, kind = self.draft, column.name, self.draft.kind(column)
        if kind == Kind.TEXT or (kind != Kind.EMPTY and names.names_text(name)):
            return True
        is_alike = self.reference is not None and kind == draft.kind(self.reference)
        is_label = kind == Kind.SHORT or (kind == Kind.CODE and not draft.is_first(column))
        if names.names_an_aside(name) or names.names_samples(name) or not (is_alike or is_label):
            return False
        if names.names_a_measurement(name):
            # A measurement is a number or a grade. "llm_says" may hold the answers themselves.
            has_words = kind == Kind.SHORT and not rating_values(column.sample())
            return has_words and self._closeness(column) >= RELATED
        if self.reference and _uses_the_words_of(column, self.reference):
            return True
        if self._closeness(column) >= RELATED:
            return True
        is_a_model = names.names_a_system(name) and not self.has_name_pattern
        if is_a_model or names.names_whose_text(name):
            return is_alike or not self.has_named_output
        # A system may be always wrong. Its answers vary, where tags recur.
        values = set(column.sample())
        if kind == Kind.SHORT:
            varies = len(values) > 2 and (is_varied(column) or draft.spec.header is False)
        else:
            varies = is_alike and not values <= {"0", "1"}
        follows = draft.follows(column, Role.SOURCE, Role.REFERENCE)
        return varies and follows and not self.has_named_output

    def _by_place(self, column: Column) -> str:
        """People put the input first, then the reference, and then the outputs."""
        draft = self.draft
        follows_input = bool(draft.having(Role.SOURCE)) or column is not self.candidates[0]
        if not draft.is_first(column) or (follows_input and not draft.having(Role.REFERENCE)):
            return "stands where outputs do"
        if follows_input:
            return "stands between the input and the reference"
        outputs_follow = any(draft.follows(each, Role.REFERENCE) for each in self.rivals)
        return "stands where the input does" if outputs_follow else ""

    def _against(self, reference: Column, column: Column) -> Iterator[str]:
        draft, name = self.draft, column.name
        closeness, best = self.closeness[column], max(self.closeness.values())
        times_as_long = length_of(column) / max(1, length_of(reference))
        lacks_source = not draft.having(Role.SOURCE)
        if closeness >= max(RELATED, best / 2):
            yield "resembles the reference"
            if 0.5 <= times_as_long <= 2:
                yield "is as long as the reference that it resembles"
        elif closeness < RELATED and lacks_source and draft.is_first(column):
            if is_varied(reference) and (draft.having(Role.REFERENCE) or best >= RELATED):
                yield "stands first and is unlike the reference"
        rivals_length = median(
            [length_of(each) for each in self.rivals if each is not column] or [0]
        )
        if lacks_source and times_as_long > 3 and length_of(reference) > 5:
            if length_of(column) > 2 * rivals_length:
                yield "is as long as an article beside its summary"
        # A system can be perfect, so equal cells are a copy only where a name points that way too.
        is_named_so = names.names_a_copy(name) or names.may_name_references(name)
        if is_named_so or (self.has_named_output and not names.names_a_system(name)):
            if len(self.rivals) > 1 and are_copies(column.texts, reference.texts):
                yield "is a copy of the reference"


def _by_name(name: str) -> str:
    is_a_prompts = name.lower().startswith("prompt") and names.names_a_model(name)
    if names.names_an_aside(name) or (names.names_an_input(name) and not is_a_prompts):
        return "is named like something else"
    if names.names_a_system(name) and not names.may_name_references(name):
        return "is named like a model"
    if names.names_text(name) and names.reference_rank(name) != 1:
        return "" if name.lower() == "text" else "is named like an answer"
    if names.may_name_references(name) or names.names_another_answer(name):
        return "is named like something else"
    return "is named like an answer" if names.names_whose_text(name) else ""


def _uses_the_words_of(column: Column, reference: Column) -> bool:
    """Whether most of its words occur among the references, as even wrong choices of A to D do."""
    ours, theirs = (set(" ".join(each.sample()).lower().split()) for each in (column, reference))
    return 2 * len(ours & theirs) > len(ours) and length_of(column) > 0.4 * length_of(reference)
