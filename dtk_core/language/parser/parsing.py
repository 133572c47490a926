"""The built-in tagger and constituency parser. dtk_core/data/parser-card.md describes its weights."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib import resources
from pathlib import Path

from dtk_core.base import limits
from dtk_core.base.errors import InputError
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.base.saving import FileFormat
from dtk_core.language.model.minilm import LanguageModel, load_model
from dtk_core.language.model.onnx_cut import cut_at, description_of
from dtk_core.language.model.sessions import open_session
from dtk_core.language.parser.guesses import Guesses
from dtk_core.language.parser.span_chart import all_spans
from dtk_core.language.parser.spelling import fixed_tags, spelling_features
from dtk_core.language.tokens import split_sentences
from dtk_core.trees.tree import Tree

WEIGHTS_FILE = "parser.onnx"
WEIGHTS_FORMAT = FileFormat("dtk-parser", 1, "a parser's weights")
CHARACTERS = limits.Limit(20_000, "characters in one text to parse")
JOINING_LABEL = "S"
_SCORES = ("/Gather_output_0", "scores", "/label/Gemm_output_0")
"""Of tags, spans and labels. The network's own outputs give only the best tag and the best label."""


class Parser:
    """Gives Penn Treebank trees. Safe to share between threads, and a tree depends on its own sentence alone."""

    def __init__(self, model: LanguageModel, weights: bytes) -> None:
        self._model = model
        self._network = open_session(cut_at(weights, _SCORES))
        inventory = WEIGHTS_FORMAT.loads(description_of(weights), WEIGHTS_FILE)
        self._tags: list[str] = inventory["tags"]
        self._label_chains: list[list[str]] = inventory["label_chains"]

    def parse(self, text: str | Sequence[str]) -> Tree:
        """One tree for a text, or for one sentence's tokens. Several sentences are joined under an S."""
        trees = self.parse_sentences(text)
        return trees[0] if len(trees) == 1 else Tree(JOINING_LABEL, trees)

    def parse_sentences(self, text: str | Sequence[str]) -> list[Tree]:
        """A tree for each sentence of a text."""
        return [self._guesses(tokens).best() for tokens in tokens_to_parse(text)]

    def parse_many(self, texts: Iterable[str | Sequence[str]], progress: Progress = ignore_progress) -> list[Tree]:
        """`parse` for each text. A refusal gives the text's number as its line."""
        texts = list(texts)
        trees = []
        for number, text in enumerate(texts, 1):
            try:
                trees.append(self.parse(text))
            except InputError as error:
                raise type(error)(error.cause, line=number) from error
            progress(number, len(texts))
        return trees

    def readings(self, tokens: Sequence[str], tries: int = 12) -> dict[Tree, float]:
        """One sentence's best tree, and the distinct trees that come of overruling one doubtful choice in it.

        Each has the probability of that change, and the best tree 1.
        """
        found: dict[Tree, float] = {}
        for probability, tree in self._guesses(tokens_to_parse(tokens)[0]).readings(tries):
            found.setdefault(tree, probability)
        return found

    def _guesses(self, tokens: Sequence[str]) -> Guesses:
        starts, ends = all_spans(len(tokens))
        inputs = {"meanings": self._model.lower_layers(tokens), "spellings": spelling_features(tokens)}
        tag_scores, span_scores, label_scores = self._network.run(None, {**inputs, "starts": starts, "ends": ends})
        tags = [fixed or self._tags[row.argmax()] for fixed, row in zip(fixed_tags(tokens), tag_scores, strict=True)]
        return Guesses(tokens, tags, span_scores, tag_scores, label_scores, self._tags, self._label_chains)


def tokens_to_parse(text: str | Sequence[str]) -> list[Sequence[str]]:
    """Each sentence's tokens, or the parser's reason for refusing them. Needs no model."""
    CHARACTERS.check(sum(map(len, text)))
    sentences: list[Sequence[str]] = [*split_sentences(text)] if isinstance(text, str) else [text]
    tokens = [token for sentence in sentences for token in sentence]
    if not tokens:
        raise InputError("there are no words to parse")
    limits.WORDS.check(len(tokens))
    for number, token in enumerate(tokens, 1):
        if token.split() != [token]:
            raise InputError(f"token {number} is empty or holds a space: {token[:40]!r}")
    return sentences


def load_parser(folder: str | Path | None = None, progress: Progress = ignore_progress) -> Parser:
    """The shipped parser, loaded once. `folder` and `progress` are those of `load_model`."""
    return _shipped_parser(load_model(folder, progress))


@cache
def _shipped_parser(model: LanguageModel) -> Parser:
    return Parser(model, (resources.files("dtk_core") / "data" / WEIGHTS_FILE).read_bytes())
