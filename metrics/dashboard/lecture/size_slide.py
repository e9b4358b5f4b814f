"""The last slide: how far the scores of a sample's two systems vary, by the size of the test set."""

import streamlit as st

from ...evaluation.curve import DEFAULT_TRIALS, Curve, size_curves
from ...evaluation.sufficiency import flip_rates
from ...reading.samples import load_sample
from ...scorers.engine import measure
from ...scorers.registry import configure
from .. import jobs
from ..blinding import WHY_CLOSED, open_samples
from ..frame import x100
from ..tables import show_chart
from ..templating import render
from .slides import show_headline

_SAMPLE = "interiors"
_SIZES = (1, 3, 10, 30, 100, 300, 1000)


def show_size_slide() -> None:
    from ...reports.charts import curve_chart  # late: Plotly is slow to import

    if _SAMPLE not in open_samples():
        show_headline("Corpus size", f"This slide's sample is closed {WHY_CLOSED}.")
        return
    top = st.container()
    curve = jobs.result_of("lecture curve", _SAMPLE, _bleu_curve)
    with top:
        show_headline("One sentence says little.", _flips_sentence(curve) if curve else "")
    if curve is None:
        return
    figure = curve_chart(curve, [0, 1], x100())
    figure.update_layout(height=None, font_size=20, legend_font_size=20)
    for update_axes in (figure.update_xaxes, figure.update_yaxes):
        update_axes(tickfont_size=18, title_font_size=20)
    with st.container(key="slide-curve"):
        show_chart(figure, "lecture curve", "BLEU by number of segments", height="stretch")
    credit = "Two small models on 1,000 model-written scenes. A band holds 95% of the random test sets of that size."
    st.html(render("lecture.html", "credit", credit))


def _bleu_curve() -> Curve:
    measured = measure(load_sample(_SAMPLE), configure("bleu"))
    return size_curves(measured.values(), _SIZES, DEFAULT_TRIALS, 0)["bleu"]


def _flips_sentence(curve: Curve) -> str:
    rates = dict(zip(curve.sizes, flip_rates(curve, 0, 1), strict=True))
    return (
        f"On 1 segment, BLEU ranks these two systems the wrong way round {rates[1]:.0%} of the time. "
        f"On 100, {rates[100]:.0%}."
    )
