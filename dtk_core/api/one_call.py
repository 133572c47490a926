"""Parsing and kernels in one call each, with settings by name. What they need loads when they are first called."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from dtk_core.base.errors import InputError, WrongType
from dtk_core.kernels import presets
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.markup import as_marked
from dtk_core.kernels.settings import KERNEL, SETTINGS, SUBSPACE, KernelSettings
from dtk_core.language.spaces import NAMED, SpaceLike, as_space, named_space
from dtk_core.trees.given import TreeLike, each_tree
from dtk_core.trees.tree import Tree


def parse(text: str | Sequence[str]) -> Tree:
    """The built-in parser's tree for an English text, or for a list of one sentence's tokens."""
    from dtk_core.language.parser import load_parser

    if not isinstance(text, Sequence) or not all(isinstance(part, str) for part in text):
        raise WrongType.of(text, "a text, or a list of its tokens")
    if not isinstance(text, str) and any(" " in part for part in text):
        raise InputError("a list is taken as one sentence's tokens; for several sentences, call parse on each")
    return load_parser().parse(text)


def kernel_score(
    a: TreeLike | MarkedTree, b: TreeLike | MarkedTree, kernel: str = KERNEL.default, *, preset: str = "paper",
    space: SpaceLike = None, normalise: bool = True, **settings: Any,
) -> float:  # fmt: skip
    """`settings`, such as `lam` and `mu`, change the preset. `space` is "named", or your own word vectors."""
    from dtk_core.kernels.scoring import score

    found = score(a, b, kernel_settings(kernel, preset, settings), space)
    return found.normalised if normalise else found.raw


def gram_matrix(
    trees: Iterable[TreeLike | MarkedTree], against: Iterable[TreeLike | MarkedTree] | None = None,
    kernel: str = KERNEL.default, *, preset: str = "paper", space: SpaceLike = None, normalise: bool = True,
    jobs: int | None = None, **settings: Any,
) -> np.ndarray:  # fmt: skip
    """`kernel_score` with a row for each of `trees`, and a column for each of `against` or else of `trees`."""
    from dtk_core.kernels.scoring import cross_gram, gram

    chosen, rows = kernel_settings(kernel, preset, settings), list(each_tree(trees, as_marked))
    if against is None:
        return gram(rows, chosen, space, normalise=normalise, jobs=jobs)
    return cross_gram(rows, list(each_tree(against, as_marked)), chosen, space, normalise=normalise, jobs=jobs)


def phrase_similarity(
    a: Sequence[str], b: Sequence[str], composition: str = "mixed", *, space: SpaceLike = NAMED,
    subspace: int = SUBSPACE.default,
) -> float:  # fmt: skip
    """How alike two (head, modifier) pairs of lemmas are, from 0 to 1: `("run", "company"), ("manage", "business")`.

    The operator sees only each word's own vector, out of context. The paper's is `composition="support"`.
    """
    from dtk_core.kernels.phrases import phrase_likeness

    phrases, settings = (_phrase(a), _phrase(b)), KernelSettings(composition=composition, subspace=subspace)
    vectors = as_space(space)
    return phrase_likeness(*phrases, settings, named_space() if vectors is None else vectors)


def phrase_meaning(phrase: Sequence[str], most: int = 10) -> list[str]:
    """The named dimensions in which a head and its modifier agree, the modifier's strongest first."""
    from dtk_core.kernels.phrases import NamedPhrase

    if most < 1:
        raise InputError(f"most must be at least 1, not {most}")
    return NamedPhrase.of(_phrase(phrase), named_space()).meaning(most)


def kernel_settings(kernel: str, preset: str, changes: Mapping[str, Any]) -> KernelSettings:
    if unknown := sorted(changes.keys() - SETTINGS.keys()):
        raise InputError(f"a kernel has no setting {unknown[0]!r}; it has {', '.join(SETTINGS)}")
    return presets.preset(preset, kernel).but(**changes)


def _phrase(words: Sequence[str]) -> tuple[str, str]:
    if isinstance(words, str) or not isinstance(words, Sequence) or not all(isinstance(word, str) for word in words):
        raise WrongType.of(words, 'a head and its modifier, such as ("run", "company")')
    if len(words) != 2 or not all(word.strip() for word in words):
        raise InputError(f"a phrase is two words, its head and its modifier, not {tuple(words[:5])}")
    return words[0].strip(), words[1].strip()
