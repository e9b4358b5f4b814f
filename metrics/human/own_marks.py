"""The marks that a keeper has made on a corpus: by checking its verdict, and by correcting grades.

They are the answers of studies. A mark belongs to a question and an output's text, and so holds in
any corpus that has both.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

from ..core.corpus import Corpus
from ..evaluation.marks import Marks
from ..scorers.answers.corrections import Corrections
from . import store
from .dealing import deal_order, design_check, question_of, unbroken_start
from .judgments import Judgment, Judgments
from .marks import CORRECTION, marks_from, systems_saying
from .store import Remark, Response, Study
from .study import RIGHT_OR_WRONG, Design, Item, Purpose, check_ids, part_of

CHECKED = "Your marks"  # their title

Subject = tuple[int, str, str | None]  # a segment, an output's text and, in a choice, its rival's
Systems = tuple[int, int | None]  # a system and, in a choice, its rival


class _Placed(NamedTuple):
    """A response, with what it is about in the corpus."""

    subject: Subject
    systems: Sequence[Systems]  # several, if their outputs are equal
    response: Response
    study: Study

    @property
    def is_a_choice(self) -> bool:
        return self.subject[2] is not None


class SegmentFinder:
    """Finds a study's segments in a corpus. It is worth keeping while the corpus stays."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus

    @cached_property
    def order(self) -> list[int]:
        return deal_order(self.corpus)

    def find(self, part: Corpus, segment: int) -> int | None:
        """The segment with the same id and source, or else the only one with the same question."""
        question, same_id = question_of(part, segment), self._by_id.get(part.ids[segment])
        if same_id is not None:
            ours = question_of(self.corpus, same_id)
            if ours == question or (ours[0] and ours[0] == question[0]):
                return same_id
        return self._by_question.get(question)

    @cached_property
    def _by_id(self) -> dict[str, int]:
        return {name: at for at, name in enumerate(self.corpus.ids)}

    @cached_property
    def _by_question(self) -> dict[tuple[str, ...], int]:
        questions = [question_of(self.corpus, at) for at in range(len(self.corpus))]
        counts = Counter(questions)
        return {question: at for at, question in enumerate(questions) if counts[question] == 1}


