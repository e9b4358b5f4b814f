"""Weighs whether each column that no plain name has settled is a system's output."""

from collections import Counter
from collections.abc import Iterator
from statistics import median

from ...wording import listed, quoted
from .. import names
from ..names import role_by_name
from ..numbers import has_fractions
from ..rating_words import rating_values
from ..rows import has_failed, is_answer
from ..table import Column, Role
from .contents import RELATED, Kind, are_copies, are_questions, is_varied, length_of, resemblance
from .draft import Draft
from .neighbours import Neighbours

_SURELY, _SURELY_NOT = 2, -1  # sums of clues. Between them, the user is asked
_TEXTS = Role.REFERENCE, Role.OUTPUT


def guess_outputs(draft: Draft, reference: Column | None, neighbours: list[Neighbours]) -> None:
    """`reference` has a cell for each of the table's rows, though it may be of another file."""
    _failure_marks(draft)
    clues = _Clues(draft, reference, neighbours)
    sums = {column: sum(clues.weights(column)) for column in clues.candidates}
    sure = [column for column, total in sums.items() if total >= _SURELY]
    unsure = [column for column, total in sums.items() if _SURELY_NOT < total < _SURELY]
    for column in draft.open_columns:
        role = Role.OUTPUT if column in sure else role_of_other_column(draft, column, reference)
        draft.give(Role.SOURCE if role == Role.IGNORE and clues.is_shared(column) else role, column)
        is_unexplained = column in sums and not names.names_an_aside(column.name)
        if is_unexplained and draft.roles[column] in (Role.IGNORE, Role.TAG):
            draft.note(f"{quoted(column.title)} does not seem to be an output, and is not scored.")
    _leave_out_copies(draft)
    if not draft.having(Role.OUTPUT):
        ranked = sorted(sums, key=sums.__getitem__, reverse=True)
        _find_an_output(draft, ranked, unsure, reference)
    elif unsure and Role.OUTPUT not in draft.chosen.values():
        _ask_what_it_holds(draft, unsure[0])
    _failure_marks(draft)


class _Clues:
    def __init__(
        self, draft: Draft, reference: Column | None, neighbours: list[Neighbours]
    ) -> None:
        self.draft, self.reference, self.neighbours = draft, reference, neighbours
        self.named = [each for each in draft.having(Role.OUTPUT) if each not in draft.chosen]
        texts = [c for c in draft.open_columns if draft.kind(c) in (Kind.TEXT, Kind.SHORT)]
        # Beside "heron_answer" and "wren_answer", another system would be named so too.
        self.has_family = sum(names.names_whose_text(c.name) for c in texts) > 1
        self.candidates = list(filter(self._could_be_an_output, draft.open_columns))
        self.rivals = self.candidates and self.candidates + draft.having(Role.OUTPUT)
        self.closeness = {each: self._closeness(each) for each in self.rivals}

    def _closeness(self, column: Column) -> float:
        return resemblance(column.texts, self.reference.texts) if self.reference else 0

    def _could_be_an_output(self, column: Column) -> bool:
        """Paths, lists, flags, numbers and labels are outputs only if the references are alike."""
        draft, reference, name = self.draft, self.reference, column.name
        kind = draft.kind(column)
        if kind == Kind.TEXT or (kind != Kind.EMPTY and names.names_text(name)):
            return True
        is_alike = reference is not None and kind == draft.kind(reference)
        is_about_it = names.names_a_measurement(name) or names.names_an_aside(name)
        is_label = kind == Kind.SHORT or (kind == Kind.CODE and draft.follows(column, *_TEXTS))
        if is_about_it or names.names_samples(name) or not (is_alike or is_label):
            return False
        if self._closeness(column) >= RELATED:
            return True
        is_named = names.names_whose_text(name) or (
            names.names_a_system(name) and not self.has_family
        )
        if is_named and (is_alike or not self.named):
            return True
        values, theirs = (set(map(str.lower, c.sample())) for c in (column, reference or column))
        if reference and 2 * len(values & theirs) > len(values):
            return True
        is_terse = kind == Kind.SHORT and len(values) > 2
        is_terse = is_terse and (is_varied(column) or draft.spec.header is False)
        is_a_guess = is_terse or (is_alike and kind != Kind.SHORT and not values <= {"0", "1"})
        return is_a_guess and not self.named and draft.follows(column, *_TEXTS, Role.SOURCE)

    def is_shared(self, column: Column) -> bool:
        """Whether another file has it too, cell for cell, beside an output that differs."""
        return column in self.candidates and any(
            each.is_equal(column) and not all(map(each.is_equal, self.rivals))
            for each in self.neighbours
        )

    def weights(self, column: Column) -> Iterator[int]:
        """Above 0 for each clue that it is an output, and below 0 for each that it is not."""
        yield _weight_of_name(column.name)
        yield self._weight_of_place(column)
        if self.named or (self.has_family and not _weight_of_name(column.name)):
            yield -3
        elif len(self.rivals) == 1:
            yield 2  # nothing else could be the output
        if not self.reference and self.draft.spec.header is False:
            yield -1
        if 3 * column.texts.count("") > len(column.cells):
            yield -2  # often blank
        if self.is_shared(column):
            yield -5
        if are_questions(column) and not (self.reference and are_questions(self.reference)):
            yield -5
        if self.reference:
            yield from self._weights_against(self.reference, column)

    def _weight_of_place(self, column: Column) -> int:
        """People put the input first, then the reference, and then the outputs."""
        draft = self.draft
        if draft.follows(column, *_TEXTS):
            return 2
        has_reference = bool(draft.having(Role.REFERENCE))
        if draft.having(Role.SOURCE) or column is not self.candidates[0]:
            return 1 if has_reference else 2
        return -2 if any(draft.follows(each, Role.REFERENCE) for each in self.rivals) else 0

    def _weights_against(self, reference: Column, column: Column) -> Iterator[int]:
        draft, name = self.draft, column.name
        closeness, best = self.closeness[column], max(self.closeness.values())
        ratio = length_of(column) / max(1, length_of(reference))
        is_first = not draft.follows(column, *_TEXTS) and not draft.having(Role.SOURCE)
        if closeness >= max(RELATED, best / 2):
            yield 3 if 0.5 <= ratio <= 2 else 2
        elif closeness < RELATED and is_first and is_varied(reference):
            yield -2 if draft.having(Role.REFERENCE) or best >= RELATED else 0
        # As long as an article beside its summary.
        others = [length_of(each) for each in self.rivals if each is not column] or [0]
        is_long = ratio > 3 and length_of(column) > 2 * median(others)
        if is_long and length_of(reference) > 5 and not draft.having(Role.SOURCE):
            yield -3
        is_named_so = names.names_a_copy(name) or names.may_name_references(name)
        is_suspect = is_named_so or (self.named and not names.names_a_system(name))
        if is_suspect and len(self.rivals) > 1 and are_copies(column.texts, reference.texts):
            yield -9


