"""Labels: scores for classes, tags, entities and numbers."""

import streamlit as st

from metrics.dashboard.frame import row, switches, toolbar
from metrics.dashboard.labels.sources import TAGGER, take_labels, way_picker
from metrics.dashboard.labels.tagger import take_tagging
from metrics.dashboard.labels.views import (
    chosen_bootstrap,
    show_interval_settings,
    show_pieces,
    show_results,
)


def main() -> None:
    with toolbar("Labels"):
        way = way_picker()
        menus = row(width="content")
        switches(show_interval_settings)
    bootstrap = chosen_bootstrap()
    if way == TAGGER:
        with st.container():
            tagging = take_tagging(menus)
        if tagging and tagging.labelling:
            show_results(tagging.labelling, bootstrap, tagging)
        elif tagging:
            show_pieces(tagging)
    else:
        with st.container():
            labelling = take_labels(way, menus)
        if labelling:
            show_results(labelling, bootstrap)


if __name__ == "__main__":  # as Streamlit runs a page
    main()
