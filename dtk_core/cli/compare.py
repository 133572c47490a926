import math
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from dtk_core.base.errors import InputError
from dtk_core.base.settings import Declaration
from dtk_core.base.text import STANDARD_INPUT, read_text
from dtk_core.cli import options
from dtk_core.cli.compare_roles import print_roles, roles_document
from dtk_core.cli.console import notify, print_json, print_table
from dtk_core.cli.download import ModelFolder, fetch_model
from dtk_core.cli.inputs import NoClean
from dtk_core.cli.kernel_options import Preset, SpaceFile, load_space, with_kernel_flags
from dtk_core.encoding.settings import DECAY, DIMENSION, LEXICALIZED, SEED
from dtk_core.kernels import presets
from dtk_core.kernels.doubtful_heads import label_notices
from dtk_core.kernels.formats.kelp import is_kelp_tree, read_kelp_tree
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.markup import mark_up, read_heads
from dtk_core.kernels.records import RECORDS
from dtk_core.kernels.settings import KERNELS
from dtk_core.language.model.model_files import ModelUnavailable
from dtk_core.language.spaces import WordSpace
from dtk_core.trees.reading import looks_like_tree, scan_trees
from dtk_core.trees.tree import Tree

if TYPE_CHECKING:
    from dtk_core.kernels.comparing import PairScores
    from dtk_core.kernels.explain.explanation import Explanation

_HEADS_HELP = "Overrule heads in {}: node:child pairs such as 0:0,6:1, with the node numbers that --explain prints."
_PAIRS_LISTED = 20
_ENCODER_FLAGS: dict[str, Declaration] = {"d": DIMENSION, "tree_lam": DECAY, "seed": SEED, "lexicalized": LEXICALIZED}


@with_kernel_flags
@options.with_flags(_ENCODER_FLAGS)
def command(
    a: Annotated[str, typer.Argument(help="A sentence, a bracketed or KeLP tree, or CoNLL-U; - is standard input.")],
    b: Annotated[str, typer.Argument(help="The one to compare it with.")],
    preset: Preset = "paper",
    space: SpaceFile = None,
    model_dir: ModelFolder = None,
    explain: Annotated[
        str | None, typer.Option("--explain", metavar="|".join(KERNELS), help="Show where this score comes from.")
    ] = None,
    heads_a: Annotated[str, typer.Option("--heads-a", help=_HEADS_HELP.format("A"))] = "",
    heads_b: Annotated[str, typer.Option("--heads-b", help=_HEADS_HELP.format("B"))] = "",
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with every node pair under --explain.")] = False,
    no_clean: NoClean = False,
    **changes: Any,
) -> None:
    """Score two sentences or trees with each tree kernel, a word average and the distributed-tree cosine.

    Kernel flags apply to all kernels. -d, --tree-lam, --seed and --unlexicalized are for the distributed trees.
    """
    from dtk_core.encoding.encoder import Encoder
    from dtk_core.kernels.comparing import compare_pair
    from dtk_core.kernels.engine.lexicon import unknown_words
    from dtk_core.kernels.explain import explanation
    from dtk_core.kernels.roles.explaining import explain_roles

    encoder = Encoder(*(changes.pop(name, setting.default) for name, setting in _ENCODER_FLAGS.items()))
    kernels = {kernel: presets.preset(preset, kernel).but(**changes) for kernel in KERNELS}
    explained = None if explain is None else presets.preset(preset, explain).but(**changes)
    if a == b == STANDARD_INPUT:
        raise InputError("only one of A and B can come from standard input")
    (plain_a, marked_a), (plain_b, marked_b) = (
        _read(a, "A", heads_a, not no_clean, model_dir),
        _read(b, "B", heads_b, not no_clean, model_dir),
    )
    notify(label_notices((marked_a, marked_b)))
    vectors = _space(space, model_dir, required=bool(explained and explained.needs_space))
    if vectors is not None:
        unknown = unknown_words((marked_a, marked_b), vectors)
        notify([f"no vector for {', '.join(map(str, unknown))}"] if unknown else [])

    scores = compare_pair(
        (marked_a, marked_b), (plain_a, plain_b) if plain_a and plain_b else None, kernels, vectors, encoder
    )
    parts = role_parts = None
    if explain == "roles":
        role_parts = explain_roles(marked_a, marked_b, explained, vectors)
    elif explained:
        parts = explanation.explain(marked_a, marked_b, explained, vectors)
    if as_json:
        about: dict[str, Any] = {
            "preset": preset,
            "trees": [str(tree) if tree else None for tree in (plain_a, plain_b)],
        }
        about |= {"marked": [str(marked_a), str(marked_b)]} | roles_document(marked_a, marked_b, role_parts)
        print_json(_scores_document(scores) | about | _parts_document(parts))
        return
    print(f"A: {marked_a}\nB: {marked_b}\n")
    _print_scores(scores)
    print_roles(marked_a, marked_b, role_parts)
    if parts:
        _print_parts(parts)


