"""A record for each decoder. The command, the pages, the diagnosis and the player read these, and test no names."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from dtk_core.base.progress import Progress
from dtk_core.base.settings import Choice, declarations
from dtk_core.charts.narration import Narration
from dtk_core.charts.trace import Observer
from dtk_core.decoding.narration import narrate_cyk, narrate_cyk_plus, narrate_pcfg, narrate_residual
from dtk_core.decoding.paper.chart import ChartSearch
from dtk_core.decoding.paper.cyk import cyk
from dtk_core.decoding.paper.cyk_plus import cyk_plus
from dtk_core.decoding.result import Search
from dtk_core.decoding.settings import SearchSettings
from dtk_core.decoding.vocabulary import Vocabulary
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.trees.grammars.grammar import Grammar


@dataclass(frozen=True)
class Decoder:
    name: str
    title: str
    meaning: str
    search: Callable[[EncodedTree, Grammar, SearchSettings, Observer | None, Progress], Search]
    narrate: Callable[[SearchSettings], Narration] | None
    """The chart player's wording; None for a decoder that fills no chart."""
    settings: tuple[str, ...]
    """The fields of `SearchSettings` that it reads."""
    needs_rules: bool = True
    """If not, the grammar only has to hold the tree's labels."""
    needs_binary: bool = False
    """Whether the tree must have been encoded with `binarize=True`."""
    keeps_helpers: bool = False
    """Whether its answer stays binarised."""
    needs_words: bool = True
    """If not, it is given a vocabulary in place of the sentence."""
    needs_counts: bool = False
    """Whether it weighs the grammar's probabilities against the vector."""

    @property
    def fills_one_chart(self) -> bool:
        """As the paper's decoders do, so that a failure can be followed to one cell."""
        return isinstance(self.search, ChartSearch)

    def heeds(self, name: str, settings: SearchSettings) -> bool:
        """Whether this setting makes a difference, with the others as they are."""
        switch = declarations(SearchSettings)[name].overruled_by
        return name in self.settings and not (switch and getattr(settings, switch))


def _residual(
    encoded: EncodedTree, grammar: Grammar, settings: SearchSettings, observer: Observer | None, progress: Progress
) -> Search:
    from dtk_core.decoding import residual

    return residual.search(encoded, grammar, settings, observer, progress)


def _pcfg(
    encoded: EncodedTree, grammar: Grammar, settings: SearchSettings, observer: Observer | None, progress: Progress
) -> Search:
    from dtk_core.decoding import pcfg

    return pcfg.search(encoded, grammar, settings, observer, progress)


def _wordless(
    encoded: EncodedTree,
    grammar: Grammar,
    settings: SearchSettings,
    observer: Observer | None,
    progress: Progress,
    vocabulary: Vocabulary | None = None,
    trace: bool = False,
    guesses: Sequence[str] = (),
) -> Search:
    from dtk_core.decoding import wordless

    return wordless.search(encoded, grammar, settings, vocabulary, trace, progress, guesses)


_CYK = Decoder(
    "cyk", "CYK",
    "The paper's CYK needs two children per node, so wider nodes are split first, with helpers such as @NP.",
    ChartSearch(cyk), narrate_cyk, ("p", "m", "as_printed", "root_variety", "rerank", "budget"),
    needs_binary=True, keeps_helpers=True,
)  # fmt: skip
_ALL = (
    _CYK,
    replace(
        _CYK, name="cyk-debinarized", title="CYK, debinarised", keeps_helpers=False,
        meaning="The paper's CYK on the split tree, with the helpers such as @NP taken out again afterwards.",
    ),
    Decoder(
        "cyk+", "CYK+", "The paper's CYK+ takes any tree as it is, and builds wide rules one child at a time.",
        ChartSearch(cyk_plus), narrate_cyk_plus, (*_CYK.settings, "incomplete_beam"),
    ),
    Decoder(
        "residual", "Residual",
        "Our residual decoder needs no rules: it subtracts its answer from the vector, and decodes what is left.",
        _residual, narrate_residual, ("budget",), needs_rules=False,
    ),
    Decoder(
        "wordless", "Wordless",
        "Our wordless decoder is not told the sentence: it finds the words and their order in the vector too.",
        _wordless, None, ("budget",), needs_rules=False, needs_words=False,
    ),
    Decoder(
        "pcfg", "PCFG",
        "For a vector that a model predicted: it finds the parse that best fits both the grammar and the vector.",
        _pcfg, narrate_pcfg, ("trust", "budget"), needs_rules=False, needs_counts=True,
    ),
)  # fmt: skip

RECORDS = {decoder.name: decoder for decoder in _ALL}
DECODER = Choice("decoder", "residual", {decoder.name: decoder.meaning for decoder in _ALL})


def decoder_named(name: str) -> Decoder:
    return RECORDS[DECODER.check(name)]
