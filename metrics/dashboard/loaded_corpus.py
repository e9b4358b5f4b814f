"""The corpus of the tab's run, which follows the user to every page, and its scores."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from typing import Any

import streamlit as st

from .. import Corpus, check_corpus
from ..api.runs.command import command_arguments
from ..api.runs.marks import finish_migration
from ..api.runs.model import MetricChoice, Run, Way
from ..api.runs.reading import as_chosen
from ..api.runs.scores import SavedScores
from ..api.runs.systems import newest_pair, present_names
from ..core.corpus import Unit
from ..core.measurement import Measurement
from ..core.metric import Metric
from ..core.read_spec import ReadSpec
from ..core.wording import listed, quoted
from ..evaluation.groups import SINGLE_SEGMENTS, usable_tags
from ..evaluation.headline import headline_for
from ..evaluation.identities import segment_keys
from ..evaluation.plan import Plan
from ..findings.registry import default_kinds, model_kinds, parse_kinds
from ..reading.samples import load_sample
from ..scorers.learned.costs import cost_of
from ..scorers.registry import configure
from .corpus_view import CorpusView, FocusChoices
from .finding_choices import kinds_off
from .frame import end_page, say
from .memory import give_back_soon
from .runs import DEFAULT_SAMPLE, READING, current_run, last_sample, reading_of
from .saved import chosen
from .scoring import cost_button, follow, ready_in, score_in_background
from .settings import Settings, general_settings, metric_switches
from .state import derived, drop_all, latest, mark_heavy, of_this_tab
from .templating import render

SCORING = "corpus scores"  # the slot of its background work
_MANY_OUTPUTS = 2000

# The samples' scores under default settings, so that a class does not compute them thirty times.
_sample_scores: dict[tuple[str, Metric], Measurement] = {}


@dataclass(eq=False)
class Loaded:
    """A run, with what this tab has derived from it."""

    run: Run
    as_read: Corpus
    corpus: Corpus  # with any content units from the Rate page
    scores: dict[Metric, Measurement] = field(default_factory=dict)

    @cached_property
    def warnings(self) -> list[str]:
        return check_corpus(self.corpus)

    @property
    def title(self) -> str:
        return self.run.name

    @property
    def inputs(self) -> tuple[str, ...]:
        """The command-line arguments that read it."""
        return command_arguments(self.run)

    @property
    def is_sample(self) -> bool:
        return self.run.way == Way.SAMPLE

    @property
    def is_pasted(self) -> bool:
        return self.run.way not in (Way.SAMPLE, Way.FILES)

    @property
    def has_added_units(self) -> bool:
        return self.corpus is not self.as_read

    @cached_property
    def names(self) -> dict[str, str]:
        """For each name that one of its systems has had, the present one."""
        return present_names(self.run, self.corpus)

    @property
    def view(self) -> CorpusView:
        return chosen(CorpusView, self.run.id)

    @property
    def open_segment(self) -> int | None:
        """The one whose working is open."""
        keys = segment_keys(self.corpus) if self.view.segment else []
        return keys.index(self.view.segment) if self.view.segment in keys else None

    def open_working(self, segment: int | None) -> None:
        self.view.segment = "" if segment is None else segment_keys(self.corpus)[segment]

    @property
    def focus(self) -> FocusChoices:
        return chosen(FocusChoices, self.run.id)

    @property
    def segment(self) -> int:
        """The one that was last read, which Compare can open."""
        return min(self.focus.segment, len(self.corpus) - 1)

    def read_segment(self, segment: int) -> None:
        self.focus.segment = segment

    @property
    def settings(self) -> Settings:
        return general_settings() if self.is_sample else Settings(self.run.settings)

    @property
    def metrics(self) -> list[Metric]:
        every = self.settings.metrics()
        return [each for each in every if not each.card.needs_model or self.wants(each.card.id)]

    @cached_property
    def group_tags(self) -> list[str]:
        """The tags that it can be resampled by."""
        return usable_tags(self.corpus)

    @property
    def plan(self) -> Plan:
        """The user's choices for the verdict. One that the corpus no longer fits is passed over."""
        view, focus = self.view, self.focus
        has_tag = bool(view.tag) and view.tag[1] in self.corpus.tags.get(view.tag[0], ())
        can_group = view.resample_by in (*self.group_tags, SINGLE_SEGMENTS)
        kinds = [*default_kinds(), *(model_kinds() if view.checks_meaning else ())]
        return Plan(
            tuple(self.settings.metrics()),
            baseline=self.baseline,
            headline=view.headline,
            kinds=parse_kinds(set(kinds) - set(kinds_off())),
            fine=frozenset(self.run.fine),
            tag=view.tag if has_tag else (),
            test=focus.test,
            resamples=focus.resamples,
            seed=focus.seed,
            resample_by=view.resample_by if can_group else "",
        )

    @property
    def first_metrics(self) -> tuple[Metric, ...]:
        """Those of the headline, which the verdict waits for."""
        choose = partial(headline_for, self.corpus, self.plan)
        return latest("first metrics", (self.corpus, self.plan), choose).metrics

    @property
    def baseline(self) -> str:
        """The user's choice, or else the system that came before the newest, or else the first."""
        if self.view.baseline in self.corpus.systems:
            return self.view.baseline
        pair = newest_pair(self.run, self.corpus)
        return pair[0] if pair else next(iter(self.corpus.systems))

    def wants(self, model_metric: str) -> bool:
        return any(choice.id == model_metric for choice in self.run.agreed)

    def has_agreed_to(self, metric: Metric) -> bool:
        return MetricChoice(metric.card.id, metric.settings) in self.run.agreed

    def agree_to(self, metrics: Iterable[Metric]) -> None:
        """Notes that the user has accepted these model metrics' cost."""
        fresh = [each for each in metrics if not self.has_agreed_to(each)]
        self.run.agreed += [MetricChoice(each.card.id, each.settings) for each in fresh]

    def change_view(self, **fields: Any) -> None:
        vars(self.view).update(fields)


