"""A corpus of any size as a stream of sentences, each a list of the keys that a word space will have."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.language.lemmas import lemmas
from dtk_core.language.parser.parsing import Parser
from dtk_core.language.spaces.streams import open_source
from dtk_core.language.tokens import plain_form, split_sentences
from dtk_core.trees.tree import Tree

_LONGEST_WORD = 50
_PARSED_AT_ONCE = 100


def read_sentences(
    path: str | Path, tokenized: bool = False, progress: Progress = ignore_progress
) -> Iterator[list[str]]:
    """The tokens of each sentence in a text file, gzipped or not. `progress` counts bytes."""
    with open_source(path, None, progress) as file:
        for data in file.as_utf8().lines(wrap=True):
            line = data.decode("utf-8", "replace")
            yield from [line.split()] if tokenized else split_sentences(line)


def form_keys(sentences: Iterable[Sequence[str]]) -> Iterator[list[str]]:
    """Words as they are spelled, in lower case."""
    for tokens in sentences:
        yield [form.lower() for form in map(plain_form, tokens) if _is_word(form)]


def lemma_keys(trees: Iterable[Tree]) -> Iterator[list[str]]:
    """Words as `lemma::pos`, as in the paper."""
    for tree in trees:
        yield [str(lemma) for lemma in lemmas(tree) if _is_word(lemma.text)]


def parsed(sentences: Iterable[Sequence[str]], parser: Parser) -> Iterator[Tree]:
    """Only the tags are wanted, so an overlong sentence is parsed in parts."""
    for sentence in sentences:
        tokens = [token for token in sentence if len(token) <= _LONGEST_WORD]
        for start in range(0, len(tokens), _PARSED_AT_ONCE):
            yield parser.parse(tokens[start : start + _PARSED_AT_ONCE])


def _is_word(text: str) -> bool:
    return len(text) <= _LONGEST_WORD and any(map(str.isalnum, text.partition("::")[0]))
