"""The slides that show a text. Each is live: its text is edited in place, and scored again."""

from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ... import Corpus, InputError
from ...core.batch import Batch
from ...core.evidence import NgramView, figure
from ...core.measurement import Measurement
from ...core.wording import listed
from ...evaluation.pair_summary import favourite, summarise
from ...lab.fooling import answer_for, count_fooled, judgment_of, why_no_case
from ...reports.brief import brief_scores
from ..components import panel
from ..frame import x100
from ..lab.case_cards import card_scores
from ..pair.drafts import Drafts
from ..pair.findings import findings_of
from ..pair.guess import current_guess, show_ballot_cards
from ..pair.layouts import Cards, RowMarks
from ..pair.live import LiveScores, finish_scoring, score_live
from ..pair.marks import row_marks
from ..pair.score_table import metric_row
from ..pair.workspace import changes_of, show_text
from ..room.vote import ended_votes, follow_vote, show_with_room
from ..templating import render
from ..widgets import Field, menu
from .plan import LectureStep, PartKind, Slide

_WORDS_IN_A_ROW = {1: "words", 2: "pairs of words"}
# By metric, its name in a headline and how it grades.
_GRADERS = {
    "exact-match": (
        "Exact match",
        "It compares the whole output, and by default drops its punctuation.",
    ),
    "correct": (
        "Grading the answer",
        "It finds the answer that the output commits to, and checks that.",
    ),
}


def show_headline(headline: str, under: str = "") -> None:
    st.html(render("lecture.html", "headline", headline, under))


def show_text_slide(step: LectureStep, drafts: Drafts, controls: DeltaGenerator) -> None:
    """Show a step whose text is the current draft. Its menus go in `controls`."""
    if step.slide == Slide.GUESS:
        show_with_room(drafts, partial(_show_guess, drafts))
        return
    has_cards = step.slide == Slide.BARS
    # The editor keeps its place whatever else is drawn, or it would lose the focus.
    top = st.container()
    if step.slide == Slide.METRICS:
        text_side, chart_side = st.columns(2, gap="medium")
    else:
        text_side = chart_side = st.container(key="slide-cards" if has_cards else "slide-rows")
    text, progress = text_side.container(key="pair-text"), chart_side.container()
    try:
        corpus = drafts.current.corpus()
    except InputError as error:
        with top:
            show_headline("Nothing to score yet", str(error))
        with text:
            show_text(drafts, Cards(has_roles=step.part.has_roles) if has_cards else RowMarks())
        return
    with controls:
        live = score_live(drafts, corpus)
    layout: Cards | RowMarks
    with top:
        if has_cards:
            layout = _bars(step, drafts, live, controls)
        elif step.slide == Slide.METRICS:
            layout = _other_metrics(step, drafts, live, progress)
        else:
            layout = _ngrams(step, live)
    with text:
        show_text(drafts, layout)
    if not has_cards:
        follow_vote(drafts)
    if step.slide == Slide.METRICS or live.picked not in live.measured:
        with progress:
            finish_scoring(live)


def _show_guess(drafts: Drafts) -> None:
    show_headline("Which is best?", "Click the candidates in order.")
    with st.container(key="slide-cards"):
        show_ballot_cards(drafts)


def _bars(step: LectureStep, drafts: Drafts, live: LiveScores, controls: DeltaGenerator) -> Cards:
    """Show the headline for one metric, and return the cards with its bars."""
    by_id = {metric.card.id: metric for metric in live.metrics}
    metric = by_id.get(live.picked, live.metrics[0])
    if step.part.kind == PartKind.GUESS:
        titles = {name: each.title for name, each in by_id.items()}
        with controls:
            menu(
                "Scored by", "slide metric", titles, metric.card.id, Field(step.part, "metric").set,
                label_visibility="collapsed",
            )  # fmt: skip
    has_roles = step.part.has_roles and len(live.corpus.systems) > 1
    measurement = live.measured.get(metric.card.id)
    if measurement is None:
        show_headline(f"{metric.label} has no score yet.")
    elif measurement.reason:
        show_headline(f"{metric.label} has no score.", measurement.reason)
    elif step.part.kind == PartKind.ANSWER and metric.card.id == step.metric:
        grader, how = _GRADERS[step.metric]
        show_headline(_who_is_accepted(grader, measurement), how)
    else:
        guessed = replace(current_guess(drafts), is_revealed=True).verdict(measurement)
        headline = answer_for(measurement) if has_roles else _preference(measurement)
        show_headline(headline, *guessed)
    cards = card_scores(live, metric_row(live, metric, changes_of(drafts, live), x100()))
    if votes := ended_votes(drafts):
        for card in cards:
            card["bar"] += render("lecture.html", "votes", votes.get(card["text"].strip(), 0))
    return Cards(cards, has_roles)


