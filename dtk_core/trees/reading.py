"""Text to trees: Penn Treebank and square brackets, qtree, forest, KeLP, CoNLL-U, and Python's printed form."""

import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from dtk_core.base.errors import InputError, LimitError, Notice, WrongType
from dtk_core.base.limits import Limit
from dtk_core.trees.cleaning import Cleaning, clean_tree
from dtk_core.trees.dependencies.conllu_text import is_conllu, read_sentences
from dtk_core.trees.dependencies.labels import TAGS
from dtk_core.trees.dependencies.mapping import DependencyTree, is_dependency_tree, lifted_arcs
from dtk_core.trees.given import is_nltk_tree, nltk_text
from dtk_core.trees.notations.lemma_leaves import TAKEN, lemma_remark, without_lemmas
from dtk_core.trees.notations.other_formats import OtherFormat
from dtk_core.trees.notations.scanning import Event, PlacedTree, Scanner
from dtk_core.trees.tree import Tree

TREES = Limit(200_000, "trees in one treebank")
BROKEN_TREES = Limit(1_000, "broken trees in one treebank")
SHOWN_NOTICES = 20

Finding = Event | Cleaning


class LiftedArcs(Notice):
    """Nothing was lost, so the functions that warn of skipped text keep quiet about it."""


class SkippedTextWarning(UserWarning):
    """Some of the text was not part of any tree."""


@dataclass(frozen=True)
class Scan:
    """Everything that reading found. Each broken tree is one of the errors, and none of the trees."""

    found: tuple[PlacedTree, ...] = ()
    notices: tuple[Notice, ...] = ()
    errors: tuple[InputError, ...] = ()
    cleaning: Cleaning = Cleaning()  # noqa: RUF009 (it is frozen)

    @property
    def trees(self) -> list[Tree]:
        return [placed.tree for placed in self.found]


class Tally:
    """Passes the trees through and keeps the rest, so that a treebank need not be held in memory."""

    def __init__(self, most_trees: Limit = TREES) -> None:
        self._most_trees = most_trees
        self._notices: list[Notice] = []
        self._unshown = 0
        self.errors: list[InputError] = []
        self.cleaning = Cleaning()

    def trees_of(self, findings: Iterable[Finding]) -> Iterator[PlacedTree]:
        """Raises `LimitError` past the limits on a whole treebank."""
        count = 0
        for finding in findings:
            if isinstance(finding, PlacedTree):
                count += 1
                self._most_trees.check(count, finding.source, finding.line)
                yield finding
            elif isinstance(finding, Cleaning):
                self.cleaning += finding
            elif isinstance(finding, InputError):
                self.errors.append(finding)
                BROKEN_TREES.check(len(self.errors), finding.source, finding.line)
            elif len(self._notices) < SHOWN_NOTICES:
                self._notices.append(finding)
            else:
                self._unshown += 1

    @property
    def notices(self) -> tuple[Notice, ...]:
        more = [Notice(f"and {self._unshown:,} more notices like these")] if self._unshown else []
        return (*self._notices, *more)


def find_trees(text: str, source: str | None = None, clean: bool = True) -> Iterator[Finding]:
    """`scan_trees`, one finding at a time."""
    if is_conllu(text):
        yield from _find_dependency_trees(text, source)
        return
    has_trees = False
    lemmas = lemma_remark(text) if clean else None
    if lemmas:
        yield Notice(lemmas, source)
    for finding in Scanner(text, source):
        if not (clean and isinstance(finding, PlacedTree)) or _is_universal(finding.tree):
            has_trees |= not isinstance(finding, Notice)
            yield finding
            continue
        tree, cleaning = clean_tree(without_lemmas(finding.tree) if lemmas == TAKEN else finding.tree)
        has_trees |= bool(tree or not cleaning.notes)
        if tree is None and cleaning.notes:
            yield cleaning
        elif tree is None:
            yield InputError("this tree holds only traces, and no words", source, finding.line)
        else:
            yield cleaning
            yield replace(finding, tree=tree)
    if not has_trees:
        yield InputError("no tree found, only ID and CODE nodes", source)


