"""One segment of the corpus, with one metric's working."""

import streamlit as st

from ...core.measurement import Measurement
from ..frame import notes
from ..pair.drafts import Drafts
from ..pair.examples import segment_as_example
from ..working_view import show_working
from .focus import Bench
from .view import change

_LONGEST_SOURCE = 400


def show_segment(bench: Bench, measurement: Measurement, segment: int, systems: list[int]) -> None:
    corpus, names = bench.corpus, [bench.names[system] for system in systems]
    about = [
        f"Segment {corpus.ids[segment]}",
        *(f"{tag}: {values[segment]}" for tag, values in corpus.tags.items()),
    ]
    source = corpus.sources[segment] if corpus.sources else ""
    source = source[:_LONGEST_SOURCE] + ("…" if len(source) > _LONGEST_SOURCE else "")
    notes(" · ".join(about), *([f"Source: {source}"] if source else []))
    show_working("segment", measurement, segment, names)
    if not corpus.pool and st.button("Edit in Compare", type="tertiary", icon=":material/edit:"):
        bench.source.read_segment(segment)
        change(segment="")
        drafts = Drafts("compare")
        drafts.load(segment_as_example(corpus, segment, names, bench.source.settings.chosen))
        drafts.pick_metric(measurement.metric.card.id)
        st.switch_page("pages/compare.py")
