"""`render` for the dashboard: it finds the templates beside this file as well as the library's."""

from pathlib import Path

from ..reports.templating import TEMPLATE_FOLDERS, load, render

__all__ = ["load", "render"]

TEMPLATE_FOLDERS.append(Path(__file__).parent / "templates")
