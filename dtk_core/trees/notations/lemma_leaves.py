"""Treebanks whose leaves are (tag word lemma), as the Spanish and Catalan CESS have them."""

import re

from dtk_core.trees.tree import Tree

TAKEN = 'each leaf was read as (tag word lemma), and its lemma removed; a first line "# lemmas: no" keeps both as words'
SUSPECTED = 'each leaf has two words; if the second is a lemma, add the first line "# lemmas: yes"'

_STATED = re.compile(r"#\s*+lemmas\s*+[:=]\s*+(yes|no)\b", re.IGNORECASE)
_LEAF = re.compile(r"[(\[][^\s()\[\]]++((?:[ \t]++[^\s()\[\]]++)++)[ \t]*+[)\]]")
_SAMPLE_CHARACTERS = 30_000
_FEWEST_TO_SUSPECT = 12


def lemma_remark(text: str) -> str | None:
    """`TAKEN` on evidence, since (NP the dog) is two words: a doubled punctuation mark, or many doubled words."""
    sample = text[:_SAMPLE_CHARACTERS]
    if stated := _STATED.search(sample):
        return TAKEN if stated[1].lower() == "yes" else None
    leaves = [words for leaf in _LEAF.findall(sample) if not (words := leaf.lower().split())[0].startswith("*")]
    pairs = [words for words in leaves if len(words) == 2]
    if not pairs or len(pairs) < 0.85 * len(leaves):
        return None
    doubled = [word for word, lemma in pairs if word == lemma]
    has_many = len(set(doubled)) >= 3 and len(doubled) >= 0.2 * len(pairs)
    has_mark = any(not any(map(str.isalnum, word)) for word in doubled)
    if has_many or (has_mark and any(word.isalpha() for word, _ in pairs)):
        return TAKEN
    return SUSPECTED if len(pairs) >= _FEWEST_TO_SUSPECT else None


def without_lemmas(tree: Tree) -> Tree:
    def rebuild(node: Tree, parts: list[Tree | str]) -> Tree | str:
        return Tree(node.label, parts[:1] if len(parts) == 2 and all(isinstance(one, str) for one in parts) else parts)

    rebuilt = tree.fold(lambda word: word, rebuild)
    assert isinstance(rebuilt, Tree)
    return rebuilt