class OwnMarks:
    """What the keeper's studies hold about a corpus, as it was when this was made."""

    def __init__(self, keeper: str, finder: SegmentFinder) -> None:
        self.keeper, self.corpus, self._finder = keeper, finder.corpus, finder
        self._outputs = list(self.corpus.systems.values())
        own = [each for each in store.studies_of(keeper) if each.design.purpose != Purpose.RATE]
        self._studies = own[::-1]  # the oldest first, so that a later mark replaces an earlier one
        self._placed = [each for study in self._studies for each in self._place(study)]

    def refreshed(self) -> "OwnMarks":
        return OwnMarks(self.keeper, self._finder)

    @property
    def state(self) -> tuple[object, ...]:
        """Equal for two that hold the same."""
        return self.corpus, *((each.subject, each.response) for each in self._placed)

    @cached_property
    def is_pairwise(self) -> bool | None:
        """Whether the latest check with a mark here asked for choices. None without one."""
        marked = [each for each in self._checked if each.response.value is not None]
        return marked[-1].is_a_choice if marked else None

    @property
    def were_made_here(self) -> bool:
        """Whether any mark of a check was made on this very corpus."""
        return any(each.study.fits(self.corpus) for each in self._checked)

    @cached_property
    def checked(self) -> Judgments | None:
        """Every mark on the latest check's scale."""
        return self._judgments(CHECKED, self._on_latest_scale)

    @cached_property
    def marks(self) -> Marks | None:
        """Those of the check that are a random sample."""
        if not self.checked:
            return None
        given = {each.subject for each in self._on_latest_scale if each.response.value is not None}
        counted = {each.subject for each in self._sample if each.response.value is not None}
        sample = self._judgments(self.checked.title, self._sample)
        marks = marks_from(sample or self.checked)
        return replace(
            marks,
            count=sum(each.response.value is not None for each in self._sample),
            skipped=sum(each.response.remark.is_skipped for each in self._sample),
            waiting=len(given - counted),
            notes=self.notes,
            doubt="" if sample else "their outputs have changed",
        )

    @cached_property
    def corrections(self) -> Corrections:
        """The corrected grades, and any marks of a check that wait outside its sample."""
        in_sample = {each.subject for each in self._sample}
        waiting = [each for each in self._on_latest_scale if each.subject not in in_sample]
        grades, accepted = {}, dict[int, tuple[str, ...]]()
        for (segment, output, rival), _, response, _ in [*waiting, *self._corrected]:
            if rival is None and response.value is not None:
                grades[segment, output] = bool(response.value)
                if answer := response.remark.accepted:
                    accepted[segment] = (*accepted.get(segment, ()), answer)
        return Corrections(grades, accepted)

    @cached_property
    def notes(self) -> dict[tuple[int, int], str]:
        """By system and segment, what the raters wrote."""
        notes: dict[tuple[int, int], dict[str, None]] = {}
        for (segment, _, _), systems, response, _ in self._checked:
            for one, other in systems if response.remark.note else ():
                place = one if other is None else other, segment
                notes.setdefault(place, {})[response.remark.note] = None
        return {place: " / ".join(written) for place, written in notes.items()}

    def study_to_check(self, systems: Sequence[int], pairwise: bool) -> Study | None:
        """The study that deals these systems' next outputs, begun if need be.

        When all are done it is the last such study, so that a mark can still be changed, or None.
        """
        done = {
            each.subject
            for each in self._checked
            if each.response.value is not None or each.response.remark.is_skipped
        }
        names = [list(self.corpus.systems)[at] for at in systems]
        begun = [
            study
            for study in self._fitting(Purpose.CHECK)
            if (list(study.design.corpus.systems), study.design.is_pairwise) == (names, pairwise)
        ]
        for study in begun:
            if any(self._subject_in(study.design, item) not in done for item in study.design.items):
                return study
        new = design_check(self.corpus, systems, pairwise, lambda item: self._subject(item) in done)
        if new is None:
            return begun[-1] if begun else None
        # A check that nobody began would only crowd the list of studies, and a visitor's quota.
        for study in self._fitting(Purpose.CHECK):
            if study.expires and not store.responses_to(study.invitation):
                store.delete_study(study)
        return store.create_study(new, self.keeper, self.corpus)

    def is_corrected(self, system: int, segment: int) -> bool:
        subject = self._subject(Item(segment, system))
        return any(each.subject == subject for each in self._corrected)

    def correct(self, system: int, segment: int, is_right: bool | None, accepted: str = "") -> None:
        """Saves a corrected grade, and any answer that it accepts. None takes a correction back."""
        subject = self._subject(Item(segment, system))
        for _, _, response, study in (each for each in self._corrected if each.subject == subject):
            taken_back = {response.item: Remark()}
            store.save_answers(
                study.invitation, self.keeper, {(response.item, 0): None}, taken_back
            )
        if is_right is not None:
            study, item = self._item_to_correct(system, segment)
            remarks = {item: Remark(accepted=accepted)}
            store.save_answers(study.invitation, self.keeper, {(item, 0): float(is_right)}, remarks)

    def _item_to_correct(self, system: int, segment: int) -> tuple[Study, int]:
        """The corpus has one study of corrections, which grows by an item for each."""
        corpus = self.corpus
        check_ids(corpus)
        if not (begun := self._fitting(Purpose.CORRECT)):
            part, origin = part_of(corpus, [segment]), corpus.text_fingerprint
            design = Design(
                "Corrected grades", [CORRECTION], [Item(0, system)], True, part, origin,
                Purpose.CORRECT, RIGHT_OR_WRONG,
            )  # fmt: skip
            return store.create_study(design, self.keeper), 0

        def with_the_item(design: Design) -> Design:
            segments = [*(corpus.ids.index(name) for name in design.corpus.ids), segment]
            segments = list(dict.fromkeys(segments))
            items = dict.fromkeys([*design.items, Item(segments.index(segment), system)])
            return replace(design, items=list(items), corpus=part_of(corpus, segments))

        design = store.extend_study(begun[0], with_the_item)
        return begun[0], design.items.index(
            Item(design.corpus.ids.index(corpus.ids[segment]), system)
        )

    def _fitting(self, purpose: Purpose) -> list[Study]:
        wanted = purpose, self.corpus.text_fingerprint
        return [
            each for each in self._studies if (each.design.purpose, each.design.origin) == wanted
        ]

    def _place(self, study: Study) -> Iterator[_Placed]:
        design, names = study.design, list(self.corpus.systems)
        # Other systems may have the same text here and there, but that is no sample of theirs. If a
        # name has gone, though, any of them may be its system under a new one.
        dealt = {at for at, name in enumerate(names) if name in design.corpus.systems}
        if len(dealt) < len(design.corpus.systems):
            dealt = set(range(len(names)))
        subjects = [self._subject_in(design, item) for item in design.items]
        for response in store.responses_to(study.invitation) if any(subjects) else ():
            if subject := subjects[response.item]:
                segment, output, rival = subject
                ones, others = (
                    [at for at in systems_saying(self.corpus, segment, text) if at in dealt]
                    for text in (output, rival or "")
                )
                if systems := list(product(ones, [None] if rival is None else others)):
                    yield _Placed(subject, systems, response, study)

    def _subject(self, item: Item) -> Subject:
        rival = None if item.rival is None else self._outputs[item.rival][item.segment]
        return item.segment, self._outputs[item.system][item.segment], rival

    def _subject_in(self, design: Design, item: Item) -> Subject | None:
        """What a study's item is about here. None if its question or an output has gone."""
        segment = self._finder.find(design.corpus, item.segment)
        if segment is None:
            return None
        texts = [outputs[item.segment] for outputs in design.corpus.systems.values()]
        output, rival = texts[item.system], None if item.rival is None else texts[item.rival]
        present = {None, *(outputs[segment] for outputs in self._outputs)}
        return (segment, output, rival) if {output, rival} <= present else None

    @cached_property
    def _checked(self) -> list[_Placed]:
        return [each for each in self._placed if each.study.design.purpose == Purpose.CHECK]

    @cached_property
    def _corrected(self) -> list[_Placed]:
        return [each for each in self._placed if each.study.design.purpose == Purpose.CORRECT]

    @cached_property
    def _on_latest_scale(self) -> list[_Placed]:
        return [each for each in self._checked if each.is_a_choice == self.is_pairwise]

    @cached_property
    def _sample(self) -> list[_Placed]:
        """The marks that follow the deal from its start, for each system or pair that was dealt."""
        placed = self._on_latest_scale
        answered: dict[Systems, set[int]] = {}
        for each in placed:
            for systems in each.systems:
                answered.setdefault(systems, set()).add(each.subject[0])
        is_shared = len({each.response.browser for each in placed}) > 1
        sampled = {
            systems: unbroken_start(self._dealt_to(systems), segments, is_shared)
            for systems, segments in answered.items()
        }
        kept = (
            each._replace(systems=[s for s in each.systems if each.subject[0] in sampled[s]])
            for each in placed
        )
        return [each for each in kept if each.systems]

    def _dealt_to(self, systems: Systems) -> Iterator[int]:
        """The segments in the order of the deal. Nobody is asked to choose between equal outputs."""
        one, other = systems
        for at in self._finder.order:
            if other is None or self._outputs[one][at] != self._outputs[other][at]:
                yield at

    def _judgments(self, title: str, placed: Sequence[_Placed]) -> Judgments | None:
        """As one study, named for the latest, in which a browser is one rater."""
        raters: dict[str, str] = {}
        entries = {}
        for (segment, _, _), systems, response, study in placed:
            if response.value is not None:
                name = f"study-{placed[-1].study.id}/rater{len(raters) + 1}"
                rater, dimension = (
                    raters.setdefault(response.browser, name),
                    study.design.dimensions[0],
                )
                for one, other in systems:
                    entry = Judgment(segment, one, rater, dimension, response.value, other)
                    entries[segment, one, other, rater] = entry
        if not entries:
            return None
        return Judgments(title, self.corpus, list(entries.values()), were_dealt=True)
