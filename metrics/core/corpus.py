"""The corpus: the one form that all text takes before it is scored."""

import copy
import hashlib
import json
import unicodedata
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, filterfalse
from types import MappingProxyType
from typing import Any, NamedTuple, Self, TypeVar

from ..text.language import Profile, profile_of
from . import limits
from .cleaning import REASONING, Leftover, leftovers_in, without
from .errors import InputError
from .read_spec import Reading
from .sampling import Sampling
from .wording import counted, listed, quoted

T = TypeVar("T")


class RatingCell(NamedTuple):
    """A cell of a rating column. It stays text, so that a bad one never stops the scoring."""

    column: str
    segment: int
    text: str
    # Each is empty where the table has no column for it.
    system: str = ""
    rater: str = ""
    dimension: str = ""
    study: str = ""
    is_rating: bool = True  # False for a column that is only known to be numeric
    sample: int = 0  # which of the question's samples it is about, while a file is being read


class Unit(NamedTuple):
    """A fact that references state. Its weight is how many of them do."""

    text: str
    weight: int = 1


GivenUnits = Iterable[Iterable[str | tuple[str, int]]]


class Runs(NamedTuple):
    """Every run of a history. Runs that were asked the same questions share a corpus, an edition."""

    names: tuple[str, ...]  # oldest first
    editions: tuple["Corpus", ...]


