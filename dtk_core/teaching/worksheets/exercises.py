"""The kinds of exercise. Each raises `InputError` for a sentence that it does not suit."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from math import prod
from random import Random

from dtk_core.base.errors import InputError
from dtk_core.base.limits import Limit
from dtk_core.charts.cky import spans
from dtk_core.charts.cky_trace import count_text
from dtk_core.charts.no_parse import why_no_parse
from dtk_core.charts.parses import Parses
from dtk_core.charts.written import Entry, Place, WrittenChart
from dtk_core.kernels.doubtful_heads import sure_heads
from dtk_core.kernels.marked import MarkedTree, Node
from dtk_core.kernels.markup import mark_up
from dtk_core.teaching.worksheets.grammars import FOUR_DIGITS
from dtk_core.teaching.worksheets.parts import Arcs, Chart, Exercise, Part, Room, Rules, ShownTree, Trees
from dtk_core.teaching.worksheets.settings import CHART_WORDS, SheetSettings
from dtk_core.trees.grammars.cfg import CFG, Production
from dtk_core.trees.tree import Tree, shown_brackets

MOST_DRAWN = 3
CELL_LABELS = Limit(8, "labels in a cell of a worksheet's chart")
KERNEL_WORDS = Limit(12, "words in a worksheet's kernel exercise")
_NOTHING = (Entry("", "–"),)
_BLANK = "_______"


def chart(parses: Parses, settings: SheetSettings, random: Random) -> Exercise:
    CHART_WORDS.check(len(parses.words))
    cells = {place: _entries(parses, place) for place in spans(len(parses.words))}
    CELL_LABELS.check(lines := max(2, *map(len, cells.values())))
    over_words = [place for place in cells if place[1] - place[0] == 1]
    between = list(cells)[len(over_words) : -1]
    given = {"none": [], "words": over_words, "half": over_words + random.sample(between, len(between) // 2)}
    words = [*map(shown_brackets, parses.words)]
    blank = WrittenChart(words, {place: cells[place] or _NOTHING for place in given[settings.given]})
    best = [reading.tree for reading in parses.best(1)]
    lit = {(span.start, span.end) for tree in best for span in parses.rules.converted(tree).spans()}
    whole = WrittenChart(words, {place: cell for place, cell in cells.items() if cell}, sorted(lit))
    weighted = parses.grammar.has_probabilities
    task = "Fill the chart: write in each cell every label that covers its words"
    task += ", with the probability of its likeliest tree." if weighted else "."
    task += " Shaded cells are done; a dash means that nothing fits." * bool(blank.cells)
    which = "the only" if parses.count == 1 else "the likeliest" if weighted else "the first"
    which = "one likeliest" if weighted and _ties(parses, 1) else which
    remark = f"The cells of {which} reading have thick borders." if best else _no_parse(parses)
    return Exercise(task, [Chart(blank, settings.layout, lines)], [Chart(whole, settings.layout, lines), remark])


def readings(parses: Parses) -> Exercise:
    which = "the likeliest two" if parses.grammar.has_probabilities else "any two"
    is_many = parses.count > MOST_DRAWN
    is_tied = is_many and parses.grammar.has_probabilities and _ties(parses, 2)
    which = "two of the likeliest" if is_tied else which
    task = f"How many readings does the grammar give? Draw {f'{which} as trees' if is_many else 'each as a tree'}."
    if not parses.count:
        return Exercise(task, [Room(45)], [_no_parse(parses)])
    found = f"{count_text(parses.count)} reading{'s' * (parses.count > 1)}"
    answer: list[Part] = [f"{found}.", _trees(_listed(parses))]
    if is_tied:
        tied = _exactly(parses.best(2)[1].probability or Decimal(0))
        answer.append(f"Other readings tie with reading 2. Any reading with probability {tied} is as right.")
    elif is_many and not parses.grammar.has_probabilities:
        answer.append("Any other two trees that the grammar gives are as right.")
    return Exercise(task, [Room(45 if len(parses.words) < 7 else 65)], answer)


def probabilities(parses: Parses, tree: Tree | None, are_drawn: bool) -> Exercise:
    """Of the given `tree`, or else of the readings, which may have been drawn in the exercise before."""
    if not parses.grammar.has_probabilities:
        raise InputError("the grammar has no probabilities")
    if not parses.count:
        raise InputError("the sentence has no parse")
    if tree and not are_drawn:
        shown = Trees([ShownTree(tree)])
        return Exercise("Work out this tree's probability.", [shown, Room(22)], [working(tree, parses.grammar)])
    trees = _listed(parses)
    task = f"Work out the probability of each tree {'that you drew' if are_drawn else 'below'}"
    answer: list[Part] = [] if are_drawn else [_trees(trees)]
    question = [*answer, Room(12 + 6 * len(trees))]
    answer += [f"Reading {number}: {working(each, parses.grammar)}" for number, each in enumerate(trees, 1)]
    if are_drawn and len(trees) < parses.count and _ties(parses, len(trees)):
        answer.append("A reading that ties has the same product, though its factors may differ.")
    if len(trees) < parses.count or parses.rules.has_cycle:
        return Exercise(f"{task}.", question, answer)
    terms = " + ".join(_exactly(reading.probability or Decimal(0)) for reading in parses.best(len(trees)))
    total = f"The sentence: {f'{terms} = ' * (len(trees) > 1)}{_exactly(parses.inside or Decimal(0))}"
    return Exercise(f"{task}, and then that of the sentence.", question, [*answer, total])


def heads(tree: Tree) -> Exercise:
    marked = mark_up(tree)
    if marked.arcs:
        task = "Draw an arrow from each word's head to the word, and name the relation. Mark the root."
        tokens = marked.arcs.tokens
        return Exercise(task, [Room(35), Arcs(tokens, False)], [Arcs(tokens, True)])
    marked, phrases = known_heads(tree)
    words = {index: marked.words[node.head.position] for index, node in phrases.items() if node.head}
    children = frozenset(node.children[node.head_child or 0] for node in phrases.values())
    task = (
        "Thicken the line from each phrase with a blank to its head child, and write its head word there. Heads carry "
        "meaning here: a noun wins over its preposition, and a main verb over its auxiliary."
    )
    blank = ShownTree(tree, notes=dict.fromkeys(phrases, _BLANK))
    return Exercise(task, [Trees([blank])], [Trees([ShownTree(tree, notes=words, heads=children)])])


def known_heads(tree: Tree) -> tuple[MarkedTree, dict[int, Node]]:
    """The phrases whose head word our rules decide, by their places in `Tree.walk`."""
    marked = mark_up(tree)
    sure = sure_heads(marked)
    # A phrase's head word is known only if every head on the way down to it is.
    known: set[int] = set()
    for index, node in reversed(list(enumerate(marked.nodes))):
        if not node.children or (
            (index in sure or len(node.children) == 1) and node.children[node.head_child or 0] in known
        ):
            known.add(index)
    phrases = {index: marked.nodes[index] for index in sure if index in known}
    if not phrases:
        raise InputError("our head rules, which know Penn and textbook labels, decide no phrase of this tree")
    return marked, phrases


def kernel(trees: Sequence[Tree]) -> Exercise:
    """Collins and Duffy's count, at λ = 1. One tree is set against itself."""
    if not trees:
        raise InputError("the sentence has no parse")
    first, second = trees[0], trees[-1]
    KERNEL_WORDS.check(first.width)
    shared: dict[tuple[Tree | str, Tree | str], int] = {}
    for a in reversed(list(first.nodes())):
        for b in second.nodes():
            if Production.of(a) == Production.of(b):
                shared[a, b] = prod(1 + shared.get(pair, 0) for pair in zip(a.children, b.children, strict=True))
    pairs = [(a, b) for a in first.nodes() for b in second.nodes() if (a, b) in shared]
    lines = [f"{Production.of(a)}: {_factors(a, b, shared)}{shared[a, b]}" for a, b in pairs]
    which = "the two trees share" if len(trees) > 1 else "this tree shares with itself"
    task = (
        f"Count the fragments that {which}: the subset-tree kernel, at λ = 1. For each pair of nodes with the same "
        "rule, Δ is the product of 1 + Δ over their children, and a word has Δ = 0. Add up all pairs."
    )
    shown = Trees([ShownTree(tree) for tree in trees])
    total = f"The kernel is {sum(shared[pair] for pair in pairs):,}."
    return Exercise(
        task, [shown, Room(40)], [Rules("Δ for each pair of nodes, from the top down:", lines or ["none"]), total]
    )


