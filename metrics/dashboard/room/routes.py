"""The phones' page and its requests, which need no Streamlit session.

No request opens a round, reveals one or lets an entry through: the host's pages do that.
"""

import asyncio
import json
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from ... import InputError
from ...room.entries import open_game, send_entry
from ...room.phone import seen_from_phone, trial_score
from ...room.votes import cast_vote
from ..components import ui_asset
from ..identity import COOKIE, COOKIE_SECONDS, valid_secret
from ..network import base_path
from .batches import Batches

Endpoint = Callable[[Request], Awaitable[Response]]

PATH = "room"
_MOST_BYTES = 8000
_UNREADABLE = "That request cannot be read. Reload the page."
_HEADERS = {"Cache-Control": "no-store", "Content-Security-Policy": "default-src 'self'"}
_store = Batches()
_scoring = asyncio.Semaphore(2)  # so that a slow model cannot take all of the server's threads


async def _page(request: Request) -> Response:
    response = HTMLResponse(ui_asset("room_phone.html"), headers=_HEADERS)
    secret = valid_secret(request.cookies.get(COOKIE)) or secrets.token_hex(16)
    response.set_cookie(COOKIE, secret, COOKIE_SECONDS)
    return response


async def _to_page(request: Request) -> Response:
    return RedirectResponse(f"../{PATH}")


def _asset(name: str, media_type: str) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        return Response(ui_asset(name), headers=_HEADERS, media_type=media_type)

    return endpoint


def _as_json(answer: Callable[[Request], Awaitable[object]]) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        try:
            content, status = await answer(request), 200
        except InputError as error:
            content, status = {"error": str(error)}, 400
        return Response(json.dumps(content), status, _HEADERS, "application/json")

    return endpoint


async def _state(request: Request) -> object:
    browser = valid_secret(request.cookies.get(COOKIE)) or ""
    return await _store.run(partial(seen_from_phone, browser))


async def _vote(request: Request) -> object:
    round_id, reply = await _fields(request, round=str, reply=int)
    await _store.run(partial(cast_vote, round_id, _browser(request), reply))
    return await _state(request)


async def _score(request: Request) -> object:
    round_id, text = await _fields(request, round=str, text=str)
    game = await _store.run(partial(open_game, round_id))
    async with _scoring:
        return {"score": await run_in_threadpool(trial_score, game, text)}


async def _entry(request: Request) -> object:
    round_id, aim, text = await _fields(request, round=str, aim=str, text=str)
    game = await _store.run(partial(open_game, round_id))
    async with _scoring:
        entry = await run_in_threadpool(game.entry, aim, text)
    await _store.run(partial(send_entry, round_id, _browser(request), entry))
    return await _state(request)


def _browser(request: Request) -> str:
    if secret := valid_secret(request.cookies.get(COOKIE)):
        return secret
    raise InputError("This page needs a cookie to count you once. Allow cookies, and reload it.")


async def _fields(request: Request, **kinds: type) -> list[Any]:
    """The named values of the request's JSON, each of its kind."""
    # Another site's form cannot send this type, so it cannot vote in a student's name.
    if request.headers.get("content-type") != "application/json":
        raise InputError(_UNREADABLE)
    try:
        sent = json.loads(await _body(request))
        values = [sent[name] for name in kinds]
    except InputError:
        raise
    except (ValueError, TypeError, LookupError, RecursionError, ClientDisconnect):
        raise InputError(_UNREADABLE) from None
    if list(map(type, values)) != list(kinds.values()):
        raise InputError(_UNREADABLE)
    return values


async def _body(request: Request) -> bytes:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > _MOST_BYTES:
            raise InputError("That is too long to send.")
    return body


def room_routes() -> list[Route]:
    page = f"{base_path()}/{PATH}"
    return [
        Route(page, _page),
        Route(f"{page}/", _to_page),
        Route(f"{page}/page.css", _asset("room_phone.css", "text/css")),
        Route(f"{page}/page.js", _asset("room_phone.js", "text/javascript")),
        Route(f"{page}/state", _as_json(_state)),
        Route(f"{page}/vote", _as_json(_vote), methods=["POST"]),
        Route(f"{page}/score", _as_json(_score), methods=["POST"]),
        Route(f"{page}/entry", _as_json(_entry), methods=["POST"]),
    ]
