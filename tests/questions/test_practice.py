"""Each kind of question, with feedback."""

import re

import pytest

from dtk_core.base.errors import InputError
from dtk_core.scenes import blocks
from dtk_core.scenes.decode.outcome import decoded
from dtk_core.scenes.decode.page import _attempt
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.shared.grammar_choice import chosen_grammar
from dtk_core.scenes.table import with_values
from dtk_core.teaching.courses.reading import load_course, read_course
from dtk_core.teaching.site.parts import to_html
from tests.questions.students import UNIT, Student, cells_of, trees_of

PAIRS = "set.grammar = \"S -> S S [0.3] | 'a' [0.7]\"\nset.sentence = 'a a a a'\n"


def _course(step):
    return read_course(f"title = 'T'\n[[steps]]\n{step}")


@pytest.fixture(scope="module")
def lab():
    return load_course(UNIT).lessons[0]


def test_a_chart_gets_part_marks_and_reasons(lab):
    student = Student(lab)
    cells = cells_of(lab.questions[0].cfg, student.words)
    assert "Right" not in student.fill(cells).said
    assert "✓ Right" in student.check()
    said = student.fill([["V"], *cells[1:]]).check()
    filled = sum(map(bool, cells))
    assert f"{(filled - 1) / filled:.0%} of the cells" in said
    assert "lacks NP: NP → 'cats' applies" in said
    assert "has no V" in said


def test_the_readings_show_only_after_the_count(lab):
    student = Student(lab).open(1)
    count = len(trees_of(lab.questions[1].cfg, "S", student.words))
    assert not any(isinstance(block, blocks.SideBySide) for block in student.blocks)
    assert "whole number" in student.answer("many").check()
    assert f"gives {count}" in student.answer(str(count + 1)).check()
    assert "✓ Right" in student.answer(f" {count}").check()
    assert student.find(blocks.SideBySide)


def test_readings_and_probabilities(lab):
    student = Student(lab).open(2)
    (worse, low), (best, high) = sorted(trees_of(lab.questions[2].cfg, "S", student.words), key=lambda each: each[1])
    assert "✓ Right" in student.answer(best).check()
    assert "The likeliest has" in student.answer(worse).check()
    assert "no rule S → N VP" in student.answer(best.replace("NP cats", "N cats")).check()
    for spelt in (f"{low + high:.3g}", f"{low + high:.2e}".replace("e-0", " × 10^-"), f"{100 * (low + high):.3g}%"):
        assert "✓ Right" in student.open(3).answer(spelt).check()
    assert "only the likeliest" in student.answer(str(high)).check()
    assert "one number" in student.answer("1/0").check()


def test_every_reading_that_ties_is_right():
    (lesson,) = _course(PAIRS + "question = {kind = 'reading', likeliest = true}").lessons
    trees = trees_of(lesson.questions[0].cfg, "S", ("a",) * 4)
    assert ["✓ Right" in Student(lesson).answer(tree).check() for tree, _ in trees] == [True] * 5


def test_the_smallest_size_is_the_one_that_the_decode_page_shows(lab):
    student = Student(lab).open(4)
    pick, tree = student.find(blocks.Button, 0).pick, student.find(blocks.Button, 0).pick["tree"]
    sizes = [d for d in student.find(blocks.Control).options if d.isdigit()]
    pages = {d: Inputs("decode", with_values({}, pick | {"d": d})) for d in sizes}
    works = [
        d for d, page in pages.items() if decoded(_attempt(page, tree, None, chosen_grammar(page, tree)), False).exact
    ]
    assert [d for d in sizes if "✓ Right" in student.answer(d).check()] == works[:1]


def test_heads_and_kernels():
    (lesson,) = _course("set.tree = '(NP (DT the) (JJ old) (NN dog))'\nquestion.kind = 'head'").lessons
    assert ["✓ Right" in Student(lesson).answer(place).check() for place in "012"] == [False, False, True]
    asks = "set.tree = '(S (A a) (B b))'\nquestion.kind = 'kernel'\nquestion.candidates = ['(S (A a) (B c))', '{}']"
    for other, right in {"(X (Y y))": [True, False], "(S (A a) (B d))": [True, True]}.items():
        (lesson,) = _course(asks.format(other)).lessons
        assert ["✓ Right" in Student(lesson).answer(option).check() for option in "12"] == right


def test_a_grammar_gets_a_counterexample():
    student = Student(
        _course("question = {kind = 'grammar', accept = ['a b', 'a a b b'], reject = ['a a b']}").lessons[0]
    )
    assert "✓ Right" in student.answer("S → aSb | ε").check()
    assert "rejects “a a b b”" in student.answer("S -> 'a' 'b'").check()
    assert "accepts “a a b”, as (S" in student.answer("S -> S S | 'a' | 'b'").check()


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("question.kind = 'essay'", "line 3.*one of chart"),
        ("question.kind = 'count'", "needs set.grammar"),
        (PAIRS + "question.kind = 'count'\nquestion.answer = 2", "line 6.*no key 'answer'"),
        (PAIRS + "question = {kind = 'count', points = nan}", "points must be from 0"),
        (PAIRS.replace("a a a a", "a z") + "question.kind = 'chart'", "lacks “z”"),
        ("question = {kind = 'choice', options = ['a', 'b'], answer = 3}", "from 1 to 2"),
        ("page = 'parse'\nset.grammar = 'week 2.cfg'", "line 4.*not a file's name"),
        ('page = "parse"\ntext = "$\\alpha$"', "single quotes"),
    ],
)
def test_a_faulty_step_is_named(step, cause):
    with pytest.raises(InputError, match=cause):
        _course(step)


def test_a_backslash_that_toml_ate_gets_a_hint():
    assert "single quotes" in str(_course('page = "parse"\ntext = "$2 \\times 3$"').notices[0])


def test_start_and_reading_apply_on_decode():
    rules = (
        "set.grammar = \"\"\"S -> N N\nN -> N N | 'a'\"\"\"\nset.sentence = 'a a a'\npage = 'decode'\nset.start = 'N'\n"
    )
    trees = {str(_course(f"{rules}set.reading = {rank}").lessons[0].steps[0].example.tree()) for rank in (1, 2)}
    assert trees == {"(N (N a) (N (N a) (N a)))", "(N (N (N a) (N a)) (N a))"}


def test_maths_becomes_markup_and_other_dollars_stay():
    assert "<mo>×</mo>" in to_html(r"$a_1 \times b_2$")
    assert to_html("$5 or $6", True) == "$5 or $6"
    assert not re.search("<b|href", to_html(r"$\text{<b>x</b>} \href{page}{y}$"))
