"""From what is typed to a tree: brackets are read, and a sentence is parsed."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from dtk_core.api.textbook import words_for
from dtk_core.base.errors import DtkError, InputError
from dtk_core.base.limits import Limit
from dtk_core.language.model.model_files import model_is_present
from dtk_core.scenes.host import Host, kept
from dtk_core.scenes.parse.readings import parsed
from dtk_core.trees.cleaning import clean_tree
from dtk_core.trees.grammars.cfg import CFG
from dtk_core.trees.reading import Scan, scan_trees
from dtk_core.trees.tree import Tree

TYPED_CHARACTERS = Limit(100_000, "characters in a typed tree")


@dataclass(frozen=True)
class Typed:
    tree: Tree | None
    error: DtkError | None = None
    scan: Scan | None = None
    for_link: str = ""


@lru_cache(256)
def read_typed(text: str, clean: bool) -> Typed:
    try:
        TYPED_CHARACTERS.check(len(text))
    except DtkError as error:
        return Typed(None, error.with_traceback(None))
    scan = scan_trees(text, None, clean)
    if scan.errors or not scan.found:
        return Typed(None, scan.errors[0] if scan.errors else InputError("there is no bracketed tree in this text"))
    one_line = " ".join(text.split())
    same = one_line == text or scan_trees(one_line, None, clean).trees == scan.trees
    return Typed(scan.trees[0], None, scan, one_line if same else text)


def tree_values(tree: Tree, suffix: str = "") -> dict[str, object]:
    """The values that give an input exactly this tree, even one with labels that cleaning would change."""
    return {f"tree{suffix}": tree, f"clean{suffix}": not clean_tree(tree)[1]}


def new_input(text: object, sentence: str = "", suffix: str = "") -> dict[str, object]:
    """The values that put a tree's text, or a sentence, in the place of all that an input holds."""
    return {f"tree{suffix}": text, f"sentence{suffix}": sentence, f"guess{suffix}": bool(text and sentence), "step": ""}


def new_tree(tree: Tree, suffix: str = "") -> dict[str, object]:
    return new_input("", "", suffix) | tree_values(tree, suffix)


def parse_sentence(host: Host, text: str) -> Tree:
    """The parser's guess, or a `DtkError`. A text that would be refused starts no download."""
    from dtk_core.language.parser.parsing import load_parser, tokens_to_parse

    tokens_to_parse(text)
    host.need_model()
    return _parse(host, load_parser(), text)


def likely_trees(host: Host, words: tuple[str, ...]) -> Mapping[Tree, float]:
    """None at all where that would need a download, as on opening a link."""
    from dtk_core.language.parser.parsing import load_parser

    return _readings(host, load_parser(), words) if model_is_present() else {}


def readings_under(host: Host, grammar: CFG | None, sentence: str) -> list[Tree]:
    """Best first. With no grammar that has its words there are none, and the sentence is left to the parser."""
    words = tuple(words_for(sentence, grammar)) if grammar else ()
    if not (grammar and words and grammar.words.issuperset(words)):
        return []
    done = parsed(host, words, grammar)
    if done.failure:
        raise InputError(f"your grammar has these words, and no parse for them. {done.failure.explanation}")
    return [reading.tree for reading in done.readings]


@kept(512)
def _parse(host: Host, parser: Any, text: str) -> Tree:
    return parser.parse(text)


@kept(512)
def _readings(host: Host, parser: Any, words: tuple[str, ...]) -> Mapping[Tree, float]:
    return parser.readings(words)
