"""What each step of each lesson says about its example, checked with the settings that the step itself sets."""

import re
from functools import cached_property

import pytest

from dtk_core import Encoder, Grammar, builtin_grammar, cky, decode, exact_kernel, read_grammar, read_tree
from dtk_core.decoding.decoders import RECORDS
from dtk_core.encoding.fragments import count_fragments
from dtk_core.encoding.inspection import ask, heaviest_fragments, node_steps, read_fragment
from dtk_core.encoding.toy_convolution import order_effects
from dtk_core.encoding.vector_size import separation
from dtk_core.kernels.explain.explanation import explain
from dtk_core.kernels.presets import preset
from dtk_core.kernels.roles.explaining import explain_roles
from dtk_core.language.spaces import default_space
from dtk_core.trees.grammars.grammar import Rule
from pages.shell.lesson_files import lessons
from pages.shell.parameters import SETUP

NUMBER = re.compile(r"−?\d+(?:[.,]\d+)*")
CHECKS = {}


class Example:
    """One step's example. `says` ticks off the numbers in its text."""

    def __init__(self, lesson, number):
        step = lessons()[lesson].steps[number - 1]
        self.values, self.unchecked = step.values, set(NUMBER.findall(step.text))
        self.tree = read_tree(self.values["tree"]) if "tree" in self.values else None
        self.encoder = Encoder(self.values.get("d", Encoder().d))

    def says(self, *numbers, digits=2):
        for number in numbers:
            text = (f"{number:,}" if isinstance(number, int) else f"{number:.{digits}f}").replace("-", "−")
            assert text in self.unchecked, f"the step should say {text}"
            self.unchecked.remove(text)

    @cached_property
    def grammar(self):
        typed = self.values.get("grammar") == "typed"
        return read_grammar(self.values["rules"]) if typed else builtin_grammar() | Grammar.from_trees([self.tree])

    @cached_property
    def result(self):
        decoder = self.values["decoder"]
        settings = {name: self.values[name] for name in ("p", "m", "budget") if name in self.values}
        encoded = self.encoder.encode(self.tree, RECORDS[decoder].needs_binary)
        return decode(encoded, decoder, self.grammar, trace=True, **{"budget": SETUP["budget"].default} | settings)

    @property
    def exact(self):
        return self.result.tree == self.tree

    @property
    def passes(self):
        return self.result.trace.passes

    def cell(self, span=None):
        """The candidates of a cell by their rules; by default, of the cell that the step shows."""
        span = span or tuple(map(int, re.search(r"(\d+)-(\d+)", self.values["step"]).groups()))
        (cell,) = (cell for cell in self.passes[0].cells if (cell.start, cell.end) == span)
        rules = {}
        for one in cell.decisions:
            rest = () if one.complete else ("•", *one.awaited)
            rules.setdefault(" ".join((one.label, "→", *one.child_labels, *rest)), one)
        return rules

    def kept(self, span=None):
        return [rule for rule, one in self.cell(span).items() if one.fate.survives]

    @property
    def scored(self):
        return sum(
            one.threshold is not None and one.fate != "filtered" for c in self.passes[0].cells for one in c.decisions
        )

    @property
    def answer(self):
        return ask(read_fragment(self.values["fragment"]), self.tree, self.encoder.encode(self.tree))

    def explained(self, kernel=None):
        settings = preset("paper", kernel or self.values["kernel"])
        space = default_space() if settings.needs_space else None
        return explain(self.tree, read_tree(self.values["tree_b"]), settings, space)

    @property
    def pair(self):
        """The two nodes that the step opens, and how far they match."""
        explanation, (x, y) = self.explained(), map(int, self.values["nodes"].split("-"))
        return explanation.left.nodes[x], explanation.right.nodes[y], explanation.pair(x, y).sigma


def claims(lesson, number):
    return lambda check: CHECKS.setdefault((lesson, number), check)


def steps():
    for name, lesson in lessons().items():
        for number, step in enumerate(lesson.steps, 1):
            needs_model = step.values.get("kernel") in ("sptk", "csptk", "roles")
            yield pytest.param(name, number, marks=[pytest.mark.model] if needs_model else [])


