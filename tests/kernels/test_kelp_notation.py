import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtk_core.base.errors import InputError
from dtk_core.kernels.formats.kelp import read_kelp_dataset, read_kelp_tree
from dtk_core.kernels.presets import preset
from dtk_core.kernels.scoring import score
from tests.kernels.oracle import SPACE

TREE = "(COMP##amod<dog::n,big::j>(POS##JJ(LEX##big::j))(SYNT##amod))"


def test_kinds_heads_and_children():
    root, tag, word, relation = read_kelp_tree(TREE).nodes
    assert (root.relation, root.pair, root.children) == ("amod", "(dog::n, big::j)", (1, 3))
    assert [(node.kind, node.label) for node in (tag, word, relation)] == [
        ("tag", "JJ"),
        ("word", "big::j"),
        ("phrase", "amod"),
    ]
    assert read_kelp_tree("( COMP##amod<dog::n,big::j>\n (POS##JJ big::j) (SYNT##amod) )") == read_kelp_tree(TREE)


def test_commas_inside_a_compound():
    assert read_kelp_tree("(COMP##num<dog::n,1_comma_000::c>)").nodes[0].modifier.lemma == "1,000"
    assert read_kelp_tree("(COMP##num<dog::n,1,000::c>)").nodes[0].modifier.lemma == "1,000"


def test_a_data_set_gives_classes_and_the_chosen_tree():
    line = f"NUM extra |BS:quest| How ( far ? |ES| |BT:a| (LEX##x::n) |ET| |BT:b| {TREE} |ET| "
    assert read_kelp_dataset(f"{line}\n\n{line}", "b") == [(("NUM", "extra"), read_kelp_tree(TREE))] * 2
    with pytest.raises(InputError, match="line 1: choose which representation to use: a, b"):
        read_kelp_dataset(line)
    with pytest.raises(InputError, match="no representation 'c', only a, b"):
        read_kelp_dataset(line, "c")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A |BT:t| (POS##A |ET|", r"line 1, column 17: a closing \) is missing"),
        ("\nA |BT:t| (POS##A)) |ET|", "line 2, column 18: the tree has ended"),
        ("A |BT:t| (POS##A()) |ET|", "column 18: a label is missing"),
        ("A |BT:t| (COMP##x) |ET|", "column 11: COMP##x is not of the form"),
        ("A |BT:t| (POS##A)", r"closing \|ET\| is missing"),
        ("A |BT:t| |ET|", "there is no tree"),
    ],
)
def test_faults_are_placed(text, message):
    with pytest.raises(InputError, match=message):
        read_kelp_dataset(text)


@given(
    st.lists(
        st.sampled_from([*"()()) <>,\n", "(LEX##dog::n", "(POS##", "(COMP##r<*::*,cat::n>", "COMP##", "::"]), max_size=9
    )
)
def test_any_text_gives_a_usable_tree_or_a_message(parts):
    with contextlib.suppress(InputError):
        tree = read_kelp_tree("(SYNT##root" + "".join(parts) + ")")
        assert score(tree, tree, preset("kelp", "csptk"), SPACE).normalised == 1


@pytest.mark.parametrize(
    ("line", "second"),
    [
        ("A |<| |BT:t| (S(a)) |ET| |,| |BT:t| (X(b)) |ET| |>|", "t:2"),
        ("A |BT| (S(a)) |BT| (X(b)) |ET| 1:0.5 |EV|", "2"),
    ],
)
def test_no_tree_of_a_pair_is_dropped(line, second):
    with pytest.raises(InputError, match=f"choose which .*, {second}; this line has 2 trees"):
        read_kelp_dataset(line)
    assert read_kelp_dataset(line, second) == [(("A",), read_kelp_tree("(X(b))"))]
