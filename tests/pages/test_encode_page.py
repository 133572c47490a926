import pytest

VIEWS = ("fragments", "nodes", "convolution", "probe", "noise", "kernel")
FLAT = "(S " + "(A (B x)) " * 30 + ")"


def text_of(app):
    return " ".join(element.value for element in app.markdown)


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(
    "setup",
    [
        {"tree": "(A b)", "d": 4, "lam": 0.05},
        {"tree": "(**x** ($a$ <script>) &lt;)", "d": 100, "lexicalized": False, "node": 99, "fragment_root": "x"},
        {"tree": FLAT, "d": 64, "lam": 0.3, "toy_place": 8, "toy_d": 4, "seed": 2**32 - 1},
    ],
    ids=["tiny", "hostile", "flat"],
)
def test_every_view_takes_unusual_input(open_app, view, setup):
    app = open_app("encode", inside=view, **setup)
    assert not app.error and app.markdown


def test_the_probe_tells_present_from_absent(open_app):
    app = open_app("encode", inside="probe", fragment="NP -> DT NN")
    assert "is in the tree 2 times, so its dot product should be **1.20**" in text_of(app)
    assert "rightly says **present**" in text_of(app)
    app.text_input(key="param-fragment").set_value("(NP NN DT)").run()
    assert "rightly says **absent**" in text_of(app)
    assert "cannot tell" in text_of(open_app("encode", inside="probe", fragment="(NP NN DT)", d=64))


def test_a_bad_fragment_is_explained_and_kept(open_app):
    app = open_app("encode", inside="probe", fragment="(NP (DT the")
    assert "column" in app.error[0].value
    assert app.text_input(key="param-fragment").value == "(NP (DT the"


def test_an_overflowing_vector_is_a_message(open_app):
    app = open_app("encode", inside="nodes", tree="(S " + "(A (B (C x))) " * 200 + ")", lam=1, d=64)
    assert "overflows" in app.error[0].value


def test_rules_are_asked_about_as_a_grammar_writes_them(open_app):
    assert "is in the tree once" in text_of(open_app("encode", inside="probe", fragment="NN -> 'man'"))
    app = open_app("encode", inside="probe", fragment="NP -> DT NN | PRP", lexicalized=0)
    text = text_of(app)
    assert "is in the tree 2 times" in text and "is in the tree once" in text and "man is 4" in app.info[0].value


def test_a_chosen_node_does_not_outlive_its_tree(open_app):
    app = open_app("encode", fragment_root=4)
    assert "that start at VP" in text_of(app)
    app.text_input(key="line-tree").set_value("(S (A (B b)) (C (D d) (E e)))").run()
    assert "that start at" not in text_of(app)
