"""Corpus size: how scores settle as a test set grows, and whether this one is large enough."""

from metrics.dashboard.frame import row, toolbar
from metrics.dashboard.loaded_corpus import run_switches, show_title_and_link
from metrics.dashboard.run_address import follow_run_address, publish_run_address
from metrics.dashboard.workbench.focus import open_bench
from metrics.dashboard.workbench.size import show_size


def main() -> None:
    bar = toolbar("Corpus size")
    follow_run_address()
    publish_run_address()
    with bar:
        show_title_and_link()
        menu_place = row(width="content")
        run_switches()
    show_size(open_bench(), menu_place)


if __name__ == "__main__":  # as Streamlit runs a page
    main()
