"""Whose work this is: each browser gets a key in a cookie, which no link carries and no script can read."""

import ipaddress
import os
import re
import threading
from collections.abc import Mapping
from functools import cache
from pathlib import Path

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
_COMMUNITY_CLOUD = Path("/mount/src")
"""Streamlit's service mounts this, and puts a proxy before the app."""
_opening = threading.Lock()


class KeyCookie:
    """ASGI middleware that sets the cookie with the app's HTML, so that it is there before the session begins."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or "text/html" not in HTTPConnection(scope).headers.get("accept", ""):
            return await self.app(scope, receive, send)
        key = valid_key(HTTPConnection(scope).cookies.get(COOKIE)) or new_key()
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
    return valid_key(st.context.cookies.get(COOKIE))


def the_store() -> Store:
    with _opening:
        return _store_in(str(data_folder()))


def store_for(headers: Mapping[str, str]) -> Store:
    """A request through a proxy or a tunnel shows that the server is shared, though it listens on loopback."""
    store, host = the_store(), headers.get("host", "localhost")
    is_own = _is_loopback(re.sub(r":\d+$", "", host).strip("[]"))
    store.is_shared |= not is_own or any(name in headers for name in ("forwarded", "x-forwarded-for", "x-real-ip"))
    return store


@cache
def _store_in(folder: str) -> Store:
    is_public = not _is_loopback(st.get_option("server.address") or "") or _COMMUNITY_CLOUD.is_dir()
    return Store(folder, is_shared=is_public or SHARED_ORIGIN_VARIABLE in os.environ)


def _is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"


def valid_key(key: object) -> str | None:
    return key if isinstance(key, str) and re.fullmatch(r"[\w-]{43}", key, re.ASCII) else None
