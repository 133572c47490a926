import re
from xml.etree import ElementTree

import nltk
import pytest

from tests.dependencies import DOG_BIT_MAN
from tests.documents import BAKERY, SENTENCE, pages_compiled

TREE = "(S (NP (NNS Owls)) (VP (VBP hunt) (NP (NNS voles))))"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "g").write_text(BAKERY, "utf-8")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def cells_of(svg):
    groups = (each for each in ElementTree.fromstring(svg).iter() if each.get("data-cell"))
    return {each.get("data-cell"): {span.text for span in each.findall(".//{*}tspan")} for each in groups}


def test_the_chart_holds_what_nltks_does_and_its_frames_fill_it_cell_by_cell(dtk, folder):
    whole = cells_of(dtk("draw", SENTENCE, "--grammar", "g", "--as", "chart").out)
    edges = (
        nltk.BottomUpChartParser(nltk.CFG.fromstring(re.sub(r"\[.*?\]", "", BAKERY)))
        .chart_parse(SENTENCE.split())
        .select(is_complete=True)
    )
    expected = {(f"{edge.start()}-{edge.end()}", str(edge.lhs())) for edge in edges if not isinstance(edge.lhs(), str)}
    assert {(place, label) for place, labels in whole.items() for label in labels if label[0] != "X"} == expected

    assert dtk("draw", SENTENCE, "--grammar", "g", "--steps", "-o", "frames").status == 0
    frames = [cells_of(file.read_text("utf-8")) for file in sorted((folder / "frames").iterdir())]
    order = [f"{start}-{start + width}" for width in range(1, 7) for start in range(7 - width)]
    assert frames == [{place: whole[place] if place in order[:n] else set() for place in order} for n in range(23)]
    assert "earlier run" in dtk("draw", "Jörg holt", "--grammar", "g", "--steps", "-o", "frames").err


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        ([TREE, "--as", "marked"], "(hunt::v, vole::n)"),
        ([TREE, "--as", "arcs"], "nsubj"),
        ([DOG_BIT_MAN], "Dependencies of"),
        ([DOG_BIT_MAN, "--as", "marked"], "(bite::v, dog::n)"),
        ([TREE, "--decoder", "residual", "-d", 512, "--layout", "triangle"], ">VP<"),
        ([SENTENCE, "--grammar", "g", "--reading", 3], "&lt;b&gt;R&amp;D"),
    ],
)
def test_each_kind_of_figure(dtk, arguments, shown):
    assert shown in dtk("draw", *arguments).out


def test_a_drawn_tree_reads_back(dtk):
    assert dtk("trees", "-", stdin=dtk("draw", TREE, "--format", "latex", "--fragment").out).out == TREE + "\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([TREE, "-o", "tree.png"], "ends in .svg or .tex"),
        ([TREE, "--steps"], "need a folder"),
        ([TREE, "--steps", "--as", "arcs"], "for a chart"),
        ([TREE, "--grammar", "g", "-o", "g", "--format", "svg"], "would overwrite"),
        (["missing.ptb"], "cannot be read"),
        (["Jörg Jörg", "--grammar", "g"], "no parse"),
        ([SENTENCE, "--grammar", "g", "--reading", 4], "the sentence has 3"),
        (["Jörg " * 21, "--grammar", "g", "--steps", "-o", "s.tex"], "the limit is 20"),
    ],
)
def test_faults_are_named(dtk, arguments, cause):
    outcome = dtk("draw", *arguments)
    assert outcome.status == 2 and cause in outcome.err


@pytest.mark.parametrize(
    ("arguments", "pages"),
    [
        ([DOG_BIT_MAN], 1),
        ([r"(root (a&b (N&P AT&T)) (VERB \&#$%_{}~^))", "--as", "arcs"], 1),
        (["Jörg holt <b>R&D_5%--日</b>", "--grammar", "g", "--steps"], 8),
    ],
)
def test_the_latex_compiles(dtk, folder, arguments, pages):
    dtk("draw", *arguments, "-o", "out.tex")
    assert pages_compiled(folder / "out.tex") == pages
