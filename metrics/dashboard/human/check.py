"""Check this verdict: the user marks random outputs, and the verdict follows."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import streamlit as st

from ... import InputError
from ...core.wording import distinct_labels
from ...evaluation.evaluate import Evaluation
from ...evaluation.people_verdict import verdict_by_marks
from ...evaluation.plan import Question
from ...human.own_marks import CHECKED, OwnMarks
from ...human.store import Study
from ...human.views.rater_sheets import judgments_sheet
from ...reports.formats import FORMATS
from ..frame import notes, row, say
from ..widgets import menu
from ..workbench.focus import Bench
from ..workbench.judging import evaluated
from ..workbench.outputs import rival_in_view
from ..workbench.view import change, view
from .ballot import show_ballot
from .choices import human_choices
from .deciding import NO_MARKS, deciding_dimension, deciding_title
from .off_scale import ask_about_slips
from .results import own_marks
from .sources import gather_judgments, ratings_uploader
from .studies import show_raters_link

_EVERY_SYSTEM = "All systems"


def show_check(bench: Bench) -> None:
    """`bench` has no marks, so its verdict is the metrics', and stays as it is while marks come."""
    with st.container():
        evaluation = evaluated(bench)
    if evaluation is None:
        return
    try:
        with row(gap="small"):
            st.button(
                "Back to the verdict",
                icon=":material/arrow_back:",
                type="tertiary",
                on_click=_leave,
            )
            own = own_marks()
            pairwise = _choose_scale(bench, evaluation, own)
            systems = _choose_systems(bench, evaluation)
            st.space("stretch")
            _share_menu(own, own.study_to_check(systems, pairwise))
            _other_marks_menu(own)
    except InputError as error:
        say("error", str(error))
        return
    _deal(evaluation, systems, pairwise)


def _leave() -> None:
    """A question that was chosen before the marks would keep them from deciding."""
    change(is_checking=False)
    with suppress(InputError):
        if own_marks().checked:
            change(question="")


@st.fragment
def _deal(evaluation: Evaluation, systems: list[int], pairwise: bool) -> None:
    """Only this is drawn again after a key, and the next item is sent before the verdict."""
    sentence = st.container(key="by-marks")
    try:
        own = own_marks()
        if study := own.study_to_check(systems, pairwise):
            show_ballot(study.invitation)
        else:
            say(
                "info",
                "There is nothing left to mark: these outputs are equal, or have their marks.",
            )
    except InputError as error:
        say("error", str(error))
        return
    with sentence:
        verdict = own.marks and verdict_by_marks(
            evaluation.verdict, replace(evaluation.plan, marks=own.marks)
        )
        if verdict:
            say("answer", *verdict.headline_parts)
        else:
            say("answer", "Mark a few outputs, drawn at random, and the verdict will follow you.")


def _choose_scale(bench: Bench, evaluation: Evaluation, own: OwnMarks) -> bool:
    """Whether to ask for A or B: as the user chose, as they began, or as suits the question."""
    if len(bench.names) == 1:
        return False
    wishes = view().checks_pairs, own.is_pairwise, evaluation.verdict.question != Question.CORRECT
    pairwise = next(each for each in wishes if each is not None)
    titles = {False: "Right or wrong", True: "A or B"}
    menu(
        "Mark",
        "check scale",
        titles,
        pairwise,
        lambda on: change(checks_pairs=on),
        label_visibility="collapsed",
    )
    return pairwise


def _choose_systems(bench: Bench, evaluation: Evaluation) -> list[int]:
    """The baseline, and the one system or all that it is checked against."""
    baseline = evaluation.verdict.baseline
    others = [at for at in range(len(bench.names)) if at != baseline]
    if len(others) < 2:
        return [baseline, *others]
    labels, rival = distinct_labels(bench.names), rival_in_view(bench, evaluation)
    titles = {bench.names[at]: f"{labels[baseline]} against {labels[at]}" for at in others}
    shown = "" if view().checks_all else bench.names[rival]

    def pick(name: str) -> None:
        change(checks_all=not name, system=name or view().system)

    menu(
        "Systems",
        "check systems",
        titles | {"": _EVERY_SYSTEM},
        shown,
        pick,
        width=280,
        label_visibility="collapsed",
    )
    return [baseline, *(others if view().checks_all else [rival])]


def _share_menu(own: OwnMarks, study: Study | None) -> None:
    with st.popover("Share or export", type="tertiary"), st.container(width=520):
        if study:
            show_raters_link(
                study, "Colleagues who open this link get outputs that nobody has marked yet."
            )

        def exported() -> bytes:  # read when the button is pressed, so that it has the latest marks
            now = own.refreshed()
            return (
                FORMATS["csv"].write(judgments_sheet(now.checked, now.notes), False)
                if now.checked
                else b""
            )

        st.download_button("Export the marks as CSV", exported, "marks.csv", on_click="ignore")
        notes("They are saved as you go, and Agreement sets every metric against them.")


def _other_marks_menu(own: OwnMarks) -> None:
    with (
        st.popover("Marks from a file", type="tertiary", key="marks from a file"),
        st.container(width=620),
    ):
        ratings_uploader()
        found, choices = gather_judgments(), human_choices()
        found = {title: each for title, each in found.items() if each.has_texts}
        if not found.keys() - {CHECKED}:
            return
        title = deciding_title(found, own)
        titles = {each: each for each in [*found, NO_MARKS]}
        menu(
            "The verdict follows", "deciding", titles, title, partial(setattr, choices, "deciding")
        )
        if study := found.get(title):
            dimension = deciding_dimension(study)
            if study.dimensions[1:] or dimension in study.unsure:

                def pick(name: str) -> None:
                    choices.deciding, choices.deciding_dimension = title, name

                menu(
                    "What people marked",
                    "deciding dimension",
                    {n: n for n in study.dimensions},
                    dimension,
                    pick,
                )
            ask_about_slips(study, dimension)
            notes(
                "Choose only marks that people made. A tool's scores can count as a metric of your own."
            )
