"""Compare: candidates against references, scored as they are typed."""

from functools import partial

from metrics.dashboard.frame import toolbar
from metrics.dashboard.pair.compare_view import show_comparison
from metrics.dashboard.pair.drafts import Drafts
from metrics.dashboard.pair.example_picker import example_picker
from metrics.dashboard.pair.guess import guess_switch
from metrics.dashboard.pair.links import follow_address, publish_address
from metrics.dashboard.room.vote import show_with_room
from metrics.dashboard.settings import metric_switches


def main() -> None:
    bar, drafts = toolbar("Compare"), Drafts("compare")
    follow_address(drafts)
    with bar:
        example_picker(drafts)
        guess_switch()
        metric_switches(drafts.settings, drafts.metric)
    publish_address(drafts)
    show_with_room(drafts, partial(show_comparison, drafts))


if __name__ == "__main__":  # as Streamlit runs a page
    main()
