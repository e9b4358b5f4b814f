"""Which kind of task a table holds."""

from collections.abc import Mapping

from ..reading.cells import as_list
from ..reading.numbers import are_numbers, has_fractions, is_number
from ..reading.table import Column, Table
from .columns import Use
from .model import Task
from .spans import OUTSIDE, is_span_tag, is_suffixed
from .values import TRUTH_VALUES, label_of, tokens_of

_MOST_NUMBERED_CLASSES = 10


def columns_for(table: Table, uses: Mapping[str, Use], use: Use) -> list[Column]:
    return [column for column in table.columns if uses[column.name] == use]


def recognise(table: Table, uses: Mapping[str, Use]) -> Task:
    golds, systems = (columns_for(table, uses, use) for use in (Use.GOLD, Use.PREDICTED))
    if not golds:
        return Task.CLASSES
    rows = [tokens for cell in golds[0].cells if (tokens := tokens_of(cell))]
    tags = {tag for tokens in rows for tag in tokens}
    found = {tag for column in systems for cell in column.cells for tag in tokens_of(cell)}
    typed = [tag for tag in tags | found if is_span_tag(tag) and len(tag) > 2]
    if OUTSIDE not in tags:  # without it, "type-B" and "size-M" are more likely classes
        typed = [tag for tag in typed if not is_suffixed(tag) and tag[0] != "M"]
    is_plain_bio = {"B", "O"} <= tags <= set("BIMOES")
    if is_plain_bio or (typed and sum(map(is_span_tag, tags)) > len(tags) / 2):
        return Task.SPANS
    if any(len(as_list(cell) or ()) > 1 for cell in golds[0].cells):
        return Task.TAGS
    if are_numbers(golds[0].texts):
        return _task_of_numbers(golds[0], systems)
    if all(len(tokens) == 1 for tokens in rows) and _has_a_token_a_row(table, uses):
        return Task.TAGS
    return Task.TAGS if _are_sentences(rows, systems) else Task.CLASSES


def is_probability_column(gold_labels: set[str], texts: list[str]) -> bool:
    """Whether "predictions" of two classes are really the scores of one of them."""
    return len(gold_labels - {""}) == 2 and has_fractions(texts) and all(
        is_number(text) and (text[0] in "0.," or text == "1" or "e-" in text.lower())
        for text in map(label_of, texts)
        if text
    )  # fmt: skip


def _task_of_numbers(gold: Column, systems: list[Column]) -> Task:
    labels = set(map(label_of, gold.texts)) - {""}
    if has_fractions(labels):
        return Task.NUMBERS
    decided = [each for each in systems if not is_probability_column(labels, each.texts)]
    found = {label_of(text) for each in decided for text in each.texts} - {""}
    if {label.lower() for label in labels | found} <= set(TRUTH_VALUES):
        return Task.CLASSES
    # Class numbers run on from 0 or 1, or at least recur. Counts and prices do neither.
    is_varied = len(labels) > min(_MOST_NUMBERED_CLASSES, len(gold.cells) / 2)
    is_numbering = all(len(label) <= len(str(len(labels))) for label in labels | found)
    return (
        Task.NUMBERS if has_fractions(found) or (is_varied and not is_numbering) else Task.CLASSES
    )


def _has_a_token_a_row(table: Table, uses: Mapping[str, Use]) -> bool:
    """Whether each row of the table is one token.

    Rows share a sentence's id, or hold single words with empty lines between the sentences.
    """
    ids, texts = (columns_for(table, uses, use) for use in (Use.SENTENCE, Use.TEXT))
    if ids:
        return len(set(ids[0].texts)) < len(ids[0].cells)
    lines = table.lines or [0]
    has_gaps = lines[-1] - lines[0] >= len(lines)
    return has_gaps and bool(texts) and not any(" " in text.strip() for text in texts[0].texts)


def _are_sentences(rows: list[list[str]], systems: list[Column]) -> bool:
    """Whether the cells hold a tag for each word of a sentence, and not one class.

    Classes may be several words too, but there are few of them, and each recurs.
    """
    longer = [tuple(tokens) for tokens in rows if len(tokens) > 1]
    if not longer or len(set(longer)) <= len(longer) / 2:
        return False
    if sum(map(len, rows)) > 3 * len(rows):
        return True
    words = [token for tokens in longer for token in tokens]
    # Tags are codes, such as NOUN or VBZ. Lower-case words that never change places are names.
    has_one_place = len(set(words)) == len({each for t in longer for each in enumerate(t)})
    if not any(map(str.isupper, words)) and (has_one_place or max(map(len, rows)) <= 2):
        return False
    found = [tokens for cell in systems[0].cells if (tokens := tokens_of(cell))] if systems else []
    return list(map(len, rows)) == list(map(len, found)) and len(longer) > 0.75 * len(rows)
