"""Installs into a fresh environment outside the checkout. DTK_CHECK_INSTALL says which way: wheel, git or both."""

import json
import os
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

from tests.browser.harness import Visitor, running_server
from tests.browser.installing import install_beside_links

CHECKOUT = Path(__file__).resolve().parents[2]
TREE = "(S (NP (DT The) (NN café)) (VP (VBD opened)))"
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONPATH": ""}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=CHECKOUT, check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module", params=["wheel", "git"])
def programs(request, wheel, tmp_path_factory):
    if request.param not in os.environ.get("DTK_CHECK_INSTALL", "").split(","):
        pytest.skip(f"set DTK_CHECK_INSTALL={request.param} to try this install")
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, with_pip=request.param == "git")
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    if request.param == "wheel":
        install_beside_links(wheel, programs / "python", CHECKOUT)
    else:
        source = f"git+{CHECKOUT.as_uri()}"
        subprocess.run([programs / "python", "-m", "pip", "install", "--quiet", "--no-compile", source], check=True)
    return programs


def test_the_wheel_holds_one_package_with_the_app_inside(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[0] for name in names if ".dist-info/" not in name} == {"dtk_core"}
    for name in ("app.py", "pages/decode.py", "assets/examples.json", ".streamlit/config.toml"):
        assert f"dtk_core/app_files/{name}" in names
    assert not [name for name in names if "__pycache__" in name]


def test_the_commands_run(programs, tmp_path):
    def dtk(*arguments):
        done = subprocess.run(
            [programs / "dtk", *arguments], cwd=tmp_path, env=os.environ | ASCII_LOCALE, capture_output=True
        )
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        return done.stdout.decode().strip()

    (tmp_path / "trees.mrg").write_text(TREE, encoding="utf-8")
    (tmp_path / "text.txt").write_text("The café opened", encoding="utf-8")
    assert dtk("trees", "trees.mrg") == dtk("parse", "text.txt") == TREE
    dtk("encode", "trees.mrg", "-o", "v.npz")
    assert dtk("decode", "v.npz") == TREE
    assert json.loads(dtk("evaluate", "trees.mrg", "--decoder", "cyk+", "--json"))["runs"][0]["exact"] == 1
    assert json.loads(dtk("compare", "A dog barked.", "A dog barked.", "--json"))["csptk"] == pytest.approx(1)


def test_every_page_is_served(programs, browser, tmp_path):
    with running_server(tmp_path, ASCII_LOCALE, python=programs / "python") as address:
        visitor = Visitor(browser, address)
        for name in ("start", "parse", "encode", "decode", "compare", "errors", "sweep", "tasks", "lessons"):
            assert visitor.open(name).title().startswith(name.title())
        visitor.context.close()
