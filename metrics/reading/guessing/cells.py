"""Guesses which cells hold more than one text, or the number of an option."""

import re

from ...core.errors import AmbiguousInput, Answer
from ...core.wording import quoted
from ..cells import as_list, texts_in_object
from ..rows import Cells
from ..table import Column, Role
from .contents import Kind
from .draft import Draft

_SURE_MARKS = ("|||", " || ", " |OR| ", " | ", "<OR>", "<sep>", "[SEP]", "*#")


def guess_cells(draft: Draft, outputs: list[str]) -> None:
    """`outputs` is a sample of all files' outputs: a form that they have too is plain text."""
    asked = {draft.table.column(name): how for name, how in draft.spec.splits.items()}
    for column in draft.having(Role.REFERENCE, Role.UNITS, Role.SOURCE, Role.OUTPUT):
        role = draft.roles[column]
        how = asked.get(column, draft.spec.splits.get(role))
        if how is None and not column.is_object:
            how = _how_to_read(draft, column, outputs)
            if how and how not in list(Cells):
                draft.note(f"{quoted(column.title)} was split into references at {quoted(how)}.")
        if how:
            draft.splits[column] = how


def _how_to_read(draft: Draft, column: Column, outputs: list[str]) -> str:
    role, sample = draft.roles[column], column.sample()
    lists = [items for text in sample if text[0] == "[" and (items := as_list(text))]
    are_lists = len(lists) == len(sample) > 0
    if role == Role.SOURCE:
        return Cells.LIST if column.role and are_lists else ""
    if role == Role.OUTPUT:
        if column.has_lists and any(isinstance(c, list) and c[1:] for c in column.cells):
            _ask_about_lists(draft, column)
        # Python's quotes, on every row: pandas wrote these, not the model.
        is_wrapped = are_lists and all(len(items) == 1 for items in lists)
        return Cells.LIST if is_wrapped and any(text[1] == "'" for text in sample) else ""
    answers_are_lists = sum(len(as_list(text) or ()) > 1 for text in outputs) > len(outputs) / 4
    if not answers_are_lists and any(re.match(r"\[\s*['\"]", text) for text in sample) and lists:
        return Cells.LIST
    if role != Role.REFERENCE:
        return ""
    if any(map(texts_in_object, sample)) and not any("{" in text[:10] for text in outputs):
        return Cells.OBJECT
    if draft.having(Role.OPTIONS) and all(map(str.isdecimal, sample)):
        return _option_numbers(draft, column, outputs)
    for mark in _SURE_MARKS:
        marked = [text for text in sample if mark in text and not re.search(r"^\||\n", text)]
        is_plural = column.name.lower().endswith("s") and not column.file
        least = 0 if "OR" in mark else 0.1 if is_plural else 0.5
        is_usual = len(marked) > least * len(sample)
        if is_usual and sum(mark in text for text in outputs) <= len(outputs) / 10:
            return mark
    return ""


def _ask_about_lists(draft: Draft, column: Column) -> None:
    labels = {Cells.FIRST: "Only the first", Cells.SAMPLES: "All, as samples"}
    is_even = draft.kind(column) == Kind.LIST and len(set(map(len, column.cells))) == 1
    key, name = draft.key_of(column), draft.table.name
    answers = [Answer.of(label, "cells", how, key, name) for how, label in labels.items()]
    row, cell = next((n, c) for n, c in enumerate(column.cells) if isinstance(c, list) and c[1:])
    draft.questions.append(
        AmbiguousInput(
            f"{draft.table.place(row)}: {quoted(column.title)} is a list of {len(cell)} texts. "
            "Which of them should be scored?",
            answers=answers[::-1] if is_even else answers,
        )
    )


def _option_numbers(draft: Draft, column: Column, outputs: list[str]) -> str:
    """References 0, 1, 2 stand for the options A, B, C if the outputs are not numbers too."""
    options = draft.having(Role.OPTIONS)
    first_row = [text for c in options for text in as_list(c.cells[0]) or [c.texts[0]]]
    numbers = {int(text) for text in column.sample() if len(text) < 3}
    are_numbers = 2 * sum(map(str.isdecimal, outputs)) > len(outputs)
    if are_numbers or not numbers or max(numbers) > 26 or all(map(str.isdecimal, first_row)):
        return ""
    if 0 in numbers or max(numbers) == len(first_row):
        return Cells.FROM_0 if 0 in numbers else Cells.FROM_1
    key, name = draft.key_of(column), draft.table.name
    answers = [Answer.of(how[-1], "cells", how, key, name) for how in (Cells.FROM_0, Cells.FROM_1)]
    text = f"{name}: Which number stands for the first option in {quoted(column.title)}?"
    draft.questions.append(AmbiguousInput(text, answers=answers))
    return ""
