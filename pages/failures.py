"""Failure cases: where each metric is fooled."""

from ui.frame import switches, toolbar
from ui.lab.breaker import show_breaker
from ui.lab.grid import show_grid
from ui.lab.own_cases import show_own_cases
from ui.pair.drafts import Drafts
from ui.pair.links import follow_address, publish_address
from ui.pair.workspace import show_workspace
from ui.settings import settings_menu
from ui.state import choose_view

bar, drafts = toolbar("Failure cases"), Drafts("failures")
follow_address(drafts)
with bar:
    view = choose_view(["Cases", "Who is fooled", "Break my sentence", "Your cases"], "lab view")
    switches()
    settings_menu(drafts.current.example.settings if view == "Cases" else None, drafts.metric)
publish_address(drafts)
if view == "Cases":
    show_workspace(drafts, has_own_controls=True)
elif view == "Who is fooled":
    show_grid(drafts)
elif view == "Break my sentence":
    show_breaker()
else:
    show_own_cases()
