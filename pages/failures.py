"""Failure cases: where each metric is fooled."""

from functools import partial

from ui.frame import switches, toolbar
from ui.lab.breaker import show_breaker
from ui.lab.case_view import show_case
from ui.lab.choices import lab_choices
from ui.lab.grid import show_grid
from ui.lab.own_cases import show_own_cases
from ui.pair.drafts import Drafts
from ui.pair.links import follow_address, publish_address
from ui.room.alone import follow_homework_link
from ui.room.game import show_game
from ui.room.review import is_review_window, show_review_window
from ui.room.vote import show_with_room
from ui.settings import general_settings, settings_menu
from ui.widgets import Field, choose_view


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
        view = choose_view(
            ["Cases", "Who is fooled", "Break my sentence", "Fool the metric", "Your cases"],
            Field(lab_choices(), "view"),
        )
        switches()
        settings_menu(drafts.settings if view == "Cases" else general_settings(), drafts.metric)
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
        show_own_cases()


if __name__ == "__main__":  # as Streamlit runs a page
    main()
