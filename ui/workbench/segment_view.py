"""One segment of the corpus, with one metric's working."""

import streamlit as st

from metrics.measurement import Measurement

from ..frame import notes
from ..pair.drafts import Drafts, segment_as_example
from ..working_view import show_working
from .focus import Bench

_LONGEST_SOURCE = 400


def show_segment(bench: Bench, measurement: Measurement, segment: int, systems: list[int]) -> None:
    corpus, names = bench.corpus, [bench.names[system] for system in systems]
    about = [
        f"Segment {corpus.ids[segment]}",
        *(f"{tag}: {values[segment]}" for tag, values in corpus.tags.items()),
    ]
    source = corpus.sources[segment] if corpus.sources else ""
    source = source[:_LONGEST_SOURCE] + "…" * (len(source) > _LONGEST_SOURCE)
    notes(" · ".join(about), *[f"Source: {source}"] * bool(source))
    show_working("segment", measurement, segment, names)
    if not corpus.pool and st.button("Edit in Compare", type="tertiary", icon=":material/edit:"):
        bench.source.segment = segment
        drafts = Drafts("compare")
        drafts.load(segment_as_example(corpus, segment, names))
        drafts.pick_metric(measurement.metric.card.id)
        st.switch_page("pages/compare.py")
