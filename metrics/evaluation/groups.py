"""Segments that share a tag's value, such as a document's, and so are resampled together."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..core.arrays import Floats, Ints, starts_of
from ..core.corpus import Corpus
from ..core.errors import Answer, InputError
from ..core.wording import listed, quoted
from ..reading.names import names_documents

SINGLE_SEGMENTS = "none"  # in place of a tag to resample by
FEWEST_GROUPS = 10  # to resample documents unasked: with fewer, a test can find almost nothing

_NORMAL_95 = 1.959964


@dataclass(frozen=True, eq=False)
class Groups:
    group_of: Ints  # by segment, numbered from 0 with no gaps

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.group_of)

    def among(self, segments: Ints) -> "Groups":
        return Groups(np.unique(self.group_of[segments], return_inverse=True)[1])

    def sums(self, rows: Floats) -> Floats:
        """Turns systems x segments x statistics into systems x groups x statistics."""
        order = np.argsort(self.group_of, kind="stable")
        return np.add.reduceat(rows[:, order], starts_of(self.sizes), axis=1)

    @property
    def effective_number(self) -> float:
        """How many equal groups would tell as much as these do (Kish 1965), and at least two."""
        return max(2.0, float(self.sizes.sum() ** 2 / (self.sizes**2).sum()))

    @property
    def widening(self) -> float:
        """The factor that makes a percentile interval of these groups cover 95%.

        A bootstrap of n groups finds (n - 1) / n of their variance, and takes it as known.
        """
        from scipy.special import stdtrit  # late: slow to import

        n = self.effective_number
        return float(np.sqrt(n / (n - 1)) * stdtrit(n - 1, 0.975) / _NORMAL_95)

    def chance_of_reaching(self, deviations: Floats, gap: float) -> Floats:
        """The same correction for a test: each deviation's chance to reach the gap once widened.

        A normal deviation times sqrt(n / chi-square) has the spread and tails of Student's t.
        """
        from scipy.special import chdtr  # late: slow to import

        n = self.effective_number
        chances: Floats = chdtr(n - 1, n * (deviations / gap) ** 2)
        return chances


def grouping_tag(corpus: Corpus, asked: str) -> str:
    """The tag to resample by, or "" for none. Unasked, it is one that names enough documents."""
    if asked == SINGLE_SEGMENTS and asked not in corpus.tags:
        return ""
    if asked:
        _check_tag(corpus, asked)
        return asked
    tag = document_tag(corpus)
    return tag if tag and len(_grouped(corpus, tag)) >= FEWEST_GROUPS else ""


def groups_of(corpus: Corpus, tag: str) -> Groups | None:
    """The groups of a tag or, without one, each question's samples. None for single segments."""
    if tag:
        _check_tag(corpus, tag)
        return _grouped(corpus, tag)
    return Groups(corpus.sampling.question_of) if corpus.sampling else None


def _check_tag(corpus: Corpus, tag: str) -> None:
    """Refuses a tag that the corpus cannot be resampled by."""
    if tag not in corpus.tags:
        files = corpus.reading.spec.files if corpus.reading else ()
        if any(tag in each.columns for each in files):
            raise InputError(
                f"The column {quoted(tag)} was not read as a tag. Give it that role to resample by it.",
                answers=[Answer.of("Read it as a tag", "column", "tag", tag)],
            )
        known = f"There are: {listed(map(quoted, corpus.tags), 20)}." if corpus.tags else ""
        advice = known or "The corpus has no tags: add a column that names each segment's group."
        raise InputError(f"There is no tag called {quoted(tag)} to resample by. {advice}")
    if len(_grouped(corpus, tag)) < 2:
        raise InputError(
            f"Every segment has the same {quoted(tag)}, and resampling needs two groups or more."
        )


def usable_tags(corpus: Corpus) -> list[str]:
    """The tags that make two groups or more, and fewer groups than questions."""
    questions = len(corpus.sampling.ids if corpus.sampling else corpus)
    return [tag for tag in corpus.tags if 1 < len(_grouped(corpus, tag)) < questions]


def document_tag(corpus: Corpus) -> str:
    """The first tag whose name says that the segments come in documents or conversations."""
    named = [tag for tag in corpus.tags if names_documents(tag)]
    return next((tag for tag in usable_tags(corpus) if tag in named), "") if named else ""


def _grouped(corpus: Corpus, tag: str) -> Groups:
    """A question with no value is a group of its own."""
    questions = corpus.sampling.question_of.tolist() if corpus.sampling else range(len(corpus))
    keys = (value.strip() or at for at, value in zip(questions, corpus.tags[tag], strict=True))
    numbers: dict[str | int, int] = {}
    return Groups(np.array([numbers.setdefault(key, len(numbers)) for key in keys]))
