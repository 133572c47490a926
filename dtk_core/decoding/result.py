"""What a search finds, and what `decode` returns."""

from dataclasses import dataclass, field

from dtk_core.base.display import drawn
from dtk_core.charts.trace import Trace
from dtk_core.decoding.settings import SearchSettings
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.trees.tree import Span, Tree


@dataclass(frozen=True)
class Candidate:
    """A tree over the whole sentence, with the numbers that reranking goes by."""

    tree: Tree
    chart_score: float
    dot: float
    """⟨DT(tree), t⟩."""
    distance: float
    """‖t − DT(tree)‖ / ‖t‖."""


@dataclass(frozen=True)
class Search:
    """A decoder's findings, with trees as the vector has them."""

    candidates: tuple[Candidate, ...]
    """Best first; none where nothing was parsed."""
    pieces: tuple[Span, ...] = ()
    """Where nothing was parsed, the best partial trees from left to right."""
    budget_spent: bool = False


@dataclass(frozen=True)
class DecodeResult:
    """Trees here have their real words, and are debinarised for every decoder but `cyk`."""

    decoder: str
    tree: Tree | None
    distance: float | None
    """‖t − DT(tree)‖ / ‖t‖; None where nothing was parsed."""
    verified: bool
    """Whether the tree re-encodes to the vector, and each of its nodes weighs enough for that to prove it."""
    verdict: str
    """Why it is verified or not, in a sentence."""
    candidates: tuple[Candidate, ...] = ()
    pieces: tuple[Span, ...] = ()
    budget_spent: bool = False
    trace: Trace | None = field(default=None, repr=False)
    given: tuple[EncodedTree, SearchSettings] | None = field(default=None, repr=False, compare=False, kw_only=True)
    """What a traced decoding started from, so that it can show itself."""

    def _repr_html_(self) -> str | None:
        return drawn("player_frame", self)
