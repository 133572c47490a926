"""The manual's examples are run, its long commands are parsed, and its links are followed."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from dtk_core.cli.main import SUBCOMMANDS, build_app

CHECKOUT = Path(__file__).resolve().parents[1]
PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.model
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "(?:python|sh)")], ids=lambda page: page.name)
def test_examples_run(page, tmp_path):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    programs = {"sh": [shutil.which("bash"), "-e", "-c"], "python": [sys.executable, "-c"]}
    for language, program in programs.items():
        if script := "\n".join(blocks(page, language)):
            done = subprocess.run([*program, script], cwd=tmp_path, env=environment, capture_output=True)
            assert done.returncode == 0, done.stderr.decode(errors="replace")
            # A `print(…)  # text` line promises what it prints.
            for promised in re.findall(r"^print\(.*\)  # (.+)$", script, re.MULTILINE):
                assert promised in done.stdout.decode()


@each_page
def test_long_commands_name_real_flags_and_files(page):
    commands = typer.main.get_command(build_app()).commands
    for line in "".join(blocks(page, "console")).replace("\\\n", " ").splitlines():
        words = shlex.split(line[2:], comments=True) if line.startswith("$ ") else [""]
        flags = {word.partition("=")[0] for word in words if re.match(r"--?[a-z]", word)}
        if words[0] == "dtk":
            assert flags <= {flag for one in commands[words[1]].params for flag in one.opts + one.secondary_opts}, line
        elif words[0] == "python" and words[1].endswith(".py"):
            assert (CHECKOUT / words[1]).is_file(), line


def test_the_reference_names_every_command_and_flag():
    reference = (CHECKOUT / "docs" / "reference.md").read_text(encoding="utf-8")
    for name, command in typer.main.get_command(build_app()).commands.items():
        assert name in SUBCOMMANDS
        assert f"dtk {name}" in reference
        for parameter in command.params:
            flags = [flag for flag in parameter.opts if flag.startswith("-")]
            assert not flags or any(f"`{flag}" in reference for flag in flags), (name, flags)


@each_page
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        file = page.parent / target if target else page
        assert file.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.+)$", file.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}, heading