def _find_dependency_trees(text: str, source: str | None) -> Iterator[Finding]:
    crossing: dict[int, int] = {}
    found = None
    for found in read_sentences(text, source):
        if isinstance(found, InputError):
            yield found
            continue
        line, tree = found
        if lifted := lifted_arcs(tree):
            crossing[line] = crossing.get(line, 0) + lifted
        yield PlacedTree(tree, source, line)
    if found is None:
        yield InputError("no tree found: this CoNLL-U has only comments", source)
    if count := sum(crossing.values()):
        arcs = "1 crossing arc is" if count == 1 else f"{count:,} crossing arcs are"
        lines = ", ".join(map(str, list(crossing)[:5])) + ", …" * (len(crossing) > 5)
        places = f"sentence{'s' * (len(crossing) > 1)} at line {lines}"
        yield LiftedArcs(f"{arcs} lifted, under a node such as ←3 that points to the true head ({places})", source)


def cleaned(tree: Tree) -> Tree | None:
    """As reading with `clean` would have given it. None if it holds only traces."""
    return tree if isinstance(tree, DependencyTree) or _is_universal(tree) else clean_tree(tree)[0]


def _is_universal(tree: Tree) -> bool:
    """A dependency tree in brackets, whose root is no wrapper to clean away."""
    return is_dependency_tree(tree) and any(label in TAGS for label in tree.child_labels)


def gather(findings: Iterable[Finding], most_trees: Limit = TREES) -> Scan:
    tally = Tally(most_trees)
    try:
        found = tuple(tally.trees_of(findings))
    except LimitError as error:
        return Scan(errors=(error, *tally.errors))
    return Scan(found, tally.notices, tuple(tally.errors), tally.cleaning)


def scan_trees(text: str, source: str | None = None, clean: bool = True) -> Scan:
    """Reads what can be read, and never raises. A text without any tree gives one error."""
    return gather(find_trees(text, source, clean))


def read_trees(text: str, clean: bool = True) -> list[Tree]:
    """Every tree in the text. Raises `InputError` for the first broken one, and warns of text that was skipped."""
    return [placed.tree for placed in _read_strictly(text, clean)]


def read_tree(text: str, clean: bool = True) -> Tree:
    first, *others = _read_strictly(text, clean)
    if others:
        raise InputError(f"one tree was expected, and there are {len(others) + 1:,}", line=others[0].line)
    return first.tree


def looks_like_tree(text: str) -> bool:
    """Whether the text was meant as a tree, even a broken one, rather than as a sentence."""
    if is_conllu(text):
        return True
    for finding in Scanner(text):
        if isinstance(finding, PlacedTree):
            tree = finding.tree
            return tree.depth > 1 or tree.is_preterminal or (tree.label.isupper() and tree.label not in ("I", "A"))
        if isinstance(finding, OtherFormat):
            return True
        if isinstance(finding, InputError):
            return finding.line is not None and bool(
                re.search(r"[(\[][\s.]*[^\sa-z]+\s|[(\[]\S*\s*[(\[]", text[:10_000])
            )
    return False


def _read_strictly(text: str, clean: bool) -> tuple[PlacedTree, ...]:
    if isinstance(text, Tree) or is_nltk_tree(text):
        text = str(text) if isinstance(text, Tree) else nltk_text(text)
    if not isinstance(text, str):
        raise WrongType.of(text, "text with trees in it, such as a file's contents")
    scan = scan_trees(text, None, clean)
    if scan.errors:
        raise scan.errors[0]
    for notice in (notice for notice in scan.notices if not isinstance(notice, LiftedArcs)):
        warnings.warn(str(notice), SkippedTextWarning, stacklevel=3)
    return scan.found
