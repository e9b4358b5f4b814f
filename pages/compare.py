"""Compare: candidates against references, scored as they are typed."""

from ui.frame import switches, toolbar
from ui.pair.drafts import Drafts
from ui.pair.example_picker import example_picker
from ui.pair.lecture import lecture_switches
from ui.pair.links import follow_address, publish_address
from ui.pair.workspace import show_workspace
from ui.settings import settings_menu

bar, drafts = toolbar("Compare"), Drafts("compare")
follow_address(drafts)
with bar:
    example_picker(drafts)
    lecture_switches()
    switches()
    settings_menu(drafts.current.example.settings, drafts.metric)
publish_address(drafts)
show_workspace(drafts)
