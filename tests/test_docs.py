"""The manual's examples are run, its links are followed, and its names are checked against the product."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
import typer

import dtk_core
from dtk_core.cli.main import build_app
from dtk_core.teaching.courses.reading import load_course
from tests.manual import MANUAL, course_files, fenced, write_corpora

CHECKOUT = MANUAL.parent
PAGES = [CHECKOUT / "README.md", *sorted(MANUAL.glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@cache
def flags_by_command():
    commands = typer.main.get_command(build_app()).commands
    return {
        name: {flag for one in it.params for flag in one.opts + one.secondary_opts} for name, it in commands.items()
    }


def squeezed(text):
    return " ".join(text.split())


@pytest.mark.model
@pytest.mark.parametrize("page", [p for p in PAGES if fenced(p, "(?:python|sh)")], ids=lambda page: page.name)
def test_examples_run_and_print_what_they_promise(page, tmp_path):
    for name, text in course_files(page).items():
        assert load_course(write(tmp_path / name, text)).lessons
    (tmp_path / "benchmarks").symlink_to(CHECKOUT / "benchmarks")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    if "$DTK_DATA" in page.read_text("utf-8"):
        environment |= {"DTK_DATA": str(write_corpora(tmp_path / "corpora")), "TRIALS": "1"}
    printed = ""
    for language, program in {"sh": [shutil.which("bash"), "-e", "-c"], "python": [sys.executable, "-c"]}.items():
        if script := "\n".join(fenced(page, language)):
            done = subprocess.run([*program, script], cwd=tmp_path, env=environment, capture_output=True)
            assert done.returncode == 0, done.stderr.decode(errors="replace")
            printed += done.stdout.decode()
    comments = re.findall(r"^ *print\(.*\)  # (.+)$", "".join(fenced(page, "python")), re.MULTILINE)
    for promised in [*comments, *"".join(fenced(page, "output")).splitlines()]:
        assert squeezed(promised) in squeezed(printed)


def write(path, text):
    path.write_text(text, "utf-8")
    return path


@each_page
def test_commands_that_are_not_run_name_real_flags_and_files(page):
    for line in "".join(fenced(page, "console")).replace("\\\n", " ").splitlines():
        words = shlex.split(line[2:], comments=True) if line.startswith("$ ") else [""]
        flags = {word.partition("=")[0] for word in words if re.match(r"--?[a-z]", word)}
        if words[0] == "dtk":
            assert flags <= flags_by_command()[words[1]], line
        elif words[0] == "python" and words[1].endswith(".py"):
            assert (CHECKOUT / words[1]).is_file(), line
        elif words[:2] == ["python", "-m"] and words[2] != "http.server":
            assert (CHECKOUT / f"{words[2].replace('.', '/')}.py").is_file(), line


@pytest.mark.parametrize("page", [page for page in PAGES if page.name != "results.md"], ids=lambda page: page.name)
def test_the_text_names_only_real_flags_and_top_level_names(page):
    text = page.read_text("utf-8")
    assert set(re.findall(r"`(--[a-z][\w-]*)", text)) <= set().union(*flags_by_command().values())
    assert not re.search(r"(from|import) dtk_core\.", text)


def test_the_reference_names_every_command_and_python_name():
    reference = (MANUAL / "reference.md").read_text("utf-8")
    names = [*(f"dtk {name}" for name in flags_by_command()), *dtk_core.__all__]
    assert [name for name in names if not re.search(rf"`{name}\b", reference)] == []


def assert_leads_somewhere(file, heading):
    assert file.exists(), file
    if heading:
        titles = re.findall(r"^#+ (.+)$", file.read_text("utf-8"), re.MULTILINE)
        assert heading in {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}, heading


@pytest.mark.parametrize("page", [*PAGES, CHECKOUT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)', page.read_text("utf-8")):
        assert_leads_somewhere(page.parent / target if target else page, heading)


def test_pointers_from_the_code_lead_somewhere():
    folders = ("dtk_core", "pages", "assets", "benchmarks", "tools", "notebooks", "docs")
    kinds = {".py", ".js", ".toml", ".ipynb", ".md"}
    files = [file for folder in folders for file in (CHECKOUT / folder).rglob("*") if file.suffix in kinds]
    pointers = {each for file in files for each in re.findall(r"(docs/[\w-]+\.md)#?([\w-]*)", file.read_text("utf-8"))}
    assert pointers
    for target, heading in pointers:
        assert_leads_somewhere(CHECKOUT / target, heading)
