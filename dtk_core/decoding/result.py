"""What a search finds, and what `decode` returns."""

from dataclasses import dataclass, field

from dtk_core.charts.trace import Trace
from dtk_core.decoding.settings import SearchSettings
from dtk_core.decoding.vocabulary import GAP
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.trees.tree import Span, Tree

_FAR = 0.4


@dataclass(frozen=True)
class Candidate:
    """A tree over the whole sentence, with the numbers that reranking goes by."""

    tree: Tree
    chart_score: float
    dot: float
    """⟨DT(tree), t⟩."""
    distance: float
    """‖t − DT(tree)‖ / ‖t‖."""
    log_probability: float | None = None
    """The natural logarithm of the tree's probability, from the PCFG decoder."""


@dataclass(frozen=True)
class Step:
    """The wordless decoder's state after one change."""

    round: int
    kind: str
    """`start`, `word`, `spell`, `phrase`, `link` or `drop`; `round` for the rest of a round; `answer` at the end."""
    subject: int
    """The name of the node that was added, moved or dropped; 0 where there is none."""
    forest: tuple[Tree, ...]
    """In no order. A child that is not found yet is a label over `GAP`."""
    names: tuple[int, ...]
    """For each node of the forest in reading order, a number that it keeps from step to step. A gap has 0."""
    distance: float
    residual: bytes
    """The first numbers of what is left of the vector, as signed bytes. 127 is twice the vector's own deviation."""


@dataclass(frozen=True)
class Search:
    """A decoder's findings, with trees as the vector has them."""

    candidates: tuple[Candidate, ...]
    """Best first; none where nothing was parsed."""
    pieces: tuple[Span, ...] = ()
    """Where nothing was parsed, the best partial trees from left to right."""
    budget_spent: bool = False
    scale: float = 1.0
    """By how much the search itself divided the vector. Distances are measured after that."""
    is_audible: bool = True
    steps: tuple[Step, ...] = ()
    lacks_only_words: bool = False
    """Whether every gap stands under a tag."""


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
    scale: float = field(default=1.0, kw_only=True)
    """The vector as a multiple of what the encoder would make. `distance` is measured with that undone."""
    is_noise: bool = field(default=False, kw_only=True)
    """Whether nothing in the vector stands above the noise, so that the answer is a mere guess."""
    steps: tuple[Step, ...] = field(default=(), repr=False, kw_only=True)
    """The wordless decoder fills no chart, so its trace is this."""

    @property
    def gaps(self) -> int:
        """How many words or phrases of the tree were not found."""
        return self.tree.words.count(GAP) if self.tree else 0

    @property
    def is_far_off(self) -> bool:
        """Whether nothing that was found comes near the vector, as happens with a model's prediction."""
        return self.distance is None or not self.distance < _FAR

    @property
    def trees(self) -> tuple[Tree, ...]:
        """The tree, or each of the trees whose sum the vector is. Those are the `pieces`, with no `tree` over them."""
        if self.tree:
            return (self.tree,)
        return tuple(piece.node for piece in self.pieces) if self.distance is not None else ()
