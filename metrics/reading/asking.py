"""Questions that only the joined texts raise, and the trial of every answer before it is offered."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from ..core.corpus import Corpus
from ..core.errors import AmbiguousInput, Answer, InputError, Setting
from ..core.read_spec import Join, Missing, ReadSpec
from ..core.shifts import shift_in
from ..core.wording import quoted
from .table import Role

MARKS = (" |OR| ", " OR ", " / ", "/", ";", "|")  # that people put between references

_MOST_ANSWERS = 6
_MOST_QUESTIONS = 4  # in a row, for one command

Attempt = Callable[[tuple[Setting, ...]], object]


def with_tried_answers(error: InputError, attempt: Attempt) -> InputError:
    """Keeps the answers that work. `attempt` reads with some settings, and raises if it cannot."""
    error.answers = list(_working(error.answers, (), attempt, _MOST_QUESTIONS))
    return error.with_traceback(None)


def _working(
    answers: list[Answer], earlier: tuple[Setting, ...], attempt: Attempt, questions: int
) -> Iterator[Answer]:
    """The answers that give a corpus, at once or after at most so many `questions` in all."""
    if not questions:
        return
    for answer in answers[:_MOST_ANSWERS]:
        settings = (*earlier, *answer.settings)
        try:
            attempt(settings)
        except InputError as error:
            following = error.answers[:2] if isinstance(error, AmbiguousInput) else []
            for then in islice(_working(following, settings, attempt, questions - 1), 1):
                yield replace(answer, next_settings=(*then.settings, *then.next_settings))
        else:
            yield answer


def is_sound(corpus: Corpus, settings: Sequence[Setting]) -> bool:
    """False for an answer that loses most rows or most of a system's outputs, or scores the source."""
    assert corpus.reading
    if 2 * corpus.reading.left_out > corpus.reading.questions:
        return False
    if not any(each.value in (Role.OUTPUT, Missing.EMPTY) for each in settings):
        return True
    systems = corpus.systems.values()
    is_blank = any(2 * outputs.count("") > len(outputs) for outputs in systems)
    return not is_blank and corpus.sources not in systems


def ask_about_texts(corpus: Corpus, asked: ReadSpec) -> None:
    """Raises an AmbiguousInput if outputs seem shifted, or references seem to hold alternatives."""
    assert corpus.reading
    files = corpus.reading.spec.files
    if corpus.pool or not any(corpus.references):
        return
    if not any(each.join in (Join.ORDER, Join.ID) for each in asked.files):
        for name in corpus.systems:
            shift = shift_in(corpus, name)
            # A system may itself merge two sentences and later catch up, which gets a warning.
            if shift and (shift.stop == len(corpus) or shift.stop - shift.start > len(corpus) / 20):
                join = next((each.join for each in files if each.join == Join.ID), Join.ORDER)
                raise AmbiguousInput(
                    f"{quoted(name)}: {shift.description(corpus.ids)} Should they be moved back?",
                    answers=[
                        Answer.of("Move them back", "join", Join.REALIGNED),
                        Answer.of("Score them as they are", "join", join),
                    ],
                    rows=_rows_from(corpus, name, max(0, shift.start - 1)),
                )
    is_settled = any(each.splits for each in asked.files) or corpus.reference_counts[1] > 1
    if not is_settled and (mark := _mark_between_references(corpus)):
        example = next(each[0] for each in corpus.references if each and mark in each[0])
        raise AmbiguousInput(
            f"Is {quoted(example)} one reference, or several with {quoted(mark)} between them?",
            answers=[
                Answer.of("Several: any one is right", "split-references", mark),
                Answer.of("One reference", "split-references", ""),
            ],
        )


def _rows_from(corpus: Corpus, system: str, start: int) -> dict[str, Sequence[str]]:
    rows = slice(start, start + 3)
    references = ["".join(each[:1]) for each in corpus.references[rows]]
    return {"Id": corpus.ids[rows], "Reference": references, "Output": corpus.systems[system][rows]}


def _mark_between_references(corpus: Corpus) -> str:
    """Finds a mark that outputs seldom hold, though they often equal a piece between two of them."""
    outputs = next(iter(corpus.systems.values()))[:1000]
    pairs = [
        (refs[0], text) for refs, text in zip(corpus.references, outputs, strict=False) if refs
    ]
    for mark in MARKS:
        marked = [(reference, text) for reference, text in pairs if mark in reference]
        pieces = sum(
            text.strip(" .").casefold()
            in [piece.strip() for piece in reference.casefold().split(mark)]
            for reference, text in marked
        )
        outputs_with_mark = sum(mark in text for _, text in marked)
        if pieces >= max(2, len(marked) / 3) and outputs_with_mark < len(marked) / 3:
            return mark
    return ""
