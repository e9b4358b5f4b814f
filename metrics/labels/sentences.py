"""Tags in sentences, from a table with a sentence a row or a token a row."""

from itertools import chain, groupby

import numpy as np

from ..core.errors import InputError
from ..core.wording import counted, quoted
from ..reading.table import Cell, Column
from .model import Labelling, Task
from .rows import LabelRows
from .values import label_of, tagger_words, tokens_of


def tagged_sentences(rows: LabelRows, task: Task, ids: list[Column]) -> Labelling:
    columns = [rows.gold, *rows.systems]
    tags = [[list(map(label_of, tokens_of(cell))) for cell in rows.cells(c)] for c in columns]
    texts = rows.cells(rows.text) if rows.text else None
    is_token_a_row = not any(len(each) > 1 for each in tags[0]) and not any(
        isinstance(cell, list) for cell in rows.cells(rows.gold)
    )
    sizes = _sentence_sizes(rows, ids, task) if is_token_a_row else [1] * len(rows.kept)
    sentence_of = np.repeat(np.arange(1, len(sizes) + 1), sizes)
    words = []
    for at, gold in enumerate(tags[0]):
        its_words = _words(texts[at], len(gold), is_token_a_row) if texts else [""] * len(gold)
        counts = [(quoted(c.name), each[at], "tag") for c, each in zip(columns, tags, strict=True)]
        for name, tokens, noun in [*counts[1:], ("the text", its_words, "word")]:
            if len(tokens) != len(gold) or (noun == "tag" and "" in tokens + gold):
                start = f", {quoted(' '.join(its_words))}" if any(its_words) else ""
                raise InputError(
                    f"Sentence {sentence_of[at]} ({rows.table.unit} {rows.line(at)}{start}) has "
                    f"{counted(sum(map(bool, gold)), 'gold tag')}, but {name} has "
                    f"{counted(sum(map(bool, tokens)), noun)}."
                )
        words += its_words
    firsts = np.cumsum(sizes) - sizes
    lengths = np.add.reduceat([len(each) for each in tags[0]], firsts).tolist()
    places = [f"sentence {n}, {rows.table.unit} {rows.line(at)}" for n, at in enumerate(firsts, 1)]
    flat_gold, *found = ([*chain(*each)] for each in tags)
    systems = {column.name: each for column, each in zip(rows.systems, found, strict=True)}
    return Labelling(task, flat_gold, systems, words, lengths, places)


def _words(text: Cell, count: int, is_one_token: bool) -> list[str]:
    """Splits a text at spaces if that gives a word for each tag, and else at punctuation too."""
    if is_one_token:
        return [str(text).strip()] * count
    spaced = tokens_of(text) or [""] * count
    return spaced if len(spaced) >= count else tagger_words(text)


def _sentence_sizes(rows: LabelRows, ids: list[Column], task: Task) -> list[int]:
    """Sentence lengths in a table with a token a row. A new id or an empty line begins one."""
    keys: list[object] = [rows.line(at) - at for at in range(len(rows.kept))]
    if ids:
        current = ""
        for at, text in enumerate(rows.texts(ids[0])):
            keys[at] = current = text.strip() or current  # some files give an id only once
    sizes = [len(list(run)) for _, run in groupby(keys)]
    return [1] * len(keys) if len(sizes) == 1 and task == Task.TAGS else sizes
