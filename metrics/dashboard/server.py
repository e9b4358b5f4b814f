"""What the dashboard's server does as it starts, and the addresses that it adds to Streamlit's."""

import asyncio
import inspect
import re
import threading
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib import import_module

import streamlit as st
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from .. import Corpus
from ..api.runs.handover import take_over
from ..core import downloads
from ..scorers.engine import measure
from ..scorers.judge.asking import forbid_sending_while_scoring
from ..scorers.judge.cache import expire_visitors_replies
from ..scorers.judge.server import named_server
from ..scorers.learned import packages
from ..scorers.registry import configure
from ..store.allowance import expire_visitors
from ..store.database import StoreError
from ..store.documents import to_json
from ..store.running import HOST_PATH, NAME_PATH, SERVER_NAME, Dashboard, announce
from ..store.workspace import WORKSPACE
from .display import Display
from .host import KEY_COOKIE, host_keys
from .identity import COOKIE_SECONDS
from .memory import tidy_forever
from .network import EVERY_ADDRESS, base_path, url_at, visitors_url
from .room.routes import room_routes
from .streamlit_internals import never_ask_for_the_external_address
from .templating import load


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    """Start the server's safeguards and chores, and print its links. The port is open by now."""
    never_ask_for_the_external_address()
    downloads.forbid_by_default()
    forbid_sending_while_scoring()
    if judge := named_server():
        print(f"  The judge is {judge.destination}. A page asks before it sends.\n", flush=True)
    address = st.get_option("server.address")
    if visitors := visitors_url():
        print(f"  Visitors open {visitors}\n", flush=True)
    keys = host_keys()
    home = url_at("localhost" if address in EVERY_ADDRESS else address)
    dashboard = Dashboard(home, keys.link if keys else "", address)
    announce(dashboard)
    if keys:
        print(f"  The host's link, to keep to yourself: {dashboard.link()}\n", flush=True)
    if first_page := take_over():
        print(f"  Your files are at {dashboard.link(first_page)}\n", flush=True)
    if not st.get_option("server.headless"):  # Streamlit opens no browser for an st.App
        link = dashboard.link(first_page)
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
    if packages.start_install():
        print("  The packages for models are being installed in the background.\n", flush=True)
    threading.Thread(target=_prepare_first_page, daemon=True).start()
    threading.Thread(target=_expire_visitors_hourly, daemon=True).start()
    threading.Thread(target=tidy_forever, args=(asyncio.get_running_loop(),), daemon=True).start()
    yield


def _prepare_first_page() -> None:
    """Do what is slow only the first time, while the browser loads Streamlit's own scripts."""
    import_module(".pair.compare_view", __package__)
    import_module("PIL.Image")  # for the page's icon
    to_json(Display())  # starts pydantic
    measure(Corpus({"any": ["a film"]}, ["a movie"]), configure("bleu,meteor,ter"))
    for template in ("page.html", "compare.html", "working.html"):
        load(template)
    inspect.stack()  # Streamlit calls it before its first element, and only the first call is slow


def _expire_visitors_hourly() -> None:
    while True:
        with suppress(StoreError):  # the pages say what is wrong with the file
            expire_visitors(WORKSPACE.usual())
        with suppress(StoreError):
            expire_visitors_replies()
        time.sleep(3600)


async def _admit_host(request: Request) -> Response:
    """Trade the key in the address for a cookie, and go on to the page that `next` names."""
    keys, page = host_keys(), request.query_params.get("next", "")
    if not keys or not keys.admits(request.query_params.get("key", "")):
        advice = "Open the link that ScoreLens printed when it last started."
        return PlainTextResponse(f"That is not this dashboard's host key. {advice}", 403)
    is_own_page = re.fullmatch(r"\w+(\?.*)?", page)
    response = RedirectResponse(f"./{page if is_own_page else ''}", 303)
    response.set_cookie(KEY_COOKIE, keys.cookie, COOKIE_SECONDS, httponly=True)
    return response


async def _give_name(request: Request) -> Response:
    return PlainTextResponse(SERVER_NAME)


ROUTES = [
    Route(f"{base_path()}/{HOST_PATH}", _admit_host),
    Route(f"{base_path()}/{NAME_PATH}", _give_name),
    *room_routes(),
]
