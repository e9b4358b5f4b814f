"""Failure cases: where each metric is fooled."""

from functools import partial

from metrics.dashboard.frame import is_presenting, toolbar
from metrics.dashboard.lab.breaker import show_breaker
from metrics.dashboard.lab.case_view import show_case
from metrics.dashboard.lab.choices import lab_choices
from metrics.dashboard.lab.grid import show_grid
from metrics.dashboard.lab.own_cases_view import show_own_cases
from metrics.dashboard.pair.drafts import Drafts
from metrics.dashboard.pair.links import follow_address, publish_address
from metrics.dashboard.room.alone import follow_homework_link
from metrics.dashboard.room.game import show_game
from metrics.dashboard.room.review import is_review_window, show_review_window
from metrics.dashboard.room.vote import show_with_room
from metrics.dashboard.settings import general_settings, metric_switches
from metrics.dashboard.widgets import Field, choose, choose_view

VIEWS = ["Cases", "Who is fooled", "Break my sentence", "Fool the metric", "Your cases"]


def main() -> None:
    if is_review_window():
        toolbar("Review entries")
        show_review_window()
        return
    bar, drafts = toolbar("Failure cases"), Drafts("failures")
    follow_address(drafts)
    if follow_homework_link():
        lab_choices().view = "Fool the metric"
    with bar:
        place = Field(lab_choices(), "view")
        if is_presenting():  # the room should read the case, and not the names of other views
            view = choose("View", VIEWS, place, width=200, label_visibility="collapsed")
        else:
            view = choose_view(VIEWS, place)
        metric_switches(drafts.settings if view == "Cases" else general_settings(), drafts.metric)
    publish_address(drafts)
    if view == "Cases":
        show_with_room(drafts, partial(show_case, drafts))
    elif view == "Who is fooled":
        show_grid(drafts)
    elif view == "Break my sentence":
        show_breaker()
    elif view == "Fool the metric":
        show_game()
    else:
        show_own_cases(drafts)


if __name__ == "__main__":  # as Streamlit runs a page
    main()
