"""The one rule: a file is replaced only by the same kind of output, and a suffix gets its format."""

import shlex
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
import typer

from dtk_core.base.saving import unused_name
from dtk_core.cli import output_kinds
from dtk_core.cli.main import build_app
from tests.documents import BAKERY

TREES = "(S (NP (N a)) (VP (V b)))\n(S (NP (N b)) (VP (V a) (NP (N a))))\n"
MINE = "(S (NP mine) (VP stays))\n"
EVALUATE = "evaluate gold --grammar gold -d 64 --decoder cyk+ --jobs 1"
STS, CLASSIFY = "sts pairs.tsv --method ptk", "classify labels.tsv labels.tsv --method ptk"
WRITERS = [
    ("encode gold -d 8 -o {}", "out.npz"),
    ("errors gold gold -o {}", "out.json"),
    ("errors gold gold --report {}", "out.html"),
    (EVALUATE + " -o {}", "out.json"),
    (EVALUATE + " --csv {}", "out.csv"),
    *(("gram gold --kernel ptk -o {}", f"out.{suffix}") for suffix in ("npy", "tsv", "libsvm")),
    *(("wordspace gold --trees --min-count 1 -d 2 -o {}", f"out.{suffix}") for suffix in ("vec", "vec.gz")),
    *(("worksheet --grammar g --count 1 -o {}", f"out.{suffix}") for suffix in ("html", "tex")),
    *(("worksheet --grammar g --count 1 --variants 2 -o s.html --key {}", f"out.{end}") for end in ("html", "tex")),
    *(("draw gold -o {}", f"out.{suffix}") for suffix in ("svg", "tex")),
    ("draw gold --as arcs --fragment -o {}", "out.tex"),
    ("draw 'Jörg holt' --grammar g --steps -o {}", "out.tex"),
]
WITH_THE_MODEL = [
    *((f"{task} {flag} {{}}", "out.csv") for task in (STS, CLASSIFY) for flag in ("-o", "--summary")),
    (STS + " --parses {}", "out.json"),
]
BESIDE_THE_NAME = [
    ("worksheet --grammar g --count 1 -o w.html", "w-key.html"),
    ("draw 'Jörg holt' --grammar g --steps -o .", "step-002.svg"),
    ("draw 'Jörg holt' --grammar g --steps -o cky.svg", "cky-002.svg"),
    ("errors gold -o pred.mrg", "pred.mrg"),
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("gold").write_text(TREES)
    Path("g").write_text(BAKERY, "utf-8")
    Path("pairs.tsv").write_text("A dog ran.\tA cat ran.\t3\nIt rains.\tWe eat bread.\t0\nI sing.\tI sing.\t5\n")
    Path("labels.tsv").write_text("label\ttext\n" + "who\tWho ran?\nwho\tWho sang?\nwhy\tWhy go?\nwhy\tWhy not?\n")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def refusal(dtk, command):
    before, outcome = contents(), dtk(*shlex.split(command))
    assert (outcome.status, outcome.out, outcome.err.count("\n"), contents()) == (2, "", 1, before)
    return outcome.err


@pytest.mark.parametrize(
    ("command", "name"),
    WRITERS
    + BESIDE_THE_NAME[:3]
    + [pytest.param(*each, marks=pytest.mark.model) for each in WITH_THE_MODEL + BESIDE_THE_NAME[3:]],
)
def test_only_force_replaces_a_foreign_file_and_the_command_then_runs_again(dtk, command, name):
    command = command.format(name)
    Path(name).write_text(MINE)
    said = refusal(dtk, command)
    assert name in said and "--force" in said
    assert dtk(*shlex.split(command), "--force").status == 0 and Path(name).read_bytes() != MINE.encode()
    assert dtk(*shlex.split(command)).status == 0


def test_no_output_passes_for_one_of_another_kind(dtk):
    kinds = [each for each in vars(output_kinds).values() if isinstance(each, output_kinds.OutputKind)]
    for number, (command, name) in enumerate(WRITERS):
        assert dtk(*shlex.split(command.format(f"{number}{name}"))).status == 0
        assert sum(kind.is_in(Path(f"{number}{name}")) for kind in kinds) == 1


@pytest.mark.parametrize(("first", "second"), list(permutations(["errors gold gold", EVALUATE])))
def test_one_commands_run_does_not_replace_the_others(dtk, first, second):
    dtk(*first.split(), "-o", "run.json")
    assert "--force" in refusal(dtk, f"{second} -o run.json")


def test_files_that_look_like_ours_are_kept(dtk):
    np.save("model.npy", np.random.default_rng(0).normal(size=(2, 2)))
    Path("theirs.vec").write_text("2 2\nthe 0.1250 -0.0300 \nof 0.5000 0.1000 \n")
    Path("logo.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"><rect/></svg>')
    Path("run.json.journal").write_text("my diary")
    Path("vocab.txt").write_text("another\nmodel\n")
    Path("index.html").write_text("<h1>Home</h1>")
    dtk("errors", "gold", "gold", "-o", "noted.json")
    noted = Path("noted.json").read_text().replace('"note": null', '"note": {"tags": [], "text": "mine"}', 1)
    Path("noted.json").write_text(noted)
    for command in (
        "gram gold --kernel ptk -o model.npy",
        "wordspace gold -o theirs.vec",
        "draw gold -o logo.svg",
        "errors gold gold -o noted.json",
        f"{EVALUATE} -o run.json --overwrite",
        f"{EVALUATE} -o noted.json --overwrite",
        "download --to .",
        "pack --example -o .",
    ):
        assert "--force" in refusal(dtk, command)


@pytest.mark.parametrize("backup", ["work-v1.json", "store-v1.sqlite"])
def test_not_even_force_replaces_a_backup(dtk, backup):
    Path("kept").write_bytes((Path(__file__).parents[1] / "store" / backup).read_bytes())
    assert "is a backup" in refusal(dtk, "errors gold gold -o kept --force")


def test_a_backup_gets_a_name_of_its_own():
    for _ in range(3):
        unused_name(Path("work.json")).touch()
    assert {path.name for path in Path().glob("work*")} == {"work.json", "work-2.json", "work-3.json"}


@pytest.mark.parametrize(
    ("command", "suffix"),
    [
        ("encode gold -o x.npy", ".npz"),
        ("encode gold -o x.TXT --force", ".npz"),
        ("errors gold gold --report r.json", ".html"),
        ("errors gold gold -o run.json.gz", ".json"),
        ("errors gold -o new.mrg", ".json"),
        ("evaluate gold --csv table.xlsx", ".csv"),
        ("evaluate gold -o run.csv", ".json"),
        ("draw gold --format latex -o f.svg --force", ".tex"),
        ("draw gold --format svg -o f.png", ".svg"),
        ("draw gold --format svg --steps -o f.tex", ".svg"),
        ("gram gold --format tsv -o m.npy", ".tsv"),
        ("gram gold --format npy -o m.txt", ".npy"),
        ("sts pairs.tsv -o scores.tsv", ".csv"),
        ("classify labels.tsv --summary s.json", ".csv"),
        ("wordspace gold -o w.bin.gz", ".vec"),
    ],
)
def test_a_suffix_that_promises_another_format_is_refused(dtk, command, suffix):
    assert f"ends in {suffix}" in refusal(dtk, command)


@pytest.mark.parametrize("name", ["run", "run-0.6", "run.txt", "empty.json"])
def test_a_name_that_promises_nothing_and_an_empty_file_will_do(dtk, name):
    Path("empty.json").touch()
    assert dtk("errors", "gold", "gold", "-o", name).status == 0


def test_every_command_with_an_output_takes_force():
    for name, command in typer.main.get_command(build_app()).commands.items():
        flags = {flag for parameter in command.params for flag in parameter.opts}
        assert "--force" in flags or "--output" not in flags, name
