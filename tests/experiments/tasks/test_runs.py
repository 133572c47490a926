import numpy as np
import pytest
from scipy.stats import pearsonr
from sklearn.svm import SVC

from dtk_core.base.errors import Cancelled, InputError
from dtk_core.experiments.tasks.classification import hold_out, run_classification
from dtk_core.experiments.tasks.labelled import Example, ExampleSet
from dtk_core.experiments.tasks.measures import Measure
from dtk_core.experiments.tasks.methods import choose, classification_methods, similarity_methods
from dtk_core.experiments.tasks.pairs import Pair, PairSet
from dtk_core.experiments.tasks.questions import focus_of
from dtk_core.experiments.tasks.sentences import SentenceStore
from dtk_core.experiments.tasks.similarity import run_similarity
from dtk_core.kernels.markup import mark_up
from dtk_core.kernels.presets import preset
from dtk_core.kernels.scoring import score
from dtk_core.language.parser.parsing import Parser
from dtk_core.trees.reading import read_tree

NOUNS, VERBS = ["dog", "cat", "man", "cow", "hen"], ["ran", "ate", "sat", "slept"]
TREES = [f"(S (NP (DT the) (NN {noun})) (VP (VBD {verb})))" for noun in NOUNS for verb in VERBS]
PAIRS = PairSet("pairs", tuple(Pair(TREES[0], tree, float(line % 5), line) for line, tree in enumerate(TREES, 1)))
EXAMPLES = ExampleSet("examples", tuple(Example(read_tree(tree).words[-1], tree) for tree in TREES))


def ptk(a, b):
    return score(read_tree(a), read_tree(b), preset("paper", "ptk")).normalised


def test_similarity_is_the_kernel_correlated_with_gold():
    result = run_similarity(PAIRS, choose(similarity_methods(), ["ptk"]))
    expected, gold = [ptk(*pair[:2]) for pair in PAIRS.pairs], [pair.gold for pair in PAIRS.pairs]
    assert result.scores["ptk"] == pytest.approx(expected)
    assert result.pearson["ptk"].value == pytest.approx(pearsonr(expected, gold)[0])


def test_the_worst_disagreement_is_the_pair_whose_gold_was_spoiled():
    pairs = [pair._replace(gold=5 * ptk(*pair[:2])) for pair in PAIRS.pairs]
    pairs[-1] = pairs[-1]._replace(gold=5.0)
    result = run_similarity(PairSet("pairs", tuple(pairs)), choose(similarity_methods(), ["ptk"]))
    worst = result.disagreements("ptk")[0]
    assert worst.place == len(pairs) - 1 and worst.error < 0


def test_a_pair_that_cannot_be_read_is_named_and_left_out():
    data = PairSet("pairs", (Pair("(S (NP (a b)) ())) (x))", TREES[0], 1.0, 7), *PAIRS.pairs[:3]))
    result = run_similarity(data, choose(similarity_methods(), ["ptk"]))
    assert result.pairs == PAIRS.pairs[:3]
    assert [notice.line for notice in result.notices] == [7]


def test_classification_is_an_svm_on_the_kernel():
    training, test = hold_out(EXAMPLES, seed=0)
    assert sorted(one.label for one in test.examples) == sorted(VERBS)
    assert sorted(training.examples + test.examples) == sorted(EXAMPLES.examples)
    result = run_classification(training, test, choose(classification_methods(), ["ptk"]))
    gram, rows = (
        np.array([[ptk(a.text, b.text) for b in training.examples] for a in data.examples]) for data in (training, test)
    )
    for cost in (1, 2, 5):
        expected = SVC(C=cost, kernel="precomputed").fit(gram, [one.label for one in training.examples]).predict(rows)
        assert [prediction.labels[cost] for prediction in result.predictions["ptk"]] == list(expected)
    nearest = [[one.similarity for one in prediction.neighbours] for prediction in result.predictions["ptk"]]
    assert np.allclose(nearest, -np.sort(-rows)[:, :5])


def test_one_class_is_refused():
    with pytest.raises(InputError, match="at least two classes"):
        run_classification(ExampleSet("examples", EXAMPLES.examples[::4]))


@pytest.mark.model
def test_a_cancelled_run_keeps_its_parses(monkeypatch):
    parsed, parse = [], Parser.parse
    monkeypatch.setattr(Parser, "parse", lambda self, text: parsed.append(text) or parse(self, text))
    data = PairSet("pairs", tuple(Pair(f"A {noun} yawned twice.", f"No {noun} yawned twice.") for noun in NOUNS))
    methods = choose(similarity_methods(), ["ptk"])

    def cancel_midway(done, total):
        if done == 2:
            raise Cancelled

    with pytest.raises(Cancelled):
        run_similarity(data, methods, progress=cancel_midway)
    assert len(parsed) == 4
    run_similarity(data, methods)
    assert len(parsed) == 10


@pytest.mark.model
@pytest.mark.parametrize("method", classification_methods(), ids=lambda method: method.name)
def test_a_gram_matrix_and_its_scorer_agree_with_pair_scores(method):
    store = SentenceStore()
    sentences = [store.sentence(text) for text in ("Who wrote Emma?", "What river is the longest?", "Who is she?")]
    assert isinstance(method.measure, Measure)
    gram, scorer = method.measure.train(sentences, store, 1, lambda done, total: None)
    expected = method.measure.pair_scores([(a, b) for a in sentences for b in sentences], store).reshape(3, 3)
    assert np.allclose(gram, expected, atol=1e-5)
    assert np.allclose(scorer(sentences[:2], lambda done, total: None), expected[:2], atol=1e-5)


@pytest.mark.parametrize(
    ("tagged", "asker", "head"),
    [
        ("Which/WDT long/JJ river/NN flows/VBZ north/RB", "which", "river"),
        ("What/WP is/VBZ Peru/NNP 's/POS capital/NN city/NN", "what", "city"),
        ("What/WDT country/NN 's/POS capital/NN is/VBZ Lima/NNP", "what", "country"),
        ("What/WP is/VBZ the/DT name/NN of/IN the/DT ship/NN", "what", "ship"),
        ("How/WRB tall/JJ is/VBZ it/PRP", "how", "tall"),
        ("Name/VB a/DT tree/NN", "name", "tree"),
        ("Who/WP wrote/VBD Emma/NNP", "who", None),
        ("?/.", "?", None),
    ],
)
def test_what_a_question_asks_about(tagged, asker, head):
    words = " ".join("({1} {0})".format(*token.split("/")) for token in tagged.split())
    focus = focus_of(mark_up(read_tree(f"(SBARQ {words})")))
    assert (focus.asker.lemma, focus.head and focus.head.lemma) == (asker, head)
