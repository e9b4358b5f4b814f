"""Compare: candidates against references, scored as they are typed."""

from ui.drafts import Drafts
from ui.example_picker import example_picker
from ui.frame import switches, toolbar
from ui.lecture import lecture_switches
from ui.links import follow_address, publish_address
from ui.settings import settings_menu
from ui.workspace import show_workspace

bar, drafts = toolbar("Compare"), Drafts("compare")
follow_address(drafts)
with bar:
    example_picker(drafts)
    lecture_switches()
    switches()
    settings_menu(drafts.current.example.settings)
publish_address(drafts)
show_workspace(drafts)
