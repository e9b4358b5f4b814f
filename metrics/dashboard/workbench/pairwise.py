"""The judge's choice between two systems' outputs, asked in both orders."""

from dataclasses import replace

import streamlit as st

from ...reports.judge_sheets import duel_sentence, duels_sheet, pairs_sheet
from ...reports.score_sheets import without_column
from ...reports.sheet import Heading
from ...scorers.judge.pairwise import PairOutcome, Pairwise
from ..frame import control_row, notes, say
from ..judge_menu import judge_menu, own_judge
from ..tables import export_menu, show_sheet
from .focus import Bench

_TELLING_FIRST = [
    PairOutcome.LOSS,
    PairOutcome.WIN,
    PairOutcome.ORDER,
    PairOutcome.MISSING,
    PairOutcome.TIE,
    PairOutcome.SAME,
]


def show_pairwise(bench: Bench) -> None:
    corpus, settings = bench.corpus, bench.source.settings
    if len(bench.names) < 2:
        say(
            "info",
            "The judge chooses between two systems' outputs, and this corpus has one system.",
        )
        return
    with control_row():
        system, baseline = (bench.names[at] for at in bench.pair())
        pairwise = Pairwise(own_judge(settings).fitted_to(corpus), corpus, baseline, (system,))
        inputs = corpus.fingerprint, system, baseline
        duels = judge_menu(
            "pairs",
            settings,
            pairwise.judge,
            inputs,
            pairwise.questions,
            pairwise.duels,
            "Ask which is better",
        ).result
    if not duels:
        notes(
            "The judge reads both outputs of a segment and says which is better. It is asked twice, "
            "with the outputs swapped, so you see how often it only follows their order."
        )
        return
    (duel,) = duels
    say("answer", duel_sentence(pairwise, duel))
    totals = duels_sheet(pairwise, duels)
    show_sheet(totals, "duel table", bench.names)
    in_order = sorted(duel.pairs, key=lambda pair: _TELLING_FIRST.index(pair.outcome))
    pairs = pairs_sheet(pairwise, [replace(duel, pairs=in_order)])
    titles = "Id", "Outcome", system, baseline, f"With {system} as A", f"With {system} as B"
    pairs = replace(without_column(pairs, 1), headings=list(map(Heading, titles)))
    show_sheet(pairs, "pairs table", bench.names, long_lines="none")
    with st.container(horizontal=True):
        export_menu(lambda: totals, "pairwise", "Export the totals")
        export_menu(lambda: pairs_sheet(pairwise, duels), "pairs", "Export the pairs")
    notes(*totals.notes)