def _factors(a: Tree, b: Tree, shared: Mapping[tuple[Tree | str, Tree | str], int]) -> str:
    pairs = zip(a.children, b.children, strict=True)
    return "" if a.is_preterminal else "".join(f"(1 + {shared.get(pair, 0)})" for pair in pairs) + " = "


def _ties(parses: Parses, rank: int) -> bool:
    """Whether the reading after this one is as likely."""
    listed = parses.best(rank + 1)
    return len(listed) > rank and listed[rank].ties_with(listed[rank - 1])


def _entries(parses: Parses, place: Place) -> Sequence[Entry]:
    if not parses.grammar.has_probabilities:
        return [Entry(label) for label in parses.counts.cells[place]]
    return [Entry(label, _exactly(value)) for label, value in parses.bests.cells[place].items()]


def _listed(parses: Parses) -> list[Tree]:
    return [reading.tree for reading in parses.best(2 if parses.count > MOST_DRAWN else MOST_DRAWN)]


def _trees(trees: Sequence[Tree]) -> Trees:
    return Trees([ShownTree(tree, f"Reading {number}") for number, tree in enumerate(trees, 1)])


def working(tree: Tree, grammar: CFG) -> str:
    """A factor for each node, from the top down and from left to right."""
    known = {rule._replace(probability=None): rule.probability or Decimal(0) for rule in grammar.productions}
    factors = [(known[Production.of(node)], node.label) for node in tree.nodes()]
    product = " × ".join(f"{_exactly(factor)}\u00a0({label})" for factor, label in factors)
    return f"{product} = {_exactly(prod((factor for factor, _ in factors), start=Decimal(1)))}"


def _exactly(value: Decimal) -> str:
    """To four digits, so that a sum can be checked from its terms."""
    return f"{float(FOUR_DIGITS.plus(value)):.4g}".replace("e-0", "e-")


def _no_parse(parses: Parses) -> str:
    return f"There is no reading. {why_no_parse(parses).explanation}"