def _weight_of_name(name: str) -> int:
    if names.names_an_aside(name) or (names.names_an_input(name) and not names.names_a_model(name)):
        return -4
    if names.names_a_system(name) and not names.may_name_references(name):
        return 4
    if names.names_text(name) and names.reference_rank(name) != 1:
        return 0 if name.lower() == "text" else 2
    if names.may_name_references(name) or names.names_another_answer(name):
        return -4
    return 2 if names.names_whose_text(name) else 0


def role_of_other_column(draft: Draft, column: Column, reference: Column | None = None) -> Role:
    """The role of a column that is neither a reference nor an output."""
    kind, sample, name = draft.kind(column), column.sample(), column.name
    is_first = not draft.follows(column, *_TEXTS)
    if kind in (Kind.SHORT, Kind.FLAG):
        is_rating = names.names_a_rating(name) and rating_values(sample)
        return Role.RATING if is_rating else Role.TAG
    if kind == Kind.NUMBER:
        counts_up = sample == sorted(set(sample), key=lambda number: (len(number), number))
        is_telling = len(sample) > 10 or (is_first and name.startswith("column ") and sample[1:])
        is_id = counts_up and is_telling and all(map(str.isdecimal, sample))
        return Role.ID if is_id and not names.names_a_measurement(name) else Role.NUMBER
    if kind in (Kind.CODE, Kind.ADDRESS):
        if len(set(sample)) == len(sample) > 1 and (is_first or kind == Kind.CODE):
            return Role.ID
        return Role.TAG if kind == Kind.CODE else Role.IGNORE
    if kind == Kind.LIST and reference and set(reference.sample()) <= set("ABCDEFGHIJ"):
        return Role.OPTIONS
    if kind != Kind.TEXT or names.names_an_aside(name) or names.may_name_references(name):
        return Role.IGNORE
    is_input = names.names_an_input(name) or are_questions(column)
    return Role.SOURCE if is_input or (is_first and not draft.having(Role.SOURCE)) else Role.IGNORE


def _leave_out_copies(draft: Draft) -> None:
    """A column such as "pred_norm" repeats another system's outputs without case or punctuation."""
    outputs = draft.guessed(Role.OUTPUT)
    plain = [each for each in outputs if not names.names_a_copy(each.name)]
    for column in outputs:
        if column not in plain and any(are_copies(column.texts, each.texts) for each in plain):
            draft.give(Role.IGNORE, column)