@pytest.mark.parametrize(("lesson", "number"), list(steps()))
def test_the_step_tells_the_truth(lesson, number):
    example = Example(lesson, number)
    CHECKS[lesson, number](example)
    assert not example.unchecked, "every number in a lesson must be checked"


@claims("cky", 1)
def _(it):
    assert cky(it.values["words"], it.values["cfg"]).count == 1


@claims("cky", 2)
def _(it):
    cells = cky(it.values["words"], it.values["cfg"]).counts.cells
    assert (list(cells[2, 3]), list(cells[3, 5]), list(cells[2, 5])) == (["NP"], ["PP"], ["NP"])


@claims("cky", 3)
def _(it):
    parses = cky(it.values["words"], it.values["cfg"])
    it.says(parses.count)
    assert parses.counts.cells[1, 5] == {"VP": 2} and parses.inside is None


@claims("cky", 4)
def _(it):
    first, second = cky("eat soup with friends", it.values["cfg"], "VP").best(2)
    it.says(first.probability, second.probability, digits=4)
    assert first.tree.child_labels == ("V", "NP")


@claims("cky", 5)
def _(it):
    assert it.kept() == ["VP → VP PP"] and it.exact
    assert [each.tree for each in cky(it.tree.words, it.values["rules"]).best(2)].index(it.tree) == 1


@claims("vectors", 1)
def _(it):
    it.says(count_fragments(it.tree), it.answer.probe.weight)
    assert it.answer.fragment.size - 1 == 2 and it.answer.fragment in heaviest_fragments(it.tree, 24)


@claims("vectors", 2)
def _(it):
    assert abs(order_effects(it.encoder.space, (it.values["toy_left"], it.values["toy_right"], "S"), True)[0]) < 0.05


@claims("vectors", 3)
def _(it):
    this, last = node_steps(it.tree, it.encoder, 1)[it.values["node"] - 1 :]
    assert (this.node.label, len(this.node.children), last.node.label) == ("VP", 2, "S")
    it.says(this.fragment_count, last.fragment_count)


@claims("vectors", 4)
def _(it):
    it.says(it.answer.expected)
    assert round(it.answer.probe.score, 2) == it.answer.expected


@claims("vectors", 5)
def _(it):
    it.says(it.answer.probe.score)
    assert it.answer.count == 0 and abs(it.answer.probe.score) < it.answer.band


@claims("vectors", 6)
def _(it):
    other = read_tree(it.values["tree_b"])
    dot = it.encoder.encode(it.tree).vector @ it.encoder.encode(other).vector
    it.says(dot, exact_kernel(it.tree, other, it.encoder.lam))


@claims("telescope", 1)
def _(it):
    import nltk

    parses = nltk.ChartParser(nltk.CFG.fromstring(it.values["rules"])).parse(it.tree.words)
    assert {read_tree(str(parse)) for parse in parses} == {it.tree, Example("telescope", 5).tree}
    assert Rule("VP", ("VP", "PP")) in map(Rule.of, it.tree.nodes())


@claims("telescope", 2)
def _(it):
    tags = it.cell()
    assert len(tags) == len(it.grammar.tags)
    it.says(tags.pop("VBD → saw").score)
    assert all(abs(one.score) < 0.1 for one in tags.values())


@claims("telescope", 3)
def _(it):
    assert it.kept() == ["NP → DT NN"] and it.tree.words[2:4] == ("the", "man")


@claims("telescope", 4)
def _(it):
    winner, rival = it.cell()["VP → VP PP"], it.cell((2, 7))["NP → NP PP"]
    it.says(winner.rule_score, winner.threshold, rival.rule_score)
    assert winner.fate == "kept" and rival.fate == "filtered" and it.exact


@claims("telescope", 5)
def _(it):
    it.says(it.cell()["NP → NP PP"].rule_score)
    assert it.kept() == ["NP → NP PP"] and it.exact


