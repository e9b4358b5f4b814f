"""One segment of the corpus, with its highlights."""

import streamlit as st

from metrics.report.highlight import highlight_html
from metrics.report.markup import notes_html

from ..components import panel
from ..drafts import Drafts, segment_as_example
from ..settings import bleu_of
from .focus import Bench

_LONGEST_SOURCE = 400


def show_segment(bench: Bench, segment: int, systems: list[int]) -> None:
    corpus, names = bench.corpus, [bench.names[system] for system in systems]
    about = [
        f"Segment {corpus.ids[segment]}",
        *(f"{tag}: {values[segment]}" for tag, values in corpus.tags.items()),
    ]
    source = corpus.sources[segment] if corpus.sources else ""
    source = source[:_LONGEST_SOURCE] + "…" * (len(source) > _LONGEST_SOURCE)
    cards = "".join(
        highlight_html(corpus, name, segment, bleu_of(bench.source.metrics)) for name in names
    )
    heading = notes_html([" · ".join(about), *[f"Source: {source}"] * bool(source)])
    panel(f'{heading}<div class="cards">{cards}</div>', "segment view", card_width="28rem")
    if not corpus.pool and st.button("Edit in Compare", type="tertiary", icon=":material/edit:"):
        bench.source.segment = segment
        Drafts("compare").load(segment_as_example(corpus, segment, names))
        st.switch_page("pages/compare.py")