def _read(text: str, name: str, heads: str, clean: bool, model_dir: Path | None) -> tuple[Tree | None, MarkedTree]:
    text = read_text(text).text if text == STANDARD_INPUT else text
    try:
        if is_kelp_tree(text):
            if heads:
                raise InputError("a KeLP tree brings its own heads, which cannot be overruled")
            return None, read_kelp_tree(text)
        tree = _tree(text, name, clean) if looks_like_tree(text) else _parsed(text, name, model_dir)
        return tree, mark_up(tree, read_heads(heads))
    except InputError as error:
        raise type(error)(error.cause, name, error.line, error.column) from error


def _tree(text: str, name: str, clean: bool) -> Tree:
    scan = scan_trees(text, name, clean)
    if scan.errors:
        raise scan.errors[0]
    if len(scan.trees) != 1:
        raise InputError(f"one tree was expected, and there are {len(scan.trees):,}")
    notify(scan.notices)
    return scan.trees[0]


def _parsed(text: str, name: str, model_dir: Path | None) -> Tree:
    from dtk_core.language.parser.parsing import load_parser, tokens_to_parse

    if not text.strip():
        raise InputError("is empty: give a sentence or a bracketed tree")
    if re.fullmatch(r"\S+\.(txt|mrg|ptb|trees?|conllu)", text):
        notify([f"{name} is taken as a sentence, not as a file's name; to read a file, use - and standard input"])
    tokens_to_parse(text)
    fetch_model(model_dir)
    return load_parser(model_dir).parse(text)


def _space(path: str | None, model_dir: Path | None, required: bool) -> WordSpace | None:
    try:
        return load_space(path, model_dir)
    except ModelUnavailable as error:
        if required:
            raise
        notify([f"SPTK, CSPTK, roles and the word average are left out. {error}"])
        return None


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


def _scores_document(scores: "PairScores") -> dict[str, Any]:
    return {
        **{name: score and score.normalised for name, score in scores.kernels.items()},
        "word_average": scores.word_average,
        "distributed_tree": scores.distributed_tree,
        "raw": {name: score and _finite(score.raw) for name, score in scores.kernels.items()},
    }


def _parts_document(parts: "Explanation | None") -> dict[str, Any]:
    if parts is None:
        return {}
    nodes = [[str(node) for node in tree.nodes] for tree in (parts.left, parts.right)]
    pairs = [pair._asdict() | {"delta": _finite(pair.delta)} for pair in parts.ranked()]
    return {
        "explanation": {
            "kernel": parts.settings.kernel,
            "shares": parts.shares_by_kind(),
            "nodes": nodes,
            "pairs": pairs,
        }
    }


def _print_scores(scores: "PairScores") -> None:
    from dtk_core.kernels.explain.calculation import number

    rows = [
        [RECORDS[name].title, f"{score.normalised:.3f}", number(score.raw)]
        if score
        else [RECORDS[name].title, "-", "-"]
        for name, score in scores.kernels.items()
    ]
    for title, value in (("word average", scores.word_average), ("distributed trees", scores.distributed_tree)):
        rows.append([title, "-" if value is None else f"{value:.3f}", ""])
    print_table(["measure", "normalised", "raw"], rows)


def _print_parts(parts: "Explanation") -> None:
    from dtk_core.kernels.explain.calculation import calculate, number

    shares = ", ".join(f"{kind}s {share:.0%}" for kind, share in parts.shares_by_kind().items())
    print(f"\nWhere {parts.settings.kernel.upper()} comes from: {shares}")
    rows = [
        [
            f"{pair.x} {parts.left.nodes[pair.x]}", f"{pair.y} {parts.right.nodes[pair.y]}", number(pair.sigma),
            number(pair.delta), f"{pair.share:.1%}", calculate(parts, pair.x, pair.y).case.lower(),
        ]
        for pair in parts.ranked(_PAIRS_LISTED)
    ]  # fmt: skip
    print_table(["node of A", "node of B", "similarity (σ)", "contribution (Δ)", "share", "case"], rows)
