"""The shared widgets, on a page of their own."""

import sys

from driving import wait_until
from playwright.sync_api import expect

POLLING_PAGE = """
import streamlit as st
from metrics.dashboard.widgets import bound

st.title("Widgets")
state = st.session_state.setdefault("kept", {"has menu": True, "picks": [], "idle polls": 0})
st.button("Take the menu away", on_click=lambda: state.update({"has menu": False}))
slot = st.container()  # the poll below keeps its place, and so its id
if state["has menu"]:
    shown = state["picks"][-1] if state["picks"] else "a"
    slot.selectbox("Menu", ["a", "b"], **bound("menu", shown, state["picks"].append))


@st.fragment(run_every=0.1)
def poll():
    state["idle polls"] += not state["has menu"]
    st.text(f"picks: {state['picks']}, polled without the menu: {state['idle polls'] > 5}")


poll()
"""


def test_a_poll_that_carries_the_value_of_a_removed_menu_is_no_pick(
    serve, browser, tmp_path, request
):
    script = tmp_path / "polling.py"
    script.write_text(POLLING_PAGE)
    held, is_holding = [], False

    def relay(socket):
        def to_page(message):
            held.append(message)
            while held and not is_holding:
                socket.send(held.pop(0))

        socket.connect_to_server().on_message(to_page)

    command = sys.executable, "-m", "streamlit", "run", str(script)
    with (
        serve(*command, PYTHONPATH=str(request.config.rootpath)) as server,
        browser.new_page() as page,
    ):
        page.route_web_socket("**/stream", relay)
        page.goto(server.url)
        page.get_by_role("combobox").click()
        page.get_by_role("option", name="b").click()
        expect(page.get_by_test_id("stText")).to_contain_text("picks: ['b']")

        # Until the browser hears that the menu is gone, each poll sends the menu's value.
        is_holding = True
        page.get_by_role("button", name="Take the menu away").click()
        wait_until(page, lambda: any(b"without the menu: True" in message for message in held))
        is_holding = False

        expect(page.get_by_test_id("stText")).to_contain_text("without the menu: True")
        assert page.get_by_test_id("stText").inner_text().startswith("picks: ['b'],")
