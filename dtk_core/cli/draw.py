"""`dtk draw`: a tree, its mark-up, its arcs or a chart, for slides and papers."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from dtk_core.api.textbook import cky, words_for
from dtk_core.base.errors import InputError
from dtk_core.base.saving import write_text
from dtk_core.base.text import STANDARD_INPUT, TextFile, read_text
from dtk_core.base.wording import counted
from dtk_core.charts.cky_trace import METHOD
from dtk_core.charts.no_parse import why_no_parse
from dtk_core.charts.parses import Parses
from dtk_core.charts.written import DRAWN_WORDS, LAYOUT, WrittenChart
from dtk_core.cli.console import notify
from dtk_core.cli.inputs import NoClean, load_cfg, load_grammar, sentences_or_trees
from dtk_core.cli.options import setting_option, with_flags
from dtk_core.cli.output_kinds import DRAWING
from dtk_core.cli.outputs import Force, Output, check_outputs, check_suffix
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.setup import DEFAULT_SETUP, SETTINGS
from dtk_core.render.documents import drawings
from dtk_core.render.documents.chart_drawing import chart_frames
from dtk_core.trees.dependencies.mapping import is_dependency_tree
from dtk_core.trees.grammars.grammar import Grammar
from dtk_core.trees.tree import Tree

_TREES = {"tree": drawings.plain_tree, "marked": drawings.marked_tree, "arcs": drawings.arcs}
_FORMATS = {".svg": "svg", ".tex": "latex"}
_DECODER = "cyk+"
_DECODING = {name: SETTINGS[name] for name in ("d", "lam", "seed", "p", "m")}


@with_flags(_DECODING)
def command(
    given: Annotated[
        str, typer.Argument(metavar="INPUT", help="A sentence, a tree, or a file of either; - is standard input.")
    ],
    figure: Annotated[
        Literal["tree", "marked", "arcs", "chart"] | None,
        typer.Option("--as", help="What to draw. [default: tree; arcs for CoNLL-U; chart with --steps]"),
    ] = None,
    target: Annotated[
        Path | None, typer.Option("-o", "--output", help="A .svg or .tex file, or a folder for numbered frames.")
    ] = None,
    form: Annotated[
        Literal["svg", "latex"] | None, typer.Option("--format", help="[default: by the output's name, else svg]")
    ] = None,
    steps: Annotated[
        bool, typer.Option("--steps", help="The chart's steps: numbered SVG frames, or Beamer overlays.")
    ] = False,
    fragment: Annotated[bool, typer.Option("--fragment", help="LaTeX to paste, and not a whole document.")] = False,
    grammar: Annotated[
        str | None, typer.Option(metavar="FILE", help="Rules with their words, or a treebank, to parse with.")
    ] = None,
    start: Annotated[str | None, typer.Option(help="The grammar's start symbol.")] = None,
    method: Annotated[str, setting_option(METHOD)] = METHOD.default,
    reading: Annotated[int, typer.Option(min=1, max=1000, help="Which of the grammar's readings.")] = 1,
    number: Annotated[
        int | None, typer.Option(min=1, help="Which of a file's trees or sentences. [default: 1]")
    ] = None,
    layout: Annotated[str, setting_option(LAYOUT)] = LAYOUT.default,
    decoder: Annotated[
        str | None, typer.Option(help=f"Draw this decoder's chart. [default: {_DECODER}, where there is no grammar]")
    ] = None,
    no_clean: NoClean = False,
    force: Force = False,
    **settings: Any,
) -> None:
    """Draw a tree, a marked-up tree, arcs or a chart, as SVG or LaTeX."""
    METHOD.check(method), LAYOUT.check(layout)
    decodes = bool(decoder or settings)
    if figure not in (None, "chart") and (steps or decodes):
        raise InputError("--steps and a decoder's flags are for a chart: leave them out, or use --as chart")
    form = _format(form, target, steps)
    inputs = [given, *filter(None, [grammar])]
    if target and steps and form == "svg":
        _check_frames(target, inputs, force)
    elif target:
        check_outputs([Output("output", target, DRAWING)], inputs, force)
    subject = _subject(given, number, not no_clean)
    is_chart = figure == "chart" or steps or decodes
    parses = None
    if grammar and (isinstance(subject, str) or (is_chart and not decodes)):
        rules = load_cfg(grammar, start, not no_clean)
        words = words_for(subject if isinstance(subject, str) else subject.words, rules)
        if is_chart:
            DRAWN_WORDS.check(len(words))
        parses = cky(words, rules)
    if not is_chart:
        tree = _tree(subject, parses, reading)
        figure = figure or ("arcs" if is_dependency_tree(tree) else "tree")
        if figure == "arcs" and not is_dependency_tree(tree):
            notify(["the arcs are derived from the phrases, by our head rules"])
        drawing = _TREES[figure](tree)
    else:
        if parses and not decodes:
            chart = _parsed_chart(subject, parses, method, reading)
        else:
            chart = _decoded_chart(_tree(subject, parses, reading), grammar, decoder or _DECODER, settings)
        if steps and target and form == "svg":
            return _write_frames([frame.svg for frame in chart_frames(chart, layout)], target)
        if steps:
            return _write(drawings.beamer(chart, layout, fragment), target)
        drawing = drawings.chart(chart, layout)
    return _write(
        drawing.figure.svg + "\n" if form == "svg" else drawing.latex if fragment else drawing.document, target
    )


def _format(form: Any, target: Path | None, steps: bool) -> Any:
    suffix = target.suffix.lower() if target and not target.is_dir() else ""
    if not form and suffix and suffix not in _FORMATS:
        raise InputError("give the output a name that ends in .svg or .tex, or --format svg|latex", str(target))
    form = form or _FORMATS.get(suffix, "svg")
    if target and suffix:
        suits = next(its_suffix for its_suffix, name in _FORMATS.items() if name == form)
        check_suffix(Output(f"format {form}", target, DRAWING.only_as(suits)))
    if steps and form == "svg" and not target:
        raise InputError("numbered frames need a folder, as in -o frames; -o slides.tex gives Beamer overlays")
    return form


def _subject(given: str, number: int | None, clean: bool) -> Tree | str:
    is_file = given == STANDARD_INPUT or os.path.lexists(given) or re.fullmatch(r"[^\s()\[\]]+\.[a-z]{2,6}", given)
    found = [each for each, _ in sentences_or_trees(read_text(given) if is_file else TextFile("INPUT", given), clean)]
    if (number or 1) > len(found):
        raise InputError(f"--number is {number}, and the input holds {len(found):,}")
    if len(found) > 1 and not number:
        notify([f"the input holds {len(found):,} sentences, and the first is drawn; --number picks another"])
    return found[(number or 1) - 1]


def _tree(subject: Tree | str, parses: Parses | None, reading: int) -> Tree:
    if isinstance(subject, Tree):
        return subject
    if parses is None:
        from dtk_core.language.parser.parsing import load_parser

        return load_parser().parse(subject)
    if not parses.count:
        raise InputError(f"no parse. {why_no_parse(parses).explanation}")
    if reading > parses.count:
        raise InputError(f"--reading is {reading}, and the sentence has {parses.count}")
    return parses.best(reading)[-1].tree


def _parsed_chart(subject: Tree | str, parses: Parses, method: str, reading: int) -> WrittenChart:
    if not parses.count:
        notify([f"no parse. {why_no_parse(parses).explanation}"])
        return drawings.chart_of_parses(parses, method, None)
    own = subject if isinstance(subject, Tree) and parses.grammar.derives(subject) else ""
    return drawings.chart_of_parses(parses, method, _tree(own, parses, reading))


def _decoded_chart(tree: Tree, grammar: str | None, decoder: str, settings: dict[str, Any]) -> WrittenChart:
    DRAWN_WORDS.check(tree.width)
    if not grammar:
        notify(["no --grammar was given, so this is the chart of decoding the tree's vector with its own rules"])
    rules = load_grammar([grammar]) if grammar else Grammar.from_trees([tree])
    result = Attempt.of(DEFAULT_SETUP.but(decoder=decoder, **settings), tree, rules).run(trace=True)
    return drawings.chart_of_decoding(result, tree.words)


def _write(text: str, target: Path | None) -> None:
    if target:
        write_text(target, text)
    else:
        print(text, end="")


def _place_of_frames(target: Path) -> tuple[Path, str]:
    """`frames` gives frames/step-001.svg and on, and `cky.svg` gives cky-001.svg."""
    return (target.parent, target.stem) if target.suffix.lower() == ".svg" else (target, "step")


def _check_frames(target: Path, inputs: Sequence[str], force: bool) -> None:
    """The number of frames is not yet known, so every file that is named like one counts."""
    folder, stem = _place_of_frames(target)
    if folder.is_dir():
        taken = [
            path for path in folder.iterdir() if re.fullmatch(rf"{re.escape(stem)}-\d{{3,}}\.svg", path.name, re.I)
        ]
        paths = sorted({folder / f"{stem}-001.svg", *taken})
        check_outputs([Output("output", path, DRAWING) for path in paths], inputs, force)
    elif os.path.lexists(folder):
        raise InputError("cannot hold frames: it is a file, not a folder", str(folder))
    else:
        check_outputs([Output("output", folder, DRAWING)], inputs, force)


def _write_frames(frames: Sequence[str], target: Path) -> None:
    folder, stem = _place_of_frames(target)
    paths = [folder / f"{stem}-{number:03}.svg" for number in range(1, len(frames) + 2)]
    folder.mkdir(exist_ok=True)
    for path, frame in zip(paths, frames, strict=False):
        write_text(path, frame + "\n")
    notify([f"{counted(len(frames), 'frame')} saved, from {paths[0]} to {paths[-2].name}"])
    if paths[-1].exists():
        notify([f"{paths[-1]} and any after it are left from an earlier run"])