@claims("size-and-filter", 1)
def _(it):
    it.says(it.encoder.d // 64, it.encoder.d)
    assert separation(it.tree, Encoder(it.encoder.d // 64)).misread > 0.1
    assert separation(it.tree, it.encoder).misread == 0


@claims("size-and-filter", 2)
def _(it):
    rule = it.cell()["VP → VBD NP"]
    it.says(2 * it.result.trace.noise, rule.threshold, rule.rule_score)
    assert it.exact


@claims("size-and-filter", 3)
def _(it):
    rule, band = it.cell()["VP → VBD NP"], 2 * it.result.trace.noise
    it.says(it.encoder.d, band, rule.rule_score)
    assert band > rule.threshold and rule.fate == "filtered" and it.result.tree and not it.exact


@claims("size-and-filter", 4)
def _(it):
    rule = it.cell()["VP → VBD NP"]
    it.says(2, it.values["p"], rule.threshold)
    assert it.scored > Example("size-and-filter", 3).scored
    assert rule.fate.survives and it.exact


@claims("size-and-filter", 5)
def _(it):
    it.says(it.encoder.d, it.values["p"])
    tags = [span for span in it.tree.spans() if span.node.is_preterminal]
    lost = [tag for tag, *span in tags if f"{tag.label} → {tag.words[0]}" not in it.kept(tuple(span))]
    assert lost and not it.exact


@claims("dotted-rules", 1)
def _(it):
    assert len(it.tree.children[1].children) == 3 and it.kept()[0] == "@VP → NP PP"


@claims("dotted-rules", 2)
def _(it):
    assert it.kept() == ["VBD → saw", "VP → VBD • NP PP"]


@claims("dotted-rules", 3)
def _(it):
    finished = it.cell()["VP → VBD NP"]
    it.says(finished.rule_score)
    assert finished.fate == "filtered" and it.kept() == ["VP → VBD NP • PP"]


@claims("dotted-rules", 4)
def _(it):
    assert it.kept((4, 7)) == ["PP → IN NP"] and it.kept() == ["VP → VBD NP PP"]


@claims("dotted-rules", 5)
def _(it):
    assert it.exact and it.kept((1, 4)) == ["VP → VBD NP • PP"]


@claims("residual", 1)
def _(it):
    it.says(it.encoder.d)
    assert not it.exact and not it.grammar.missing_rules(it.tree) and len(it.passes) == 1


@claims("residual", 2)
def _(it):
    assert it.passes[0].tree != it.tree and it.passes[0].distance > 0.01 and "pieces" in it.passes[0].note


@claims("residual", 3)
def _(it):
    first, second = it.passes[:2]
    assert 0.01 < second.distance < first.distance < 1
    assert set(second.tree.nodes()) & set(it.tree.nodes()) - set(first.tree.nodes())


@claims("residual", 4)
def _(it):
    assert it.exact and it.result.verified
    phrases = {Rule(label, (label,)) for label in it.grammar.phrase_labels}
    labels_only = Grammar(phrases | {rule for rule in it.grammar.rules if rule.is_tag})
    assert decode(it.encoder.encode(it.tree), "residual", labels_only, budget=SETUP["budget"].default).tree == it.tree


@claims("residual", 5)
def _(it):
    it.says(it.encoder.d)
    assert it.result.tree and not it.exact and not it.result.verified


@claims("kernels", 1)
@claims("kernels", 2)
def _(it):
    it.says(it.explained().score.normalised, digits=3)


@claims("kernels", 3)
def _(it):
    left, right, match = it.pair
    assert (left.head.lemma, right.head.lemma) == ("doctor", "physician")
    it.says(match, it.explained().score.normalised, Example("kernels", 2).explained("sptk").score.normalised)


@claims("kernels", 4)
def _(it):
    left, right, match = it.pair
    assert left.label == right.label == "NP"
    it.says(match)


@claims("kernels", 5)
def _(it):
    left, right, match = it.pair
    assert [(node.head.lemma, node.modifier.lemma) for node in (left, right)] == [
        ("bank", "river"),
        ("bank", "savings"),
    ]
    it.says(match)


@claims("kernels", 6)
def _(it):
    explanation = it.explained()
    assert explanation.left.nodes[4].lemma_pair == "(run, company)" and explanation.shares_by_kind()["word"] > 0.5
    it.says(explanation.sigma[4, 4], explanation.score.normalised)


@claims("kernels", 7)
def _(it):
    left, right, match = it.pair
    assert left.pair == right.pair == "(dog::n, *)"
    it.says(it.explained().score.normalised, match)


@claims("kernels", 8)
def _(it):
    others = (read_tree(step.values["tree_b"]) for step in (it, Example("kernels", 7)))
    it.says(*(explain_roles(it.tree, other).score for other in others))
