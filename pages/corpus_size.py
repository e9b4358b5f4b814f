"""Corpus size: how scores settle as a test set grows, and whether this one is large enough."""

from ui.frame import switches, toolbar
from ui.loaded_corpus import show_title_and_link
from ui.settings import settings_menu
from ui.workbench.focus import open_bench
from ui.workbench.size import show_size

with toolbar("Corpus size"):
    show_title_and_link()
    switches()
    settings_menu()
show_size(open_bench())