def _failure_marks(draft: Draft) -> None:
    """An "error" or "status" column tells of failed requests if their outputs are blank."""
    outputs = draft.having(Role.OUTPUT)
    for column in draft.table.columns if outputs else ():
        if column.title.lower() in ("error", "error_message", "exception", "status"):
            failed = [row for row, text in enumerate(column.texts) if has_failed(text)]
            answered = [row for row in failed if all(is_answer(c.texts[row]) for c in outputs)]
            if failed and len(answered) <= len(failed) / 2 and not column.role:
                draft.give(Role.ERROR, column)


def nested_texts(draft: Draft) -> list[Column]:
    """The fields inside objects that hold words and have no role."""
    fields = [each for each in draft.guessed(Role.IGNORE) if each.path[1:] and not each.is_object]
    fields = [each for each in fields if draft.kind(each) in (Kind.TEXT, Kind.SHORT)]
    # One item of a list of records, such as the first turn of a dialogue, would lose the others.
    lists = {c.path[: c.path.index("*")] for c in draft.table.columns if "*" in c.path}
    fields = [c for c in fields if not any(c.path[: len(each)] == each for each in lists)]
    return [each for each in fields if role_by_name(each.path[-1]) != Role.SOURCE]


def _find_an_output(
    draft: Draft, candidates: list[Column], unsure: list[Column], reference: Column | None
) -> None:
    """With no output so far, takes the only column that could be one, or else asks."""
    if objects := _objects_to_score(draft):
        whole = listed(quoted(each.name) for each in objects)
        text = f"{whole} must be text, but there are objects or lists there. Score their JSON, or "
        answer = draft.answer(objects, "Score their JSON")
        draft.ask(f"{text}name a field inside, from {draft.table.column_list}.", [answer])
        return
    nested = nested_texts(draft)
    # One object for each system: {"small": {"solution": …}, "large": {"solution": …}}
    said = [c for c in nested if names.names_text(c.path[-1]) or names.may_name_outputs(c.path[-1])]
    keys = Counter(each.path[1:] for each in said)
    systems = [each for each in said if keys[each.path[1:]] > 1] if len(keys) == 1 else []
    # "system" may hold the text itself, and "target" the output in a file that was given as one.
    misnamed = [each for each in draft.guessed(Role.SYSTEM) if is_varied(each)]
    labels = [c for c in draft.guessed(Role.TAG, Role.NUMBER) if not role_by_name(c.name)]
    if draft.holds == Role.OUTPUT:
        named = [c for c in labels if names.LABEL.intersection(names.words_of(c.name))]
        labels = named or labels or draft.guessed(Role.REFERENCE)
    else:
        labels = [c for c in labels if draft.follows(c, Role.REFERENCE)]
    labels = [each for each in labels if not names.names_a_measurement(each.name)]
    if not reference or draft.kind(reference) != Kind.NUMBER:
        labels = [each for each in labels if not has_fractions(each.sample())]
    only = labels if len(labels) == 1 and not nested else []
    if not candidates and (sure := systems or misnamed or only):
        draft.give(Role.OUTPUT, *sure)
        return
    if reference:
        nested.sort(key=lambda each: resemblance(each.texts, reference.texts), reverse=True)
    # "answer" beside nothing but its question may be the model's.
    answered = [c for c in draft.guessed(Role.REFERENCE) if names.reference_rank(c.name) < 3]
    offered = dict.fromkeys(candidates + nested + answered + labels)
    answers = [draft.answer({each: Role.OUTPUT}) for each in offered]
    if unsure[1:]:
        each_one = draft.answer(dict.fromkeys(unsure, Role.OUTPUT), "Each is a system")
        answers.insert(len(unsure), each_one)
    answers += draft.other_sheets()
    text = (
        "Which column is the model's output?" if answers else "no column holds a system's output."
    )
    draft.ask(f"{text} It has {draft.table.column_list}.", answers)


def _objects_to_score(draft: Draft) -> dict[Column, Role]:
    """The outputs and references that are objects, as where a model extracts fields."""
    objects = [each for each in draft.table.columns if each.is_object and len(each.path) == 1]
    roles = {each: role for each in objects if (role := role_by_name(each.name)) and role in _TEXTS}
    return roles if Role.OUTPUT in roles.values() else {}


def _ask_what_it_holds(draft: Draft, column: Column) -> None:
    labels = {
        Role.IGNORE: "Something else: leave it out",
        Role.SOURCE: "The model's input",
        Role.OUTPUT: "Another system's output",
        Role.REFERENCE: "A reference",
    }
    likeliest = Role.REFERENCE if names.reference_rank(column.name) > 2 else draft.roles[column]
    roles = sorted(labels, key=lambda role: role != likeliest)
    answers = [draft.answer({column: role}, labels[role]) for role in roles]
    draft.ask(f"What does the column {quoted(column.title)} hold?", answers)
