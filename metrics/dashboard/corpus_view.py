"""The choices that belong to one corpus's views, as plain data."""

from dataclasses import dataclass, field

from ..evaluation.bootstrap import DEFAULT_RESAMPLES
from ..evaluation.curve import DEFAULT_SIZES, DEFAULT_TRIALS
from ..evaluation.significance import DEFAULT_TEST
from ..store.documents import Document


@dataclass
class CorpusView(Document):
    """An empty field means the default. When a system is renamed, its name here follows."""

    stored_as = "view"
    tab: str = ""
    baseline: str = ""
    question: str = ""
    headline: tuple[str, ...] = ()  # metric ids
    higher_columns: tuple[str, ...] = ()  # the user's numeric columns that count as metrics
    lower_columns: tuple[str, ...] = ()
    checks_meaning: bool = False  # whether findings are also looked for with the model
    resample_by: str = ""  # the tag whose groups intervals and tests take whole
    history_metric: str = ""  # in place of the one that decides

    is_checking: bool = False  # whether the user is marking outputs, in place of the tabs
    checks_pairs: bool | None = None  # whether as A or B; None for what suits the question
    checks_all: bool = False  # and whether those of every system

    system: str = ""  # the one that is read beside the baseline
    shows_all_systems: bool = False
    shows_diff: bool = True
    only: str = ""  # the key of a selection, such as the outputs that regressed
    tag: tuple[str, ...] = ()  # its name and value
    search: str = ""
    order: str = ""
    metric: str = ""  # whose scores and working are shown
    sample_seed: int = 0
    page: int = 0
    segment: str = ""  # the key of the one whose working is open


@dataclass
class FocusChoices(Document):
    """A run's choices on the tabs behind the verdict, and on Corpus size."""

    stored_as = "focus"
    metric: str = ""
    other_metric: str = ""
    system: str = ""
    rival: str = ""
    segment: int = 0  # the last that was read
    test: str = DEFAULT_TEST
    resamples: int = DEFAULT_RESAMPLES
    seed: int = 0
    tested: str = ""  # against the baseline, or all pairs
    grouping: str = ""
    ngram_order: int = 2
    report_kind: str = ""
    paper_metrics: list[str] = field(default_factory=list)
    paper_has_intervals: bool = True
    paper_has_ranks: bool = False

    size_view: str = ""
    size_metrics: list[str] = field(default_factory=lambda: ["bleu", "chrf", "nist"])
    sizes: str = ", ".join(map(str, DEFAULT_SIZES))
    trials: int = DEFAULT_TRIALS
    shows_size_figures: bool = False
    subsets: str = ""
    shows_each_trial: bool = False
    shows_segment_mean: bool = False
