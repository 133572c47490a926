"""A step's example: its parameters as trees, grammars and settings, read as its page would read them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from dtk_core.api.textbook import cky, words_for
from dtk_core.base.errors import DtkError, InputError
from dtk_core.course.parameters import PAGE_SETTINGS, PARAMETERS, link_name
from dtk_core.decoding.setup import DEFAULT_SETUP, ENCODER_SETTINGS, Setup
from dtk_core.encoding.encoder import Encoder
from dtk_core.kernels import presets
from dtk_core.kernels import settings as kernel_settings
from dtk_core.kernels.records import SHOWN_KERNELS
from dtk_core.trees.grammar_reading import builtin_grammar, scan_grammar
from dtk_core.trees.grammars.cfg import CFG
from dtk_core.trees.grammars.cfg_reading import read_cfg
from dtk_core.trees.grammars.grammar import Grammar
from dtk_core.trees.reading import looks_like_tree, scan_trees
from dtk_core.trees.tree import Tree

_UPLOADS = {"grammar": "file", "vectors": "file", "vocabulary": "file"}
_STEP_WORD = re.compile(r"start|(at|open)\d+-\d+|(pass|line|pick)\d+|lost|dotted|gold|code|predict|table|")


class ParameterError(InputError):
    """`source` is the parameter's name, and a line counts within its value."""


@dataclass(frozen=True)
class Example:
    page: str
    values: Mapping[str, Any]

    def __getitem__(self, name: str) -> Any:
        declaration, value = PARAMETERS[self.page][name], self.values.get(name, "")
        if isinstance(declaration, str):
            return str(value) if str(value).strip() else declaration
        with _about(name):
            return declaration.default if value == "" else declaration.read(value)

    def but(self, **values: Any) -> "Example":
        return Example(self.page, {**self.values, **values})

    def check(self) -> None:
        """Everything that can be told without the language model."""
        known = PARAMETERS[self.page]
        for name in self.values.keys() & known.keys():
            value = self[name]
            if value == _UPLOADS.get(name) or (name == "vector" and value):
                raise ParameterError("this stands for an uploaded file, which a course cannot hold", name)
            if name in ("tree", "tree_b") and self.values[name]:
                self.tree(name.removeprefix("tree"))
            if name == "step" and not all(map(_STEP_WORD.fullmatch, value.split("_"))):
                raise ParameterError(f"{value[:40]!r} is no place in the player, as start or at1-3_predict is", name)
        if self.page == "parse":
            with _about("words"):
                words_for(self["words"], self.cfg)
        elif self.page == "decode":
            self.grammar(None)

    def doubts(self) -> Iterator[ParameterError]:
        """What is probably a slip, though a lesson may mean it and a copied link may carry it."""
        width = None
        if self.page == "parse":
            words = words_for(self["words"], self.cfg)
            width = len(words)
            if unknown := [word for word in dict.fromkeys(words) if word not in self.cfg.words]:
                yield ParameterError(f"the grammar lacks “{'”, “'.join(unknown[:8])}”, so there is no parse", "words")
            elif self["reading"] > 1 and self["reading"] > (count := cky(words, self.cfg).count):
                yield ParameterError(f"the sentence has {count}, so the first is shown", "reading")
        elif self.page == "decode" and self.values.get("tree"):
            width = self.tree().width
        elif not any(map(self.values.get, ("sentence", "sentence_b"))):
            yield from self._absent_nodes()
        for start, end in re.findall(r"(\d+)-(\d+)", self["step"]) if width else ():
            if not int(start) < int(end) <= (width or 0):
                yield ParameterError(f"there is no cell {start}-{end}, as boundaries run from 0 to {width}", "step")

    def _absent_nodes(self) -> Iterator[ParameterError]:
        if self.page == "encode" and self["node"] > (count := len(list(self.tree().nodes()))):
            yield ParameterError(f"the tree is built in {count} steps, so the last is shown", "node")
        elif self.page == "compare" and self["nodes"]:
            # These are slow to import.
            from dtk_core.kernels.markup import read_node_pair
            from dtk_core.kernels.scoring import in_form

            a, b = in_form([self.tree(), self.tree("_b")], self.kernels[self["kernel"]])
            if not read_node_pair(self["nodes"], a, b):
                last = f"{len(a.nodes) - 1}-{len(b.nodes) - 1}"
                yield ParameterError(f"pairs run from 0-0 to {last}, so another is shown", "nodes")

    def tree(self, suffix: str = "") -> Tree:
        """A sentence is parsed with the typed grammar if that has its words, and else with the built-in parser."""
        name, sentence = f"tree{suffix}", self[f"sentence{suffix}"]
        if sentence and not self.values.get(name):
            with _about(f"sentence{suffix}"):
                return _drafted(sentence, self.textbook)
        with _about(name):
            if not looks_like_tree(self[name]):
                raise InputError(f"this is no bracketed tree; a plain sentence goes under sentence{suffix}")
            scan = scan_trees(self[name], None, self[f"clean{suffix}"])
            if scan.errors or len(scan.trees) != 1:
                raise scan.errors[0] if scan.errors else InputError(f"it holds {len(scan.trees)} trees, and not one")
            return scan.trees[0]

    @property
    def cfg(self) -> CFG:
        with _about("cfg"):
            grammar = _cfg(self["cfg"])
        with _about("start"):
            return grammar.starting_at(self["start"] or None)

    @property
    def textbook(self) -> CFG | None:
        """Decode's typed grammar with its words and probabilities, where it can be read so."""
        try:
            return _cfg(self["rules"]) if self.page == "decode" and self["grammar"] == "typed" else None
        except DtkError:
            return None

    def grammar(self, tree: Tree | None) -> Grammar:
        with _about("rules"):
            typed = self["rules"] if self["grammar"] == "typed" else None
            adds = self["grammar"] == "own" or (typed is not None and self["add_rules"])
            return _grammar(typed, tree if adds else None)

    @property
    def encoder(self) -> Encoder:
        return Encoder(**{name: self[link_name(name)] for name in ENCODER_SETTINGS})

    @property
    def setup(self) -> Setup:
        return DEFAULT_SETUP.but(**{name: self[link_name(name)] for name in PAGE_SETTINGS})

    @property
    def kernels(self) -> dict[str, kernel_settings.KernelSettings]:
        changed = {
            name: self[f"k_{name}"] for name in kernel_settings.SETTINGS if self.values.get(f"k_{name}", "") != ""
        }
        return {kernel: presets.preset(self["preset"], kernel).but(**changed) for kernel in SHOWN_KERNELS}


@contextmanager
def _about(name: str) -> Iterator[None]:
    try:
        yield
    except ParameterError:
        raise
    except InputError as error:
        raise ParameterError(error.cause, name, error.line) from error


@lru_cache(16)
def _cfg(text: str) -> CFG:
    return read_cfg(text)


@lru_cache(16)
def _grammar(typed: str | None, tree: Tree | None) -> Grammar:
    base = builtin_grammar()
    if typed is not None:
        if not typed.strip():
            raise InputError("a typed grammar needs its rules, and there are none")
        if (scan := scan_grammar(typed)).errors:
            raise scan.errors[0]
        base = scan.grammar
    return base | Grammar.from_trees([tree]) if tree else base


@lru_cache(64)
def _drafted(sentence: str, grammar: CFG | None) -> Tree:
    if grammar and grammar.words.issuperset(words_for(sentence, grammar)):
        if not (best := cky(sentence, grammar).best(1)):
            raise InputError("the grammar has these words, and no parse for them")
        return best[0].tree
    from dtk_core.language.parser.parsing import load_parser

    return load_parser().parse(sentence)
