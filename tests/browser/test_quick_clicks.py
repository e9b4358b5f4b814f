"""Streamlit stops a run when another click comes, even while it is storing the first."""

import sys
from pathlib import Path

from driving import box, settle, wait_until
from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
# Its first store goes on until the test's second click stops the run.
APP = """
import os, time
from pathlib import Path
import streamlit as st
from metrics.dashboard.page_run import run_saved
from metrics.dashboard.widgets import bound, box

def main():
    stored = st.session_state.setdefault("stored", {"first": False, "name": "", "last": False})
    at_the_top = dict(stored)

    def store_slowly(name, value):
        if not (mark := Path(os.environ["MARKS"], name)).exists():
            mark.touch()
            while "stored" in st.session_state:
                time.sleep(0.01)
        stored[name] = value

    st.title("Clicks")
    st.toggle("First", **bound("first", stored["first"], lambda on: store_slowly("first", on)))
    box(st.text_input, "Name", "name", stored["name"], lambda text: store_slowly("name", text))
    st.toggle("Last", **bound("last", stored["last"], lambda on: stored.update(last=on)))
    st.text(str(at_the_top))

run_saved(st.navigation([st.Page(main)]))
"""


def test_a_change_survives_a_click_that_comes_while_it_is_stored(serve, visit, tmp_path):
    (script := tmp_path / "clicks.py").write_text(APP)
    command = sys.executable, "-m", "streamlit", "run", script
    with serve(*command, PYTHONPATH=str(ROOT), MARKS=str(tmp_path)) as server:
        page = visit(on=server)

        def interrupt_the_store_of(name):
            wait_until(page, (tmp_path / name).exists)
            page.get_by_text("Last", exact=True).click()

        settle(page)
        page.get_by_text("First", exact=True).click()
        interrupt_the_store_of("first")
        shown = page.get_by_test_id("stText")
        expect(shown).to_have_text("{'first': True, 'name': '', 'last': True}")
        box(page, "Name").fill("Ada")
        box(page, "Name").blur()
        interrupt_the_store_of("name")
        expect(shown).to_have_text("{'first': True, 'name': 'Ada', 'last': False}")
