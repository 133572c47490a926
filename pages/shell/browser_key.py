"""Whose work this is: each browser gets a key in a cookie, which no link carries and no script can read."""

import ipaddress
import os
import re
import threading
from functools import cache

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dtk_core.base.serving import SHARED_ORIGIN_VARIABLE, data_folder
from dtk_core.store.database import Store
from dtk_core.store.workspace import new_key

COOKIE = "dtk_key"
_COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that browsers allow. Each visit starts it anew."""
_opening = threading.Lock()


class KeyCookie:
    """ASGI middleware that sets the cookie with the app's HTML, so that it is there before the session begins."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or "text/html" not in HTTPConnection(scope).headers.get("accept", ""):
            return await self.app(scope, receive, send)
        key = _valid(HTTPConnection(scope).cookies.get(COOKIE)) or new_key()
        cookie = f"{COOKIE}={key}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.append("set-cookie", cookie + "; Secure" * (scope["scheme"] == "https"))
                headers["cache-control"] = "private, no-cache"
            await send(message)

        await self.app(scope, receive, send_with_cookie)


def browser_key() -> str | None:
    """None where the browser or a proxy drops cookies."""
    return _valid(st.context.cookies.get(COOKIE))


def the_store() -> Store:
    with _opening:
        return _store_in(str(data_folder()))


@cache
def _store_in(folder: str) -> Store:
    return Store(folder, is_shared=SHARED_ORIGIN_VARIABLE in os.environ or not _listens_on_loopback())


def _listens_on_loopback() -> bool:
    address = st.get_option("server.address") or ""
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"


def _valid(key: object) -> str | None:
    return key if isinstance(key, str) and re.fullmatch(r"[\w-]{43}", key, re.ASCII) else None
