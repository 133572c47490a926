"""The library as a notebook uses it."""

import ast
import json
import pickle
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import nltk
import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

import dtk_core as dtk
from dtk_core.kernels.settings import SETTINGS

NOTEBOOK = Path(__file__).parents[1] / "docs" / "tour.ipynb"
TEXT = "(ROOT (S (NP-SBJ (DT the) (NN dog)) (VP (VBD bit) (NP (-NONE- *)) (NP (DT a) (NN man))) (. .)))"
OTHER = dtk.read_tree("(S (NP (DT the) (NN man)) (VP (VBD left)))")
TAKING_A_TREE = {
    "as_tree": dtk.as_tree,
    "read_tree": dtk.read_tree,
    "encode": lambda tree: dtk.Encoder(16).encode(tree).vector.tolist(),
    "binarize": dtk.binarize,
    "debinarize": dtk.debinarize,
    "exact_kernel": lambda tree: dtk.exact_kernel(OTHER, tree, 0.5),
    "Grammar": lambda tree: dtk.Grammar.from_trees([tree]),
    "missing_rules": dtk.Grammar.from_trees([OTHER]).missing_rules,
    "CFG": lambda tree: dtk.CFG.from_trees([tree]).productions,
    "mark_up": dtk.mark_up,
    "as_dependencies": dtk.as_dependencies,
    "conllu_text": dtk.conllu_text,
    "score_attachment": lambda tree: dtk.score_attachment(tree, tree),
    "who_did_what": dtk.who_did_what,
    "role_changes": lambda tree: dtk.role_changes(tree, OTHER),
    "parser_errors": lambda tree: dtk.parser_errors([tree], [tree]).figures(),
    "kernel_score": lambda tree: dtk.kernel_score(tree, OTHER, "ptk"),
    "gram_matrix": lambda tree: dtk.gram_matrix([OTHER], [tree], "ptk").tolist(),
}


@pytest.mark.parametrize("name", TAKING_A_TREE)
def test_text_and_nltk_trees_give_what_a_tree_gives_and_other_types_are_named(name):
    use = TAKING_A_TREE[name]
    assert use(TEXT) == use(nltk.Tree.fromstring(TEXT)) == use(dtk.read_tree(TEXT))
    for wrong, word in ((None, "None"), (3, "int"), (["the", "dog"], "list")):
        with pytest.raises(TypeError, match=f"expected .*, not {word}$"):
            use(wrong)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: dtk.as_tree("the dog (a terrier) barked"), "is not a bracketed tree"),
        (lambda: dtk.as_tree(nltk.Tree("S", [nltk.Tree("NP", []), "x"])), "NP has no children"),
        (lambda: dtk.as_tree(nltk.Tree("NP", ["New York"])), "hold a space"),
        (lambda: dtk.as_tree(nltk.Tree("NP", [("dog", "NN")])), "leaves, not tuple"),
        (lambda: dtk.Tree("S", [nltk.Tree("NP", ["I"])]), "from_nltk"),
        (lambda: dtk.Grammar.from_trees(nltk.Tree.fromstring(TEXT)), "not a single one"),
        (lambda: dtk.gram_matrix([TEXT, "(S (NP"], kernel="ptk"), "index 1, line 1"),
        (lambda: dtk.kernel_score(TEXT, TEXT, "ptk", decay=1), "no setting 'decay'"),
        (lambda: dtk.save_vectors("unwritten.npz", [OTHER]), "from Encoder.encode, not Tree"),
        (lambda: dtk.read_cfg([OTHER]), "CFG.from_trees"),
        (lambda: dtk.cky(None, "S -> 'a'"), "list of its words, not None"),
        (lambda: dtk.cky("a", dtk.builtin_grammar()), "with its words"),
        (lambda: dtk.read_vocabulary(["a"]), "Vocabulary takes"),
        (lambda: dtk.parse(["It rained.", "We left."]), "call parse on each"),
        (lambda: dtk.decode(OTHER), "expected an EncodedTree"),
        (lambda: dtk.TreeKernel().fit(pd.DataFrame({"tree": [TEXT], "label": [1]})), "one column"),
    ],
)
def test_a_likely_mistake_gets_a_message_that_names_it(call, message):
    with pytest.raises(dtk.InputError, match=message):
        call()


def test_the_transformers_give_the_librarys_numbers():
    trees, space = [TEXT, OTHER], {"dog": [1, 0.3], "man": [0.5, 1]}
    vectors = dtk.DistributedTrees(d=64, lam=0.5, seed=3).transform(pd.DataFrame({"tree": [TEXT, str(OTHER)]}))
    assert np.array_equal(vectors, [dtk.Encoder(64, 0.5, 3).encode(dtk.as_tree(tree)).vector for tree in trees])
    kernel = dtk.TreeKernel("sptk", mu=0.7, space=space, normalise=False)
    scores = [[dtk.kernel_score(a, b, "sptk", mu=0.7, space=space, normalise=False) for b in trees] for a in trees]
    assert kernel.fit_transform(trees) == pytest.approx(np.array(scores))
    assert pickle.loads(pickle.dumps(kernel)).transform(trees[1:]) == pytest.approx(np.array(scores[1:]))
    assert SETTINGS.keys() <= kernel.get_params().keys()


@pytest.mark.parametrize(
    ("steps", "grid"),
    [
        (lambda: (dtk.DistributedTrees(d=512), SVC(kernel="linear")), {"distributedtrees__lam": [0.4, 0.8]}),
        (lambda: (dtk.TreeKernel(), SVC(kernel="precomputed", C=10)), {"treekernel__mu": [0.4, 0.8]}),
    ],
)
def test_a_grid_search_learns_what_only_the_brackets_show(steps, grid):
    shapes = ("(VP (V saw) (NP (N {0})) (PP (P with) (N it)))", "(VP (V saw) (NP (NP (N {0})) (PP (P with) (N it))))")
    trees = [nltk.Tree.fromstring(shape.format(noun)) for noun in "abcd" for shape in shapes]
    search = GridSearchCV(make_pipeline(*steps()), grid, cv=2, error_score="raise").fit(trees, ["verb", "noun"] * 4)
    assert search.predict([shape.format("new") for shape in shapes]).tolist() == ["verb", "noun"]


def test_importing_the_package_loads_nothing_heavy():
    check = "import sys, dtk_core; assert not {'sklearn', 'numba', 'nltk', 'dtk_core.render'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=NOTEBOOK.parents[1]).returncode == 0


@pytest.mark.model
def test_the_notebook_runs_and_its_cells_draw():
    """As a kernel would run it, without the seconds that starting one takes."""
    names, shown = {}, []
    for cell in json.loads(NOTEBOOK.read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            *body, last = ast.parse("".join(cell["source"])).body
            exec(compile(ast.Module(body, []), NOTEBOOK.name, "exec"), names)
            shown.append(eval(compile(ast.Expression(last.value), NOTEBOOK.name, "eval"), names))
    pictures = [ElementTree.fromstring(each._repr_svg_()) for each in shown if hasattr(each, "_repr_svg_")]
    assert len(pictures) == 2 and all("telescope" in "".join(each.itertext()) for each in pictures)
    assert names["result"].tree == names["tree"] and names["result"]._repr_html_().startswith("<iframe")
    assert names["by_vectors"].score(names["test"], names["test_labels"]) == 1 == names["search"].best_score_
