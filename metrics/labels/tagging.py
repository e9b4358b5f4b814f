"""Runs a tagging model on the user's sentences, as one more system where there are gold tags."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import PurePath

from ..core import limits
from ..core.errors import InputError
from ..reading.table import Table, unique_names
from ..scorers.learned.tagger import TaggedWord, tag_words
from .assembly import assemble
from .columns import Use
from .model import Labelling, Task
from .recognition import columns_for
from .spans import is_span_tag
from .values import tagger_words

MOST_WORDS = 500_000


@dataclass(frozen=True, eq=False)
class Sentences:
    words: list[list[str]]
    labelling: Labelling | None  # where there are gold tags


@dataclass(frozen=True, eq=False)
class Tagging:
    system: str
    sentences: list[list[TaggedWord]]
    labelling: Labelling | None

    def gold_tags(self, sentence: int) -> list[str] | None:
        return self.labelling.gold[self.labelling.items_of(sentence)] if self.labelling else None


def sentences_in(table: Table, uses: Mapping[str, Use]) -> Sentences:
    texts = columns_for(table, uses, Use.TEXT)
    if not texts or not any(map(str.strip, texts[0].texts)):
        raise InputError(f"{table.name} has no sentences to tag.")
    labelling = None
    if Use.GOLD in uses.values():
        labelling = assemble(table, uses, Task.TAGS, needs_system=False)
        words = [
            labelling.texts[labelling.items_of(unit)] for unit in range(len(labelling.lengths))
        ]
    else:
        words = [each for cell in texts[0].cells if (each := tagger_words(cell))]
    limits.refuse_beyond(MOST_WORDS, sum(map(len, words)), table.name, "words")
    return Sentences(words, labelling)


def tag(sentences: Sentences, model: str, task: Task | None = None) -> Tagging:
    tagged, given = tag_words(model, sentences.words), sentences.labelling
    name = unique_names([*(given.systems if given else []), PurePath(model).name or model])[-1]
    if given is None:
        return Tagging(name, tagged, None)
    found = [word.tag for sentence in tagged for word in sentence]
    systems = {name: found, **given.systems}
    are_spans = all(map(is_span_tag, set(given.gold).union(*systems.values())))
    task = Task.SPANS if are_spans and task != Task.TAGS else Task.TAGS
    return Tagging(name, tagged, replace(given, task=task, systems=systems))