@dataclass
class _Open:
    source: Loaded | None = None


@dataclass
class _AddedUnits:
    by_text: dict[str, tuple[tuple[Unit, ...], ...] | None] = field(default_factory=dict)


def loaded(sample: str = DEFAULT_SAMPLE) -> Loaded:
    """The corpus of the tab's run, or a sample while that has none.

    For a new user, the first page that asks decides which sample that is.
    """
    run = current_run(sample)
    has_files = bool(run.inputs.files)
    corpus = reading_of(run).corpus if has_files else None
    if corpus is None:
        run = run if run.way == Way.SAMPLE else last_sample()
        corpus = _sample(run.sample, run.options)
    if len(corpus) * len(corpus.systems) >= _MANY_OUTPUTS:
        mark_heavy()
    source = derived(_Open).source
    if source and (source.run is not run or source.as_read is not corpus):
        _close(source, keep_reading=has_files)
    held, added = derived(_Open), of_this_tab(_AddedUnits).by_text
    source = held.source = held.source or _opened(run, corpus)
    units = (added and added.get(corpus.text_fingerprint)) or corpus.units
    if units != source.corpus.units:
        with_units = corpus if units == corpus.units else corpus.with_units(units)
        source = held.source = Loaded(run, corpus, with_units)
    return source


@lru_cache(maxsize=64)
def _sample(name: str, options: ReadSpec) -> Corpus:
    """The same object each time, since another would mean that the corpus had changed."""
    return as_chosen(load_sample(name), options)


def add_units(corpus: Corpus) -> None:
    """Takes the loaded corpus with content units, which it then has whenever it is loaded again."""
    of_this_tab(_AddedUnits).by_text[corpus.text_fingerprint] = corpus.units


def _close(source: Loaded, keep_reading: bool) -> None:
    """Drops all that the tab derived from a corpus, and stops its background work."""
    drop_all(but=[READING] if keep_reading else [])
    if not source.is_sample:
        give_back_soon()


def _opened(run: Run, corpus: Corpus) -> Loaded:
    source = Loaded(run, corpus, corpus)
    finish_migration(run, corpus)
    view, focus = source.view, source.focus
    view.baseline, view.system, focus.system, focus.rival = (
        source.names.get(name, name)
        for name in (view.baseline, view.system, focus.system, focus.rival)
    )
    return source


def show_title() -> None:
    source = loaded()
    summary = (source.corpus.reading or source.corpus).summary
    if source.is_sample:  # which is read once, whether or not the user takes it as a history
        summary = source.corpus.summary
    st.html(
        render("page.html", "corpus_title", source.title, summary),
        width="content",
    )


def show_title_and_link() -> None:
    """For the pages that work on the corpus without choosing it."""
    if not reading_fault():
        show_title()
    st.page_link("pages/corpus.py", label="Change", icon=":material/folder_open:")


def stop_if_unreadable() -> None:
    """Ends the page, which would otherwise show numbers that are not about the run's files."""
    if fault := reading_fault():
        say(
            "error",
            f"{quoted(current_run().name, 80)} cannot be scored. {fault} Mend it on Corpus.",
        )
        end_page()


def reading_fault() -> str:
    run = current_run()
    return str(reading_of(run).error or "") if run.inputs.files else ""


def run_switches() -> None:
    run = current_run()
    settings = general_settings() if run.way == Way.SAMPLE else Settings(run.settings)
    if not run.inputs.files:  # a sample is on show
        settings = loaded().settings
    metric_switches(settings, chosen(FocusChoices, run.id).metric)


def corpus_scores(source: Loaded) -> dict[str, Measurement]:
    """The scores that are ready, by metric id. Shows the progress of the others."""
    metrics = source.metrics
    for stale in set(source.scores) - set(metrics):
        if not stale.card.needs_model:  # a model's scores cost too much to throw away
            del source.scores[stale]
    _share_if_sample(source)
    # Under another setting a model metric is new work, whose cost the user has not seen.
    changed = [m for m in metrics if m.card.needs_model and not source.has_agreed_to(m)]
    cost = cost_of(source.corpus, changed)
    waiting = changed if cost.describe() else []
    allowed = [metric for metric in metrics if metric not in waiting]
    saved_scores = SavedScores(source.corpus)
    first = [metric.card.id for metric in source.first_metrics]
    run = score_in_background(
        SCORING, source.scores, source.corpus, allowed, 0.4, saved_scores.measure, first
    )
    ready = ready_in(source.scores, allowed)
    with st.container():
        if waiting:
            label = (
                f"Score {listed((metric.card.name for metric in waiting), 3)} with the new settings"
            )
            cost_button(label, cost, "rescore", partial(source.agree_to, waiting), type="primary")
        if len(ready) < len(allowed):
            follow(SCORING, run, source.scores, allowed, len(ready))
    return ready


def _share_if_sample(source: Loaded) -> None:
    if source.is_sample and not source.has_added_units:
        for metric in configure():
            key = source.run.id, metric
            if known := source.scores.get(metric) or _sample_scores.get(key):
                source.scores[metric] = _sample_scores[key] = known