@dataclass(frozen=True, eq=False, init=False)
class Corpus:
    """Segments with any number of references and one output from each named system.

    `references` has one entry per segment: a string, or a list of them. Empty references are
    dropped. With `pool`, references are not aligned and every output is scored against them all.
    All text is normalised to NFC. `units` has one entry per segment: its content units, each a
    text or (text, weight). `finish_reasons` has, by system, why each output ended, as the tool
    that made it says ("stop", "length"), or "" where it does not.

    Reasoning blocks and decoder marks such as "<pad>" are removed, unless `clean` is False. An
    output that is None is a failed request, and counts as an empty answer.
    """

    systems: Mapping[str, tuple[str, ...]]
    references: tuple[tuple[str, ...], ...]
    ids: tuple[str, ...]
    sources: tuple[str, ...] | None
    tags: Mapping[str, tuple[str, ...]]
    pool: bool
    ratings: tuple[RatingCell, ...]
    units: tuple[tuple[Unit, ...], ...] | None
    finish_reasons: Mapping[str, tuple[str, ...]]
    failed: Mapping[str, frozenset[int]]  # by system, the segments whose request failed
    leftovers: Mapping[Leftover, str]  # the kinds that its text came with, each with an example
    is_clean: bool  # whether those were removed
    as_written: Mapping[tuple[str, int], str]  # by system and segment, the outputs that had some
    reading: Reading | None = None  # how it was read, if it comes from files
    sampling: Sampling | None = None  # where its segments are several samples of each question
    runs: Runs | None = None  # where it is the latest part of a history

    def __init__(
        self,
        systems: Mapping[str, Iterable[str | None]],
        references: Iterable[str | Iterable[str | None] | None],
        *,
        ids: Iterable[object] | None = None,
        sources: Iterable[str] | None = None,
        tags: Mapping[str, Iterable[str]] | None = None,
        pool: bool = False,
        ratings: Iterable[RatingCell] = (),
        units: GivenUnits | None = None,
        finish_reasons: Mapping[str, Iterable[str]] | None = None,
        clean: bool = True,
    ) -> None:
        if not isinstance(systems, Mapping) or not systems:
            raise InputError("There is nothing to score: give at least one named system.")
        given = {str(name): _as_list(texts, quoted(str(name))) for name, texts in systems.items()}
        failed = {
            name: frozenset(at for at, text in enumerate(texts) if text is None)
            for name, texts in given.items()
            if None in texts
        }
        outputs = {
            name: _texts(["" if each is None else each for each in texts], quoted(name))
            for name, texts in given.items()
        }
        sets = tuple(_reference_set(entry) for entry in _as_list(references, "The references"))
        size = len(next(iter(outputs.values())))
        if pool:
            sets = (tuple(chain.from_iterable(sets)),) * size
        for name, texts in outputs.items():
            if len(texts) != len(sets):
                other = "the first system has" if pool else "there are references for"
                raise InputError(
                    f"{quoted(name)} has {counted(len(texts), 'segment')}, but {other} "
                    f"{len(sets):,}. Each segment needs one output from every system."
                )
        if not size:
            raise InputError("There is nothing to score: the input has no segments.")

        _check_limits(
            outputs, sets[:1] if pool else sets, limits.SEGMENTS if pool else limits.REFERENCES
        )

        names = map(str, range(1, size + 1) if ids is None else ids)
        columns = {name: _column(values, name, size) for name, values in (tags or {}).items()}
        reasons = {
            name: _column(values, "finish reasons", size)
            for name, values in (finish_reasons or {}).items()
        }
        vars(self).update(
            systems=MappingProxyType(outputs),
            references=sets,
            ids=_column(names, "ids", size),
            sources=None if sources is None else _column(sources, "sources", size),
            tags=MappingProxyType(columns),
            pool=pool,
            ratings=tuple(ratings),
            units=_unit_sets(units, size),
            finish_reasons=MappingProxyType(reasons),
            failed=MappingProxyType(failed),
        )
        self._find_leftovers(remove=clean)

    def _find_leftovers(self, remove: bool) -> None:
        in_references = leftovers_in(list(chain.from_iterable(self.reference_sets)))
        leftovers, systems = dict(in_references), dict(self.systems)
        as_written: dict[tuple[str, int], str] = {}
        for name, texts in self.systems.items():
            leftovers |= (kinds := leftovers_in(texts))
            if remove and kinds:
                systems[name] = tuple(without(kinds, text) for text in texts)
                changed = (at for at, text in enumerate(texts) if text != systems[name][at])
                as_written |= {(name, at): texts[at] for at in changed}
        if remove and in_references:
            sets = [
                _reference_set([without(in_references, text) for text in each])
                for each in self.reference_sets
            ]
            vars(self).update(references=tuple(sets * len(self) if self.pool else sets))
        vars(self).update(
            systems=MappingProxyType(systems),
            leftovers=MappingProxyType(leftovers),
            is_clean=remove,
            as_written=MappingProxyType(as_written),
        )

    def with_units(self, units: GivenUnits | None) -> Self:
        changed = copy.copy(self)
        vars(changed).update(units=_unit_sets(units, len(self)))
        vars(changed).pop("fingerprint", None)
        return changed

    def with_systems(self, names: Sequence[str]) -> Self:
        """Only these systems, for scoring. The profile stays that of the whole."""
        if list(names) == list(self.systems):
            return self
        changed = copy.copy(self)
        systems = MappingProxyType({name: self.systems[name] for name in names})
        vars(changed).update(systems=systems, profile=self.profile)
        for stale in ("fingerprint", "text_fingerprint"):
            vars(changed).pop(stale, None)
        return changed

    def with_segments(self, segments: Sequence[int]) -> "Corpus":
        """The texts of only these segments, without ratings or samples. Not for a pool."""

        def picked(column: Sequence[T]) -> list[T]:
            return [column[at] for at in segments]

        return Corpus(
            {name: picked(outputs) for name, outputs in self.systems.items()},
            picked(self.references),
            ids=picked(self.ids),
            sources=picked(self.sources) if self.sources else None,
            tags={name: picked(values) for name, values in self.tags.items()},
            finish_reasons={name: picked(each) for name, each in self.finish_reasons.items()},
            clean=False,  # they are as clean as they were asked to be
        )

    def with_reading(self, reading: Reading) -> Self:
        changed = copy.copy(self)
        vars(changed).update(reading=reading)
        return changed

    def with_runs(self, runs: Runs | None) -> Self:
        changed = copy.copy(self)
        vars(changed).update(runs=runs)
        return changed

    def with_sampling(self, sampling: Sampling) -> Self:
        changed = copy.copy(self)
        vars(changed).update(sampling=sampling)
        vars(changed).pop("fingerprint", None)
        return changed

    @property
    def cleaning(self) -> str:
        """For a signature: the leftovers that were removed, "no" if they were kept, or ""."""
        if not self.leftovers:
            return ""
        return "+".join(sorted(kind.id for kind in self.leftovers)) if self.is_clean else "no"

    def outputs_with_reasoning(self) -> dict[str, list[str]]:
        """By system, the outputs with any reasoning put back, but not their decoder marks."""
        outputs = {name: list(texts) for name, texts in self.systems.items()}
        marks = [kind for kind in self.leftovers if kind != REASONING]
        for (name, segment), text in self.as_written.items():
            if name in outputs and REASONING.example_in(text):
                outputs[name][segment] = without(marks, text)
        return outputs

    @property
    def question_ids(self) -> tuple[str, ...]:
        return self.sampling.ids if self.sampling else self.ids

    @property
    def latest_runs(self) -> list[str]:
        """Its systems from the oldest, if it is a history. Otherwise empty."""
        return [name for name in self.runs.names if name in self.systems] if self.runs else []

    def questions_of(self, segments: Iterable[int]) -> list[str]:
        """The ids of these segments' questions, each once. Without samples, the segments' own."""
        if not self.sampling:
            return [self.ids[at] for at in segments]
        numbers = dict.fromkeys(self.sampling.question_of[list(segments)].tolist())
        return [self.sampling.ids[number] for number in numbers]

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return f"<Corpus: {self.summary}>"

    def system_number(self, name: str) -> int:
        if name not in self.systems:
            names = listed(map(quoted, self.systems), most=20)
            raise InputError(f"There is no system called {quoted(name)}. There are: {names}.")
        return list(self.systems).index(name)

    def source_of(self, segment: int) -> str:
        """The segment's source, or "" if the corpus has none."""
        return self.sources[segment] if self.sources else ""

    @property
    def reference_sets(self) -> tuple[tuple[str, ...], ...]:
        """The references by segment, or the pool once."""
        return self.references[:1] if self.pool else self.references

    @cached_property
    def reference_counts(self) -> tuple[int, int]:
        """The fewest and the most references among the segments that have any."""
        counts = [len(each) for each in self.reference_sets if each] or [0]
        return min(counts), max(counts)

    @property
    def summary(self) -> str:
        if runs := self.runs:
            questions = {name for edition in runs.editions for name in edition.question_ids}
            return f"{counted(len(questions), 'question')}, {counted(len(runs.names), 'run')}"
        fewest, most = self.reference_counts
        references = counted(most, "reference")
        if self.pool:
            references = f"a pool of {references}"
        elif fewest != most:
            references = f"{fewest} to {references}"
        size = counted(len(self), "segment")
        if sampling := self.sampling:
            size = (
                f"{counted(len(sampling.ids), 'question')} with {sampling.description} samples each"
            )
        return ", ".join([size, counted(len(self.systems), "system"), references])

    @cached_property
    def profile(self) -> Profile:
        """Of the references, so that no system sways it; of the outputs only if there are none."""
        texts = self.reference_sets if any(self.reference_sets) else self.systems.values()
        return profile_of(list(chain.from_iterable(texts)))

    @cached_property
    def fingerprint(self) -> str:
        """Equal for two corpora exactly when their contents are."""
        added = [
            self.ratings,
            self.units,
            dict(self.finish_reasons),
            self.cleaning,
            list(self.as_written.items()),
            {name: sorted(segments) for name, segments in self.failed.items()},
            self.sampling and dict(self.sampling.counts),
        ]
        if not any(added):
            return self.text_fingerprint
        written = json.dumps([self.text_fingerprint, *added])
        return hashlib.sha256(written.encode()).hexdigest()

    @cached_property
    def text_fingerprint(self) -> str:
        """The same, whatever people have added to it, and whether or not reasoning is scored.

        Saved studies and content units find their corpus by it.
        """
        contents = [self.outputs_with_reasoning(), self.reference_sets, self.ids, self.sources]
        written = json.dumps([*contents, dict(self.tags), self.pool])
        return hashlib.sha256(written.encode()).hexdigest()


