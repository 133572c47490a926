import io
import os
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from dtk_core.base.serving import DATA_FOLDER_VARIABLE
from dtk_core.cli.main import main
from dtk_core.language.model.model_files import ModelUnavailable, chosen_folder, read_model_files

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@cache
def _why_there_is_no_model():
    try:
        read_model_files(chosen_folder(None))
    except ModelUnavailable as error:
        return str(error)
    return None


def pytest_runtest_setup(item):
    if item.get_closest_marker("model") and (reason := _why_there_is_no_model()):
        pytest.skip(reason)


class Corpora:
    """`corpora / "gum"` is that corpus's folder. Without it, the test skips."""

    folder = Path(os.environ.get("DTK_DATA") or Path(__file__).resolve().parents[2] / "shared" / "data")

    def __truediv__(self, name):
        if not (self.folder / name).exists():
            pytest.skip(f"{name} is not in the folder that DTK_DATA names; see docs/results.md#data")
        return self.folder / name


@pytest.fixture(scope="session", autouse=True)
def _data_folder(tmp_path_factory):
    """No test, and no server that a test starts, touches the user's own work."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(DATA_FOLDER_VARIABLE, str(tmp_path_factory.mktemp("work")))
        yield


@pytest.fixture(scope="session")
def shared_data():
    return Corpora()


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def dtk(capsys, monkeypatch):
    """Runs the command in this process: dtk("trees", path, stdin="…")."""

    def run(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Outcome(stopped.value.code or 0, *capsys.readouterr())

    return run
