"""Downloads, against a hub of our own on loopback."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

from dtk_core.language.model import minilm, model_files
from dtk_core.language.model.model_files import ModelFile, ModelUnavailable, model_is_present, read_model_files

CONTENTS = {"vocab.txt": b"[UNK]\n", "onnx/model_quantized.onnx": b"weights" * 1000}


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests += 1
        self.server.answering.wait(60)
        self.content = self.server.contents[self.path.partition(model_files.REVISION + "/")[2]]
        self.send_response(self.server.status)
        self.send_header("X-Repo-Commit", model_files.REVISION)
        self.send_header("ETag", hashlib.sha256(self.content).hexdigest())
        self.send_header("Content-Length", len(self.content))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.content)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.contents, server.status, server.requests, server.answering = dict(CONTENTS), 200, 0, threading.Event()
    server.answering.set()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    template = f"http://127.0.0.1:{server.server_port}/{{repo_id}}/resolve/{{revision}}/{{filename}}"
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.delenv(model_files.FOLDER_VARIABLE, raising=False)
    files = [ModelFile(name, len(data), hashlib.sha256(data).hexdigest()) for name, data in CONTENTS.items()]
    monkeypatch.setattr(model_files, "FILES", files)
    monkeypatch.setattr(minilm, "_loaded", {})
    yield server
    server.status = 503
    server.answering.set()
    server.shutdown()
    server.server_close()


def test_the_first_use_downloads_with_progress_and_the_next_asks_nothing(hub):
    reports = []
    assert not model_is_present()
    assert list(read_model_files(progress=lambda *report: reports.append(report)).values()) == list(CONTENTS.values())
    assert reports == sorted(reports) and reports[-1] == (7006, 7006)
    hub.requests = 0
    assert model_is_present() and read_model_files() and hub.requests == 0


def test_download_mends_a_damaged_cache(hub, dtk, tmp_path):
    assert dtk("download").status == 0
    (cached,) = tmp_path.rglob("vocab.txt")
    cached.write_bytes(b"[PAD]\n")
    assert dtk("download").out.strip() == str(cached.parent)
    assert cached.read_bytes() == CONTENTS["vocab.txt"]


def test_a_folder_is_filled_checked_and_used_without_the_hub(hub, dtk, tmp_path, monkeypatch):
    folder = tmp_path / "on a stick"
    monkeypatch.setenv("DTK_MODEL_DIR", str(folder))
    with pytest.raises(ModelUnavailable, match=r"vocab\.txt is not in"):
        read_model_files()
    assert hub.requests == 0
    assert dtk("download", "--to", folder).status == 0
    hub.status = 503
    assert list(read_model_files().values()) == list(CONTENTS.values())
    (folder / "vocab.txt").write_bytes(b"[PAD]\n")
    with pytest.raises(ModelUnavailable, match="not the file that the parser was trained on"):
        read_model_files()


def test_a_wrong_file_from_the_hub_is_not_kept_in_the_folder(hub, dtk, tmp_path):
    hub.contents["vocab.txt"] = b"[PAD]\n"
    outcome = dtk("download", "--to", tmp_path / "model")
    assert outcome.status == 2 and "checksum differs" in outcome.err
    assert not (tmp_path / "model").exists()


def test_a_refusing_hub_is_asked_once_and_the_message_gives_the_remedy(hub, dtk):
    hub.status = 503
    outcome = dtk("parse", "-", stdin="Hello.")
    assert (outcome.status, hub.requests) == (2, 1)
    assert all(part in outcome.err for part in ("status 503", "dtk download", "DTK_MODEL_DIR"))


def test_a_silent_hub_is_given_up_once_for_all_who_wait(hub, monkeypatch):
    hub.answering.clear()
    monkeypatch.setattr(model_files, "ANSWER_SECONDS", 1.0)
    messages = []

    def visit():
        try:
            minilm.load_model()
        except ModelUnavailable as error:
            messages.append(str(error))

    visitors = [threading.Thread(target=visit) for _ in range(6)]
    for visitor in visitors:
        visitor.start()
    for visitor in visitors:
        visitor.join()
    assert len(messages) == 6 and all("cannot be reached" in message for message in messages)
    assert hub.requests < 6


def test_xets_two_bars_count_once(hub, monkeypatch):
    def download(*arguments, tqdm_class, **options):
        for bar in (tqdm_class(total=7000), tqdm_class(total=7000)):
            bar.update(3000)
        return "weights"

    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    fetch = model_files._Download(model_files.FILES[1], replace=False)
    fetch.run()
    assert (fetch.outcome.name, fetch.received) == ("weights", 3000)
