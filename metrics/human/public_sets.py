"""Published human ratings, and how their authors' files become a corpus with judgments."""

import json
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from ..core.corpus import Corpus
from ..reading.formats.decoding import split_lines
from ..reading.layouts.mqm import penalty
from .judgments import UNNAMED, ErrorSpan, Judgment, Marks

Converted = tuple[Corpus, list[Judgment], Marks]


@dataclass(frozen=True)
class PublicSet:
    id: str
    title: str
    about: str
    credit: str
    licence: str
    repository: str
    commit: str
    files: dict[str, str]  # the SHA-256 of each path
    megabytes: float
    convert: Callable[..., Converted]  # takes the files' texts

    @property
    def credit_line(self) -> str:
        return f"{self.credit} From github.com/{self.repository}. Licence: {self.licence}."


_MQM_REFERENCES = ("refB", "ref")  # the translators rated the second far worse than the first


def _ted_mqm(text: str) -> Converted:
    """Reads the TED talks with their MQM ratings.

    The file has a row for each error, with the span between <v> and </v>.
    """
    penalties: dict[tuple[str, str, str], float] = defaultdict(float)
    texts: dict[str, dict[str, str]] = defaultdict(dict)
    sources, talks = {}, {}
    marks = defaultdict(list)
    for line in split_lines(text)[1:]:
        system, talk, _, segment, rater, source, target, category, severity = line.split("\t")
        texts[system][segment], sources[segment] = _unmarked(target), _unmarked(source)
        talks[segment] = talk
        penalties[segment, system, rater] += penalty(category, severity)
        if mark := _mark_in(source, target, category, severity):
            marks[system, segment].append(mark)
    ids = sorted(sources, key=int)
    systems = [name for name in texts if name not in _MQM_REFERENCES]
    corpus = Corpus(
        {name: [texts[name][each] for each in ids] for name in systems},
        [[texts[name][each] for name in _MQM_REFERENCES] for each in ids],
        ids=ids,
        sources=[sources[each] for each in ids],
        tags={"doc": [talks[each] for each in ids]},
    )
    number_of = {name: number for number, name in enumerate(ids)}
    entries = [
        Judgment(number_of[segment], systems.index(system), rater, "mqm", 0 - round(total, 1))
        for (segment, system, rater), total in penalties.items()
        if system in systems
    ]
    placed = {
        (systems.index(system), number_of[segment]): found
        for (system, segment), found in marks.items()
        if system in systems
    }
    return corpus, entries, placed


def _unmarked(text: str) -> str:
    return re.sub("</?v>", "", text)


def _mark_in(source: str, target: str, category: str, severity: str) -> ErrorSpan | None:
    """One span in the file is never closed, and runs to the end of its text."""
    for text, is_in_source in ((target, False), (source, True)):
        if found := re.search("<v>(.*?)(?:</v>|$)", text):
            start, kind = found.start(), category.rpartition("/")[2].lower()
            return ErrorSpan(
                start, start + len(found[1]), found[1], kind, severity.lower(), is_in_source
            )
    return None


def _grade(judgments: str, references: str) -> Converted:
    """Reads GRADE's dialogues with their ratings.

    Each system's records are in the order of the reference file's lines.
    """
    records = defaultdict(list)
    for record in json.loads(judgments):
        if record["Dataset"] == "dailydialog_EVAL":
            records[record["DialogModel"]].append(record)
    corpus = Corpus(
        {name: [each["Response"].strip() for each in own] for name, own in records.items()},
        [line.strip() for line in split_lines(references)],
        sources=[each["Context"].replace("|||", "\n") for each in next(iter(records.values()))],
    )
    entries = [
        Judgment(segment, system, f"{UNNAMED}{slot}", "coherence", float(score))
        for system, own in enumerate(records.values())
        for segment, record in enumerate(own)
        for slot, score in enumerate(json.loads(record["HumanScores"]), 1)
    ]
    return corpus, entries, {}


_SETS = [
    PublicSet(
        id="ted-zh-en-mqm",
        title="TED zh-en MQM",
        about="Translation: 529 sentences from 13 systems, with each error marked and weighed.",
        credit="Rated by professional translators for Freitag et al. 2021.",
        licence="Apache-2.0",
        repository="google/wmt-mqm-human-evaluation",
        commit="7fadea281aff8db61cc72fc3d469a4dca78b82a6",
        files={
            "ted/zhen/mqm_ted_zhen.tsv": "d91fc0dd21c1949f1e7570671d01ceb1798ebd8d7ea8998844b1a35983de4ed3"
        },
        megabytes=2.6,
        convert=_ted_mqm,
    ),
    PublicSet(
        id="grade-dailydialog",
        title="GRADE DailyDialog",
        about="Dialogue: 150 replies from each of 2 systems, with about 10 ratings of coherence each.",
        credit="Rated by crowd workers for Huang et al. 2020.",
        licence="not stated by its authors",
        repository="li3cmz/GRADE",
        commit="c6cec028e1b4495a388f1c181b10221e4d0c5955",
        files={
            "evaluation/human_score/human_judgement.json": (
                "442ff57e0b980ebf820528e952b3e0722eed31fc97debeb88b61ea72efedc83b"
            ),
            "evaluation/eval_data/dailydialog/transformer_generator/human_ref.txt": (
                "ec8a2a93422b021bfd3dd95c5440b256d78e3fb5a3a5b812d8a615d1d65ae8ec"
            ),
        },
        megabytes=0.5,
        convert=_grade,
    ),
]
PUBLIC_SETS = {each.id: each for each in _SETS}
TED = PUBLIC_SETS["ted-zh-en-mqm"]
