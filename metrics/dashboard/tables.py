"""Sheets and figures on a page."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from ..reports.formats import FORMATS
from ..reports.markup import table_html
from ..reports.sheet import Sheet
from .components import panel
from .frame import x100

_MOST_ROWS_SHOWN = 400


def show_sheet(sheet: Sheet, key: str, systems: Sequence[str] = (), **style: str) -> None:
    if len(sheet.rows) > _MOST_ROWS_SHOWN:
        st.caption(
            f"The first {_MOST_ROWS_SHOWN} of {len(sheet.rows):,} rows. An export has them all."
        )
        sheet = Sheet(
            sheet.title, sheet.headings, sheet.rows[:_MOST_ROWS_SHOWN], row_kinds=sheet.row_kinds
        )
    html = table_html(sheet, x100(), systems, is_brief=True)
    panel(html, key, None, **{"table_height": "27rem"} | style)


def export_menu(make_sheet: Callable[[], Sheet], name: str, label: str = "Export") -> None:
    with st.popover(label, key=f"export {name}"):
        export_buttons(make_sheet, name)


def export_buttons(make_sheet: Callable[[], Sheet], name: str) -> None:
    """A button for each format. The sheet is made when one is clicked, outside the page's thread."""
    scaled = x100()

    def written(format_name: str) -> bytes:
        return FORMATS[format_name].write(make_sheet(), scaled)

    for format_name, each in FORMATS.items():
        st.download_button(
            each.title, partial(written, format_name), name + each.suffix,
            key=f"export {name} {format_name}", on_click="ignore", type="tertiary",
        )  # fmt: skip


def show_chart(figure: Any, key: str, about: str, **more: Any) -> Any:
    from ..reports.figures import chart_config  # late: Plotly is slow to import

    return st.plotly_chart(figure, key=key, config=chart_config(about), alt=about, **more)
