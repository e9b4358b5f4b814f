"""The judge as a metric: a grade and a reason for each output."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from ...core.arrays import Flags
from ...core.batch import Batch
from ...core.corpus import Corpus
from ...core.errors import NoScore
from ...core.evidence import Working
from ...core.metric import Card, Metric, Rows
from ...core.options import Value, option
from ...core.wording import listed
from .asking import replies_to, required_server
from .cache import ReplyCache
from .questions import SCORE, JudgeRequest, Texts, digest_of, grading_instructions
from .replies import JudgeReply
from .rubrics import CORRECTNESS, FAITHFULNESS, FLUENCY, OWN, RUBRICS, Rubric
from .server import named_server

MOST_RUBRIC_CHARACTERS = 4000

_NO_SOURCE = "There is no source to be faithful to."
_NO_REFERENCE = "There is no reference to compare with."
_NOT_RATED = "Only outputs that people rated are judged."
_NO_POOL = "the judge needs the references of each output"


@dataclass(frozen=True)
class Judge(Metric):
    """A language model's grade. A row is the grade, rescaled from 1..5 to 0..1."""

    card = Card(
        id="judge",
        name="Judge",
        family="Judge",
        idea="A language model reads each output, gives a reason, and grades it against a rubric.",
        formula="The mean of (grade − 1) / 4, for grades from 1 to 5",
        blind_spots="A judge can favour long answers, its own writing and whichever comes first, and "
        "a text can talk it into a grade. A fluent reason is no proof. Before you trust one, run it "
        "on Agreement with your own ratings, and on Failure cases.",
        citation="Zheng et al. 2023",
        held_to="a llama.cpp server, whose model is so small that it proves the protocol, not the judging",
        departures="The rubrics are ScoreLens's own. It is off until ScoreLens is started with "
        "--judge URL --judge-model NAME, and then sends the texts to that server.",
        is_slow=True,
        needs_model=True,
        needs_references=False,
        not_in_pool=_NO_POOL,
    )

    rubric: str = option(
        "auto",
        "Rubric",
        "Automatic takes your own if you wrote one, then correctness if there are references, "
        "then faithfulness if there is a source, and otherwise fluency.",
        choices={
            "auto": "Automatic",
            CORRECTNESS: "Correctness, against the references",
            FAITHFULNESS: "Faithfulness to the source",
            FLUENCY: "Fluency",
            OWN: "Your own",
        },
    )
    criteria: str = option(
        "",
        "Your own rubric",
        "What a good output is like. The judge grades from 1 to 5, where 5 is best, and also sees "
        "the source and the references.",
        most_characters=MOST_RUBRIC_CHARACTERS,
    )
    reply_tokens: int = option(
        1024, "Tokens in a reply", "A model that thinks first may need more.", bounds=(16, 65536)
    )
    # If set, the judge reads only this cache and sends nothing. The dashboard sets it.
    only: ReplyCache | None = field(default=None, repr=False)
    # For agreement with people: the rated outputs, by segment and text. It judges no others.
    rated: frozenset[tuple[int, str]] | None = field(default=None, repr=False)

    def fitted_to(self, corpus: Corpus) -> Self:
        if self.rubric != "auto":
            return self
        if self.criteria:
            return replace(self, rubric=OWN)
        if any(corpus.references) and not corpus.pool:
            return replace(self, rubric=CORRECTNESS)
        return replace(self, rubric=FAITHFULNESS if any(corpus.sources or ()) else FLUENCY)

    @property
    def uses_references(self) -> bool:
        return self.rubric == CORRECTNESS

    @property
    def keeps_systems_apart(self) -> bool:
        return False

    @property
    def sends_text(self) -> bool:
        return True

    @property
    def has_reusable_rows(self) -> bool:
        return False  # it caches whole replies, which have the reasons too

    @property
    def checks_meaning(self) -> bool:
        return self.rubric in (CORRECTNESS, FAITHFULNESS)

    @property
    def variants(self) -> list[str]:
        if self.rubric == "auto":
            return []
        return ["own rubric" if self.rubric == OWN else self.rubric]

    def signature_fields(self, segments: int) -> dict[str, Value]:
        server = named_server()
        return {
            "model": server.model if server else "none",
            "server": server.host if server else "none",
            "rubric": self.rubric,
            "criteria": digest_of(self.criteria)[:8] if self.rubric == OWN else "built-in",
            "prompt": digest_of(self.instructions)[:8],
            "reply_tokens": self.reply_tokens,
        }

    def corpus_notes(self, corpus: Corpus) -> list[str]:
        if self.criteria and self.rubric != OWN:
            return [f"Your own rubric is not used, since {self.rubric} is chosen."]
        return []

    @property
    def chosen_rubric(self) -> Rubric:
        return RUBRICS.get(self.rubric) or Rubric(f"The rubric: {self.criteria}")

    @cached_property
    def instructions(self) -> str:
        return grading_instructions(self.chosen_rubric)

    def check_usable(self, corpus: Corpus) -> None:
        """Raises NoScore if it could judge no segment."""
        required_server()
        if self.rubric == OWN and not self.criteria:
            raise NoScore("Your own rubric (judge.criteria) is still empty.")
        if self.rubric == CORRECTNESS and corpus.pool:
            raise NoScore(f"Correctness does not suit a reference pool: {_NO_POOL}.")
        segments = range(len(corpus)) if self.rated is None else [at for at, _ in self.rated]
        if all(self.lacks(corpus, segment) for segment in segments):
            raise NoScore(f"{self.lacks(corpus, segments[0])} Choose another rubric.")

    def lacks(self, corpus: Corpus, segment: int) -> str:
        """Say what a segment lacks for this rubric, or return "" if it can be judged."""
        if self.rubric == CORRECTNESS and not corpus.references[segment]:
            return _NO_REFERENCE
        if self.rubric == FAITHFULNESS and not corpus.source_of(segment).strip():
            return _NO_SOURCE
        return ""

    def _is_unrated(self, segment: int, output: str) -> bool:
        return self.rated is not None and (segment, output) not in self.rated

    def context(self, corpus: Corpus, segment: int) -> Texts:
        """What the judge reads besides the outputs. It is never told a system's name."""
        texts: dict[str, str | tuple[str, ...]] = {}
        if self.chosen_rubric.reads_source and corpus.source_of(segment).strip():
            texts["source"] = corpus.source_of(segment)
        if self.chosen_rubric.reads_references and not corpus.pool and corpus.references[segment]:
            texts["references"] = corpus.references[segment]
        return tuple(texts.items())

    def question(self, corpus: Corpus, segment: int, output: str) -> JudgeRequest:
        texts = (*self.context(corpus, segment), ("output", output))
        return JudgeRequest(self.instructions, texts, SCORE, self.reply_tokens)

    def questions(self, corpus: Corpus) -> Iterator[JudgeRequest]:
        """Yield every question that scoring the corpus would ask."""
        self.check_usable(corpus)
        for segment in range(len(corpus)):
            if not self.lacks(corpus, segment):
                for outputs in corpus.systems.values():
                    if not self._is_unrated(segment, outputs[segment]):
                        yield self.question(corpus, segment, outputs[segment])

    def rows(self, batch: Batch) -> Rows:
        self.check_usable(batch.corpus)
        replies = self._replies(batch)
        notes = _flags([reply.note for reply in replies])
        if len(models := {reply.model for reply in replies} - {""}) > 1:
            mixed = f"The server answered with several models: {listed(sorted(models))}."
            notes[mixed] = np.ones(len(replies), dtype=bool)
        left_out = _flags([reply.problem for reply in replies])
        if _NOT_RATED in left_out:  # last, since the first is quoted if nothing is left
            left_out[_NOT_RATED] = left_out.pop(_NOT_RATED)
        return Rows(
            np.array([[_score(reply)] for reply in replies]),
            notes=notes,
            left_out=left_out,
            reasons=[reply.said for reply in replies],
        )

    def working(self, output: Batch) -> Working:
        (reply,) = self._replies(output)
        if not isinstance(reply.answer, float):
            raise NoScore(reply.said)
        working = Working(reason=f"The judge's reason: {reply.reason or 'none was given.'}")
        grade = working.step("grade", reply.answer)
        working.step(self.label, (grade - 1) / 4, "({} − 1) / 4", grade)
        return working

    def _replies(self, batch: Batch) -> list[JudgeReply]:
        """Return a reply for each candidate. One that is not to be sent gets a made-up reply that says why."""
        corpus, layout = batch.corpus, batch.layout
        asked: list[JudgeRequest | JudgeReply] = []
        rated_segments = {segment for segment, _ in self.rated or ()}
        for text, group in zip(layout.candidates, layout.candidate_group, strict=True):
            segment = batch.segments[group]
            if self._is_unrated(segment, batch.texts[text]):
                # A problem leaves the whole segment out, with any rated output that it has.
                stays_in = segment in rated_segments
                asked.append(
                    JudgeReply(reason=_NOT_RATED) if stays_in else JudgeReply(problem=_NOT_RATED)
                )
            elif lack := self.lacks(corpus, segment):
                asked.append(JudgeReply(problem=lack))
            else:
                asked.append(self.question(corpus, segment, batch.texts[text]))
        replies = replies_to((each for each in asked if isinstance(each, JudgeRequest)), self.only)
        return [replies[each] if isinstance(each, JudgeRequest) else each for each in asked]


def _score(reply: JudgeReply) -> float:
    """NaN marks an output with no grade."""
    return (reply.answer - 1) / 4 if isinstance(reply.answer, float) else np.nan


def _flags(messages: list[str]) -> dict[str, Flags]:
    """Map each distinct message to flags for the candidates that have it."""
    distinct = filter(None, dict.fromkeys(messages))
    return {each: np.array([message == each for message in messages]) for each in distinct}
