"""The dashboard's navigation. Run it with `streamlit run app.py`."""

import streamlit as st

from metrics.api.plugins import load_dashboard_plugins
from metrics.dashboard import server
from metrics.dashboard.components import ui_asset
from metrics.dashboard.human.guest import is_rater
from metrics.dashboard.menu import menu
from metrics.dashboard.page_run import run_saved

# Not an emoji, for which Streamlit would compile a pattern of all emoji before the first page.
ICON = ui_asset("icon.svg")


def main() -> None:
    st.set_page_config(page_title="ScoreLens", page_icon=ICON, layout="wide")
    load_dashboard_plugins()
    if is_rater():  # someone who came by a study's link sees that study and nothing else
        blank = st.Page(lambda: None, title="ScoreLens", url_path="home", default=True)
        st.navigation([blank, st.Page("pages/rate.py", url_path="rate")], position="hidden").run()
        return
    run_saved(st.navigation(menu(), position="top"))


# With a plain script, a deep link as the server's first request would bypass this file.
app = st.App(main, lifespan=server.lifespan, routes=server.ROUTES)
