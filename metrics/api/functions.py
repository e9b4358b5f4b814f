"""The functions that programs call."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..core.corpus import Corpus
from ..core.errors import InputError, NoScore
from ..core.measurement import Measurement
from ..core.wording import counted, listed, quoted
from ..evaluation.bootstrap import DEFAULT_RESAMPLES
from ..evaluation.curve import DEFAULT_SIZES, DEFAULT_TRIALS, size_curves
from ..evaluation.evaluate import evaluate
from ..evaluation.history import history_of
from ..evaluation.history_timeline import Timeline, check_order
from ..evaluation.marks import Marks
from ..evaluation.plan import Plan, Question
from ..findings.registry import parse_kinds
from ..findings.search import find
from ..human.choosing import one_study
from ..human.column_metric import check_column, column_metric
from ..human.marks import marks_from, studies_in_columns
from ..human.reading import read_judgments
from ..reading.files import FilePath, load_file
from ..reading.formats.frames import frame_as_file, is_frame
from ..reading.read import read_corpus
from ..reading.table import one_of
from ..reports.judge_sheets import pairwise_json
from ..scorers.engine import measure
from ..scorers.judge.metric import Judge
from ..scorers.judge.pairwise import against_baseline
from ..scorers.registry import configure
from .plugins import load_installed_plugins
from .results import Comparison, CorpusScores, Curves, FindingsBySystem, HistoryResult, Scores
from .runs.scores import measure_with_cache

MetricIds = str | Iterable[str] | None
Settings = Mapping[str, object] | None
References = str | Iterable[str | Iterable[str]]
Data = Corpus | Any  # or a pandas DataFrame, or a Hugging Face Dataset


def score(
    candidates: str | Iterable[str] | Data,
    references: References | None = None,
    metrics: MetricIds = None,
    settings: Settings = None,
) -> Scores:
    """Score one system, giving a result by metric id.

    One candidate (a string) takes one reference or a list of them. A list of candidates takes
    one entry per candidate: its reference, or a list of its references. A corpus or a table has
    its own. `metrics` defaults to all that need no model, and `settings` is like {"bleu.order": 1}.
    """
    corpus = _corpus_of(candidates, references)
    if len(corpus.systems) > 1:
        names = listed(map(quoted, corpus.systems))
        raise InputError(f"score takes one system, and there are {names}. Use score_corpus.")
    return Scores(_measured(corpus, metrics, settings), system=0)


def score_corpus(
    corpus: Data, metrics: MetricIds = None, settings: Settings = None
) -> CorpusScores:
    """Score every system, giving results by system and then by metric id."""
    return CorpusScores(_measured(_corpus_of(corpus), metrics, settings))


def compare(
    corpus: Data,
    baseline: str | None = None,
    metrics: MetricIds = None,
    settings: Settings = None,
    *,
    question: str | None = None,
    tag: tuple[str, str] | None = None,
    kinds: str | Iterable[str] | None = None,
    metric_columns: Mapping[str, str] | None = None,
    resamples: int = DEFAULT_RESAMPLES,
    seed: int = 0,
    resample_by: str | None = None,
    human: Any = None,
    marks: str | None = None,
    dimension: str | None = None,
) -> Comparison:
    """Give a verdict on each system against the baseline, which is the first by default.

    `question` is "people", "own", "correct", "faithful", "meaning" or "wording", and by default the
    first that fits. `metrics` replaces the headline metrics that suit the data, and `kinds` names the
    kinds of finding. `metric_columns` adds numeric columns, as in {"latency": "lower"}. `tag`, as
    in ("task", "maths"), keeps only those segments. `resample_by` names a tag, such as "doc", whose
    groups the intervals and tests take whole, or is "none".

    `human` holds people's ratings or choices for any part of the corpus, as a file's path or a
    DataFrame, and `dimension` picks one of several. `marks` instead names a column of the corpus
    that people filled in.
    """
    data = _corpus_of(corpus)
    load_installed_plugins()
    columns = []
    for name, way in (metric_columns or {}).items():
        if way not in ("higher", "lower"):
            raise InputError(f"Say whether higher or lower is better for {name}, not {way!r}.")
        columns.append(column_metric(name, higher_is_better=way == "higher"))
        check_column(data, columns[-1])
    plan = Plan(
        (*configure("all", settings), *columns),
        baseline=baseline or "",
        question=one_of(Question, question, "question") if question else None,
        headline=tuple(each.card.id for each in configure(metrics)) if metrics else (),
        added=tuple(each.card.id for each in columns),
        runs_models=bool(metrics) or question not in (None, Question.PEOPLE),
        marks=_marks_of(data, human, marks, dimension),
        kinds=parse_kinds(kinds),
        tag=tuple(tag or ()),
        resamples=resamples,
        seed=seed,
        resample_by=resample_by or "",
    )
    return Comparison(evaluate(data, plan))


def history(
    *runs: FilePath | Data,
    metrics: MetricIds = None,
    settings: Settings = None,
    question: str | None = None,
    tag: tuple[str, str] | None = None,
    order: Iterable[str] = (),
    resamples: int = DEFAULT_RESAMPLES,
    seed: int = 0,
    resample_by: str | None = None,
) -> HistoryResult:
    """Follow one test set through its runs: what was fixed, what broke, and when.

    `runs` are files or tables, oldest first, or one corpus whose systems are the runs. To say how
    files are read, pass `read_corpus(..., history=True)`. `order` names the runs from the oldest.
    The other arguments are those of `compare`. It gives the JSON of `scorelens history`.
    """
    is_corpus = len(runs) == 1 and isinstance(runs[0], Corpus)
    corpus: Any = runs[0] if is_corpus else read_corpus(*runs, history=True)
    names = list(order)
    check_order(names, corpus)
    load_installed_plugins()
    plan = Plan(
        tuple(configure("all", settings)),
        question=one_of(Question, question, "question") if question else None,
        headline=tuple(each.card.id for each in configure(metrics)) if metrics else (),
        runs_models=bool(question or metrics),
        tag=tuple(tag or ()),
        resamples=resamples,
        seed=seed,
        resample_by=resample_by or "",
    )
    return HistoryResult(history_of(Timeline.of(corpus, names), plan, measure_with_cache))


def pairwise(
    corpus: Data, baseline: str | None = None, settings: Settings = None
) -> dict[str, Any]:
    """Ask the judge which output is better, each system's or the baseline's, in both orders.

    It gives the JSON of `scorelens pairwise`. The server is named in the environment variables
    SCORELENS_JUDGE and SCORELENS_JUDGE_MODEL.
    """
    (judge,) = configure("judge", settings)
    assert isinstance(judge, Judge)
    compared = against_baseline(judge, _corpus_of(corpus), baseline)
    try:
        return pairwise_json(compared, compared.duels())
    except NoScore as refusal:
        raise InputError(str(refusal)) from None


def findings(
    candidates: str | Iterable[str] | Data,
    references: References | None = None,
    kinds: str | Iterable[str] | None = None,
) -> FindingsBySystem:
    """List what differs in each output, such as a number or a negation, by system.

    It takes what `score` takes, or a corpus of several systems. `kinds` is like "number,name" or
    "all", and defaults to those that need no model.
    """
    load_installed_plugins()
    return FindingsBySystem(find(_corpus_of(candidates, references), kinds))


def curve(
    corpus: Data,
    metrics: MetricIds = None,
    settings: Settings = None,
    *,
    sizes: Iterable[int | str] = DEFAULT_SIZES,
    trials: int = DEFAULT_TRIALS,
    seed: int = 0,
) -> Curves:
    """Score random subsets of each size (a number, or "all"), by system and then by metric id.

    A size at which a metric has no score, or which exceeds the corpus, has no point.
    """
    measured = _measured(_corpus_of(corpus), metrics, settings)
    return Curves(measured, size_curves(measured.values(), sizes, trials, seed))


def _marks_of(
    corpus: Corpus, human: Any, column: str | None, dimension: str | None
) -> Marks | None:
    if human is None and not column:
        return None
    if human is not None and column:
        raise InputError("Give people's marks either as human or as marks.")
    if column:
        studies = studies_in_columns(corpus)
    else:
        file = frame_as_file(human, "ratings") if is_frame(human) else load_file(human)
        studies = read_judgments(file, corpus)
    return marks_from(one_study(studies, dimension=column or dimension), column or dimension)


def _measured(corpus: Corpus, metrics: MetricIds, settings: Settings) -> dict[str, Measurement]:
    load_installed_plugins()
    return measure(corpus, configure(metrics, settings))


def _corpus_of(given: Any, references: References | None = None) -> Corpus:
    if isinstance(given, Corpus) or is_frame(given):
        if references is not None:
            raise InputError("A corpus or a table has its own references. See read_corpus.")
        return given if isinstance(given, Corpus) else read_corpus(given)
    if not isinstance(given, Iterable) or isinstance(given, Mapping):
        raise InputError("Give texts, a Corpus, a pandas DataFrame or a Hugging Face Dataset.")
    outputs = [given] if isinstance(given, str) else list(given)
    if references is None:
        return Corpus({"candidates": outputs}, [None] * len(outputs))
    is_one_segment = isinstance(given, str) or isinstance(references, str)
    sets: Any = [references] if is_one_segment else references
    if isinstance(sets, list | tuple) and len(outputs) != len(sets):
        raise InputError(
            f"The counts differ: {counted(len(outputs), 'candidate')}, but references for "
            f"{len(sets):,}. Give one entry per candidate: its reference, or a list of them."
        )
    return Corpus({"candidates": outputs}, sets)
