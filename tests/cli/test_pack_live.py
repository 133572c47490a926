import hashlib

import platformdirs
import pytest

from dtk_core import DtkError
from dtk_core.teaching.live.runtimes import Runtime

RUNTIME = Runtime("npm", "some-package", "1.0", hashlib.sha256(b"right").hexdigest())


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")


def test_without_npm_it_says_what_to_install_and_leaves_no_site(dtk, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    outcome = dtk("pack", "--live", "--example", "-o", tmp_path / "site")
    assert outcome.status == 2 and "install Node.js" in outcome.err and not (tmp_path / "site").exists()


def test_an_archive_is_checked_and_fetched_once_unless_its_copy_is_spoilt(monkeypatch):
    given = [b"wrong", b"right", b"right"]
    monkeypatch.setattr(Runtime, "_downloaded", lambda _: given.pop(0))
    with pytest.raises(DtkError, match="checksum differs"):
        RUNTIME.archive()
    assert RUNTIME.archive().read_bytes() == RUNTIME.archive().read_bytes() == b"right" and len(given) == 1
    RUNTIME.archive().write_bytes(b"spoilt")
    assert RUNTIME.archive().read_bytes() == b"right"