def _check_limits(
    outputs: dict[str, tuple[str, ...]], references: Sequence[tuple[str, ...]], most_references: int
) -> None:
    size = len(next(iter(outputs.values())))
    limits.refuse_beyond(limits.SEGMENTS, size, "The input", "segments")
    limits.refuse_beyond(limits.SYSTEMS, len(outputs), "The input", "systems")
    limits.refuse_beyond(limits.OUTPUTS, size * len(outputs), "The input", "outputs in all")
    limits.refuse_beyond(most_references, max(map(len, references)), "A segment", "references")
    lengths = {quoted(name): list(map(len, texts)) for name, texts in outputs.items()}
    lengths["a reference"] = [max(map(len, each), default=0) for each in references]
    for side, each in lengths.items():
        subject = f"In segment {each.index(max(each)) + 1}, {side}"
        limits.refuse_beyond(limits.CHARACTERS, max(each), subject, "characters")


def _as_list(values: object, what: str) -> Sequence[object]:
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise InputError(f"{what} must be a list with one entry per segment.")
    return list(values)


def _text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"{what} must be text, but {value!r:.40} is {type(value).__name__}.")
    if value.isascii():
        return str(value)
    # JSON and browsers can deliver half of a surrogate pair, which nothing downstream can encode.
    whole = value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return unicodedata.normalize("NFC", whole)


