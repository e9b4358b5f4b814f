"""Agreement: which metrics agree with people, and how well people agree with each other."""

import streamlit as st

from metrics import InputError
from metrics.dashboard.frame import end_page, notes, results_place, row, say, toolbar
from metrics.dashboard.human.choices import GAPS_VIEW, human_choice
from metrics.dashboard.human.correlations import show_correlations
from metrics.dashboard.human.gaps import show_widest_gaps
from metrics.dashboard.human.off_scale import without_slips
from metrics.dashboard.human.opening import show_opening
from metrics.dashboard.human.people import show_preferences, show_raters, show_strengths
from metrics.dashboard.human.points import show_scatter_plots
from metrics.dashboard.human.results import follow_results_address, publish_results_address
from metrics.dashboard.human.sources import choose_verdicts, gather_judgments
from metrics.dashboard.human.ways_in import follow_download, show_ways_in
from metrics.dashboard.judge_menu import judging_only
from metrics.dashboard.loaded_corpus import (
    loaded,
    run_switches,
    show_title_and_link,
    stop_if_unreadable,
)
from metrics.dashboard.run_address import follow_run_address, publish_run_address
from metrics.dashboard.widgets import lazy_tabs
from metrics.dashboard.workbench.focus import open_bench
from metrics.human.agreement import check_usable
from metrics.human.judgments import Judgments, Verdicts

VIEWS = {
    "Which metric agrees": show_correlations,
    "Scatter plots": show_scatter_plots,
    GAPS_VIEW: show_widest_gaps,
    "Between raters": lambda _, verdicts: show_raters(verdicts),
    "Preferences": show_preferences,
}
FOR_CHOICES = ["Preferences", "Which metric agrees", "Between raters"]
WITHOUT_TEXTS = {"Between raters": show_raters, "Preferences": show_strengths}


def main() -> None:
    bar = toolbar("Agreement")
    follow_run_address()
    follow_results_address()
    publish_run_address()
    with bar:
        corpus_title = row(width="content")
        run_switches()
    stop_if_unreadable()
    with st.container():
        follow_download()
        found = gather_judgments()
    if any(each.has_texts for each in found.values()):
        with corpus_title:
            show_title_and_link()
    if not found:
        publish_results_address(None)
        if loaded().run.ratings.uploads.files:  # saved figures would seem to be about these
            show_ways_in()
        else:
            show_opening()
        end_page()

    with row():
        judgments, verdicts = choose_verdicts(found)
        with st.container():
            if verdicts:
                notes(" ".join([f"{verdicts.summary}.", *judgments.notes]))
        # A new key closes the menu when a choice in it opens another run.
        with st.popover("Other ratings", key=f"ways in {loaded().run.id}"), st.container(width=760):
            show_ways_in()
    publish_results_address(judgments)
    if verdicts is None:
        say(
            "info", "No column is named like a human rating. If one holds ratings, choose it above."
        )
        end_page()
    with results_place(loaded().corpus.text_fingerprint):
        show_results(*without_slips(judgments, verdicts))


def show_results(judgments: Judgments, verdicts: Verdicts) -> None:
    with st.container():
        say("warning", *judgments.warnings)
    try:
        check_usable(verdicts)
    except InputError as error:
        say("error", str(error))
        end_page()
    if not judgments.has_texts:
        title, tab = lazy_tabs(list(WITHOUT_TEXTS), human_choice("view"))
        with tab:
            WITHOUT_TEXTS[title](verdicts)
        end_page()
    with judging_only(verdicts.rated_outputs):
        bench = open_bench().suiting_the_data()
    title, tab = lazy_tabs(
        FOR_CHOICES if judgments.are_choices else list(VIEWS), human_choice("view")
    )
    with tab:
        VIEWS[title](bench, verdicts)


if __name__ == "__main__":  # as Streamlit runs a page
    main()
