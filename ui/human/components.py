"""The custom components of the two pages, each a script in assets/."""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from metrics.report.markup import asset


@cache
def human_asset(name: str) -> str:
    return (Path(__file__).parent / "assets" / name).read_text("utf-8")


@st.cache_resource(show_spinner=False)
def component(name: str) -> Any:
    return st.components.v2.component(
        f"scorelens_{name}",
        html=f'<div class="{name}"></div>',
        css=asset("base.css") + human_asset("ballot.css"),
        js=human_asset(f"{name}.js"),
    )