def _who_is_accepted(grader: str, measurement: Measurement) -> str:
    scores = dict(zip(measurement.corpus.systems, measurement.scores, strict=True))
    accepted = [name for name, score in scores.items() if score]
    rejected = [name for name, score in scores.items() if not score]
    sides = (("accepts", accepted), ("rejects", rejected))
    return f"{grader} {', and '.join(f'{verb} {listed(names)}' for verb, names in sides if names)}."


def _preference(measurement: Measurement) -> str:
    """Say which candidate a metric puts first, where none is known to be bad."""
    label, names = measurement.metric.label, list(measurement.corpus.systems)
    if (best := favourite(measurement)) is not None:
        return f"{label} prefers {names[best]}."
    return f"{label} puts no candidate first alone." if names[1:] else f"{label} scores {names[0]}."


def _ngrams(step: LectureStep, live: LiveScores) -> RowMarks:
    """Show the headline for one order or for the formula, and return the marks with the counts so far."""
    bleu, marks = live.measured.get("bleu"), row_marks(live, order=step.order)
    if bleu is None or bleu.reason:
        show_headline("BLEU has no score yet.", (bleu and bleu.reason) or "It needs a reference.")
        return marks
    if step.slide == Slide.FORMULA:
        show_headline(
            f"{bleu.metric.label} is the geometric mean of these shares.",
            "A candidate that is shorter than its reference also pays a penalty.",
        )
    else:
        what = _WORDS_IN_A_ROW.get(step.order, f"runs of {step.order} words")
        show_headline(
            f"{step.order}-grams: which {what} does a reference have?",
            "A repeat counts only as often as one reference has it. The rest are dashed."
            if step.order == 1
            else "Longer runs are rarer, and reward the right order of words.",
        )
    scores = brief_scores(bleu.scores.tolist(), bleu.metric.card, x100())
    for marked, name, score in zip(marks.candidates, live.corpus.systems, scores, strict=True):
        marked.under = _tally(step, bleu, live.corpus, name, score)
    marks.legend = ""
    return marks


def _tally(step: LectureStep, bleu: Measurement, corpus: Corpus, name: str, score: str) -> str:
    """Draw a candidate's share of matches at each order so far, and at the end its score."""
    working = bleu.metric.working(Batch.of_output(corpus, name, 0))
    (view,) = working.views
    assert isinstance(view, NgramView)
    result = None
    if step.slide == Slide.FORMULA:
        penalty = next((each for each in working.steps if each.name.startswith("Penalty")), None)
        result = (
            bleu.metric.label,
            score,
            figure(penalty.value) if penalty else "",
            working.steps[-1].formula,
        )
    return render("lecture.html", "tally", view.matches.counts, step.order, result)


def _other_metrics(
    step: LectureStep, drafts: Drafts, live: LiveScores, place: DeltaGenerator
) -> RowMarks:
    """Show the headline for all the metrics and their chart in `place`, and return the marks."""
    corpus, changes = live.corpus, changes_of(drafts, live)
    is_case = step.part.has_roles and len(corpus.systems) > 1
    found = None if is_case else findings_of(drafts, live)
    if is_case:
        *_, bad = corpus.systems
        rule = f"A metric is fooled unless every good candidate beats the bad {bad}."
        headline = (
            why_no_case(corpus) or f"{count_fooled(live.measured.values()) or 'No score yet'}."
        )
        show_headline(headline, rule)
    else:
        show_headline(*summarise(corpus, live.measured, found))
    rows = [metric_row(live, metric, changes, x100()) for metric in live.metrics]
    judgments = {name: judgment_of(each) for name, each in live.measured.items() if is_case}
    with place, st.container(key="live-scores"):
        scored = [row for row in rows if not row.reason] or rows
        panel(
            render("lecture.html", "chart", list(corpus.systems), scored, judgments), "slide chart"
        )
    marks = row_marks(live, found)
    marks.legend = ""
    return marks