def _texts(values: object, what: str) -> tuple[str, ...]:
    given: Sequence[Any] = _as_list(values, what)
    if set(map(type, given)) == {str}:
        with suppress(UnicodeEncodeError):  # the same as below, at a fifth of the time
            deque(map(str.encode, filterfalse(str.isascii, given)), maxlen=0)
            return tuple(map(partial(unicodedata.normalize, "NFC"), given))
    return tuple(_text(value, f"Each entry of {what}") for value in given)


def _column(values: object, what: str, size: int) -> tuple[str, ...]:
    texts = _texts(values, what)
    if len(texts) != size:
        raise InputError(f"There are {len(texts):,} {what} for {counted(size, 'segment')}.")
    return texts


def _unit_sets(given: GivenUnits | None, size: int) -> tuple[tuple[Unit, ...], ...] | None:
    if given is None:
        return None
    sets = tuple(
        tuple(map(_unit, _as_list(entry, "A segment's content units")))
        for entry in _as_list(given, "The content units")
    )
    if len(sets) != size:
        raise InputError(
            f"There are content units for {len(sets):,} of {counted(size, 'segment')}."
        )
    return sets if any(sets) else None


def _unit(given: object) -> Unit:
    text, weight = given if isinstance(given, tuple | list) and len(given) == 2 else (given, 1)
    if not isinstance(weight, int) or not 1 <= weight <= limits.REFERENCES:
        raise InputError(
            f"A content unit's weight is a whole number from 1 to {limits.REFERENCES}, "
            f"and {weight!r:.40} is not."
        )
    return Unit(_text(text, "Each content unit"), weight)


def _reference_set(entry: object) -> tuple[str, ...]:
    if isinstance(entry, tuple | list):  # the usual case, spared the slow test for an Iterable
        given: Sequence[object] = entry
    elif isinstance(entry, Iterable) and not isinstance(entry, str | bytes):
        given = _as_list(entry, "A segment's references")
    else:
        given = [entry]
    texts = [_text(each, "Each reference") for each in given if each is not None]
    return tuple(filter(str.strip, texts))
