"""A step's example: its parameters as trees, grammars and settings, read as its page would read them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from dtk_core.api.textbook import cky, words_for
from dtk_core.base.errors import InputError
from dtk_core.scenes.host import Host
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.parameter import as_text
from dtk_core.scenes.shared import typed_trees
from dtk_core.scenes.shared.grammar_choice import chosen_grammar, grammar_with_words
from dtk_core.scenes.shared.kernel_settings import chosen_kernels
from dtk_core.scenes.table import PARAMETERS
from dtk_core.trees.grammars.cfg import CFG
from dtk_core.trees.grammars.cfg_reading import read_cfg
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
        parameter, text = PARAMETERS[self.page][name], as_text(self.values.get(name))
        with _about(name):
            return parameter.read(text) if text.strip() else parameter.default

    @property
    def inputs(self) -> Inputs:
        texts = {name: as_text(value) for name, value in self.values.items()}
        return Inputs(self.page, {name: text for name, text in texts.items() if text.strip()})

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
                raise ParameterError(
                    f"{value[:40]!r} is not a place in the player, such as start or at1-3_predict", name
                )
        if self.page == "parse":
            with _about("words"):
                words_for(self["words"], self.cfg)
        elif self.page == "decode" and self["grammar"] == "typed":
            with _about("rules"):
                if not str(self.values.get("rules", "")).strip():
                    raise InputError("a typed grammar needs its rules, and there are none")
                if problem := chosen_grammar(self.inputs, None).problem:
                    raise problem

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

            a, b = in_form([self.tree(), self.tree("_b")], chosen_kernels(self.inputs)[self["kernel"]])
            if not read_node_pair(self["nodes"], a, b):
                last = f"{len(a.nodes) - 1}-{len(b.nodes) - 1}"
                yield ParameterError(f"pairs run from 0-0 to {last}, so another is shown", "nodes")

    def tree(self, suffix: str = "") -> Tree:
        """A sentence is parsed with the typed grammar if that has its words, and else with the built-in parser."""
        name, sentence = f"tree{suffix}", self[f"sentence{suffix}"]
        if sentence and not self.values.get(name):
            with _about(f"sentence{suffix}"):
                own = typed_trees.readings_under(Host(), self.textbook, sentence)
                return own[0] if own else typed_trees.parse_sentence(Host(), sentence)
        with _about(name):
            if not looks_like_tree(self[name]):
                raise InputError(f"this is not a bracketed tree; a plain sentence goes under sentence{suffix}")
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
        return grammar_with_words(self.inputs) if self.page == "decode" else None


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
