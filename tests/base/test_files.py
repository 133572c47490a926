import errno
import gzip
import os

import pytest

from dtk_core import DtkError, InputError, LimitError
from dtk_core.base import limits
from dtk_core.base.memo import SizedCache
from dtk_core.base.saving import FileFormat, write_text, write_whole
from dtk_core.base.text import decode_text, read_text

TEXT = "(NP (DT le) (NN café))\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_encodings_are_recognised(encoding, pack):
    read = decode_text(pack(TEXT.replace("\n", "\r\n").encode(encoding)), "f")
    assert read.text == TEXT
    assert bool(read.notices) == (encoding == "latin-1")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (gzip.compress(b"abc", mtime=0)[:-6], "cut short"),
        (bytes(range(256)), "binary"),
        (b"A text of even length, with one\0stray byte", "binary"),
    ],
)
def test_what_is_not_text_is_named(data, cause):
    with pytest.raises(InputError, match=f"^f: .*{cause}"):
        decode_text(data, "f")


def test_decompression_stops_at_its_limit(monkeypatch):
    monkeypatch.setattr(limits, "DECOMPRESSED_BYTES", limits.Limit(1000, "bytes after decompression"))
    with pytest.raises(LimitError, match="1,000"):
        decode_text(gzip.compress(b" " * 5000), "f")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.mrg: cannot be read"):
        read_text(tmp_path / "absent.mrg")


@pytest.mark.parametrize(
    ("fault", "seen"), [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "No space left"), DtkError)]
)
def test_an_interrupted_write_keeps_the_old_file(tmp_path, fault, seen):
    path = tmp_path / "run.json"
    path.write_bytes(b"old")
    with pytest.raises(seen), write_whole(path) as file:
        file.write(b"half")
        raise fault
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"old"


def test_a_link_is_followed_and_the_mode_is_kept(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to("real")
    write_text(link, "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o600)


def test_a_pipe_is_written_to(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_text(pipe, "new")
    assert (pipe.is_fifo(), os.read(reader, 9)) == (True, b"new")
    os.close(reader)


def test_formats_know_their_own_documents():
    old, new = FileFormat("note", 1, "a note"), FileFormat("note", 2, "a note")
    assert new.loads(old.dumps({"text": "é"}))["text"] == "é"
    for text, cause in [(new.dumps({}), "version 2"), ("[]", "not a note"), ("{", "line 1"), ("[" * 10**5, "not a")]:
        with pytest.raises(InputError, match=cause):
            old.loads(text, "f")


def test_the_cache_forgets_what_was_used_longest_ago():
    cache = SizedCache(10)
    cache.put("a", 1, 4)
    cache.put("b", 2, 4)
    cache.get("a")
    cache.put("c", 3, 4)
    assert [cache.get(key) for key in "abc"] == [1, None, 3]


@pytest.mark.parametrize("text", ["→ ,\n", "▸ 猫\n", "ÀÉÎÕÜ àéîõü\n", "“Hi” – it’s 5€\n", "é\n", "S .\n", ""])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_short_and_odd_texts_are_not_misread(text, encoding):
    data = text.encode(encoding, "ignore")
    assert decode_text(data, "f").text == data.decode(encoding)
