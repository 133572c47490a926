"""Sentences made ready for the measures, and the store that keeps a second run from paying for them again."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dtk_core.base.errors import InputError
from dtk_core.base.memo import SizedCache
from dtk_core.base.saving import FileFormat, write_text
from dtk_core.base.tables.reading import shorten
from dtk_core.base.text import read_text
from dtk_core.kernels.engine.lexicon import unknown_words
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.markup import mark_up
from dtk_core.language.lemmas import Lemma
from dtk_core.language.model.minilm import LanguageModel, load_model
from dtk_core.language.parser.parsing import load_parser
from dtk_core.language.spaces import WordSpace, WordVectors, default_space
from dtk_core.language.tokens import plain_form, tokenize
from dtk_core.trees.notations.scanning import first_tree_line
from dtk_core.trees.reading import read_tree, scan_trees
from dtk_core.trees.tree import Tree

PARSES_FORMAT = FileFormat("dtk-parses", 1, "a file of parses")
_BRACKETED_TREE = re.compile(r"\([^\s()]* ?\(.*\) ?\)")
_BYTES_PER_WORD = 600

# Shared by all runs in the process. An entry can be reached only by giving its sentence.
_PARSES = SizedCache(80 * 2**20)
_VECTORS = SizedCache(120 * 2**20)


class Sentence(NamedTuple):
    text: str
    tree: Tree
    marked: MarkedTree


def is_bracketed(text: str) -> bool:
    """Whether a cell holds a tree. A gloss such as "(law) a claim (in court)" does not."""
    return bool(_BRACKETED_TREE.fullmatch(text) or first_tree_line(text))


class SentenceStore:
    """Parses, embeddings and word vectors. `space` takes the place of the built-in word space."""

    def __init__(self, space: WordSpace | None = None, model_folder: str | Path | None = None) -> None:
        self._own_space = space
        self._folder = model_folder
        self._saved: dict[str, str] | None = None

    @cached_property
    def model(self) -> LanguageModel:
        return load_model(self._folder)

    def sentence(self, text: str) -> Sentence:
        """From plain text, or from a tree in round brackets."""
        if is_bracketed(text):
            tree = read_tree(text)
        elif self._saved and text in self._saved:
            tree = read_tree(self._saved[text], clean=False)
        else:
            tree = _PARSES.get((self._folder, text)) or self._parse(text)
            if self._saved is not None:
                self._saved[text] = str(tree)
        return Sentence(text, tree, mark_up(tree))

    def space(self, in_context: bool = False) -> WordSpace:
        if self._own_space is not None:
            return self._own_space
        space = default_space(in_context, self._folder)
        return _RememberingSpace(space) if in_context else space

    def embeddings(self, sentences: Iterable[Sentence]) -> np.ndarray:
        rows = []
        for sentence in sentences:
            key = self.model, sentence.tree.words
            if (row := _VECTORS.get(key)) is None:
                row = self.model.embed(key[1])
                _VECTORS.put(key, row, row.nbytes + _BYTES_PER_WORD)
            rows.append(row)
        return np.array(rows, np.float64)

    def unknown_words(self, sentences: Iterable[Sentence]) -> tuple[Lemma, ...]:
        """Those that the store's own space lacks. The built-in one spells nearly any word."""
        space = self._own_space
        return () if space is None else unknown_words((sentence.marked for sentence in sentences), space)

    def load_parses(self, path: str | Path, afresh: bool = False) -> None:
        """Use the parses in this file, unless it is missing or written `afresh`, and note new ones to save."""
        self._saved = {}
        if Path(path).exists() and not afresh:
            parses = PARSES_FORMAT.loads(read_text(path).text, str(path)).get("parses")
            if not isinstance(parses, dict) or not all(isinstance(tree, str) for tree in parses.values()):
                raise InputError("the file of parses is damaged", str(path))
            for text, tree in parses.items():
                if fault := _fault_of(text, tree):
                    raise InputError(f"the parse of {shorten(text)} {fault}; remove it, or this file", str(path))
            self._saved = parses

    def save_parses(self, path: str | Path) -> None:
        write_text(path, PARSES_FORMAT.dumps({"parses": self._saved or {}}))

    def _parse(self, text: str) -> Tree:
        tree = load_parser(self._folder).parse(text)
        _PARSES.put((self._folder, text), tree, _BYTES_PER_WORD * tree.width)
        return tree


def _fault_of(text: str, saved: str) -> str | None:
    """A tree may have been corrected by hand, or cut into tokens another way, but it must spell its sentence."""
    scan = scan_trees(saved, clean=False)
    if scan.errors or scan.notices or len(scan.found) != 1:
        return f"is damaged: {scan.errors[0].cause if scan.errors else 'it is not one tree'}"
    spellings = {"".join(map(plain_form, words)) for words in (scan.trees[0].words, tokenize(text))}
    return None if len(spellings) == 1 or is_bracketed(text) else "has other words than its sentence"


class _RememberingSpace(WordSpace):
    """Several kernels read the same sentence in context, and the model should run over it once."""

    in_context = True

    def __init__(self, space: WordSpace) -> None:
        self._space, self.name, self.dimension = space, space.name, space.dimension

    def vectors(self, words: Sequence[tuple[str, str]]) -> WordVectors:
        return self._space.vectors(words)

    def sentence_vectors(self, tokens: Sequence[str], words: Sequence[tuple[str, str]]) -> WordVectors:
        key = self._space, tuple(tokens), tuple(words)
        if (found := _VECTORS.get(key)) is None:
            found = self._space.sentence_vectors(tokens, words)
            _VECTORS.put(key, found, found.matrix.nbytes + _BYTES_PER_WORD)
        return found
