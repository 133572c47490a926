import re

import pytest

from dtk_core import read_tree
from dtk_core.base.assets import ASSETS
from dtk_core.base.errors import InputError
from dtk_core.scenes.shared.grammar_choice import chosen_grammar
from dtk_core.teaching.courses.reading import load_course, read_course
from tests.manual import MANUAL, course_files

WEEK = course_files(MANUAL / "class.md")["week6.toml"]


def line_with(text, part):
    return next(number for number, line in enumerate(text.split("\n"), 1) if part in line)


def test_one_grammar_and_sentence_serve_parse_and_decode():
    parse, decode, linked = (step.example for step in read_course(WEEK).lessons[0].steps)
    assert (parse["words"], parse.cfg.start) == ("Ada saw stars with glasses", "S")
    assert decode.tree().words == tuple(parse["words"].split())
    assert not chosen_grammar(decode.inputs, None).grammar.missing_rules(decode.tree())
    assert (decode.inputs.setup.encoder.d, decode.inputs.setup.decoder) == (256, "cyk+")
    assert (linked.page, linked.tree(), linked["grammar"]) == ("decode", read_tree("(S (NP Ada) (VP slept))"), "own")


def test_a_page_without_a_grammar_gets_the_grammars_tree():
    steps = read_course(WEEK + "[[steps]]\npage = 'encode'").lessons[0].steps
    assert steps[-1].example.tree() == steps[1].example.tree()


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("set.d = 256", "set.d = 3.5", "whole number"),
        ("set.d = 256", "set.decodr = 'cyk'", "did you mean decoder?"),
        ("set.d = 256", "d = 256", "belongs under set"),
        ("set.d = 256", "set = { p = 2, decoder = 'cky' }", "must be one of"),
        ("set.d = 256", "set.d = [1, 2]", "must be text in quotes, a number"),
        ("set.d = 256", "set.tree = '(S (NP a)'", "tree: "),
        ("set.d = 256", "set.tree = 'Ada slept'", "goes under sentence"),
        ("set.d = 256", "set.grammar = 'file'", "uploaded file"),
        ("set.d = 256", "grid.d = [64, 0]", "whole number"),
        ("set.d = 256", "subject = 'charts'", "did you mean chart?"),
        ("set.d = 256", "set.decoder = “cyk”", "straight"),
        ("set.d = 256", "set.d =\xa0256", "no-break space"),
        ('page = "decode"', 'page = "Decode"', "did you mean decode?"),
        ('page = "decode"', "txet = 'x'", "did you mean text?"),
        ('page = "parse"', "version = 3", "up to version 2"),
        ("PP -> P NP", "PP P NP", "grammar: "),
        ('set.step = "start"', 'set.step = "at 1-3"', "not a place in the player"),
        ('link = "http://127.0.0.1:8501/decode', 'link = "http://127.0.0.1:8501/elsewhere', "none of the pages"),
        ("&decoder=residual", "&d=many", "whole number"),
    ],
)
def test_a_mistake_is_named_with_its_line(right, wrong, cause):
    text = WEEK.replace(right, wrong)
    with pytest.raises(InputError, match=re.escape(cause)) as raised:
        read_course(text, "week.toml")
    assert (raised.value.source, raised.value.line) == ("week.toml", line_with(text, wrong))


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ('set.step = "start"', 'set.sentence = "Ada saw moons"', "lacks “moons”"),
        ('set.step = "start"', 'set.step = "at2-6"', "no cell 2-6"),
        ('set.step = "start"', "set.reading = 3", "has 2"),
    ],
)
def test_what_may_be_meant_gets_a_notice_with_its_line(right, wrong, cause):
    text = WEEK.replace(right, wrong)
    (notice,) = read_course(text).notices
    assert cause in notice.text and notice.line == line_with(text, wrong)


@pytest.mark.parametrize(
    ("page", "last", "beyond", "cause"),
    [
        ("encode", "set.node = 3", "set.node = 4", "3 steps"),
        ("compare", 'set.nodes = "4-4"', 'set.nodes = "4-5"', "0-0 to 4-4"),
        ("compare", 'set.nodes = "0-0"', 'set.nodes = "dog"', "0-0 to 4-4"),
    ],
)
def test_a_node_that_the_tree_lacks_gets_a_notice(page, last, beyond, cause):
    tree = '"(NP (DT the) (NN dog))"'
    text = f'title = "Nodes"\npage = "{page}"\n[[steps]]\nset.tree = {tree}\nset.tree_b = {tree}\n'
    assert not read_course(text + last).notices
    (notice,) = read_course(text + beyond).notices
    assert cause in notice.text and notice.line == 6


def test_lessons_get_names_of_their_own_and_their_own_lines():
    lesson = '[[lessons]]\ntitle = "Ü"\npage = "decode"\n[[lessons.steps]]\nset.p = {}\n'
    text = 'title = "All"\n' + lesson.format(2) + lesson.format(3)
    assert len({each.name for each in read_course(text).lessons}) == 2
    with pytest.raises(InputError, match="line 11: p: rule filter"):
        read_course(text.replace("p = 3", "p = 0"))
    with pytest.raises(InputError, match=r"line 12: this has no steps.*\[\[lessons.steps]]"):
        read_course(text + '[[lessons]]\ntitle = "Empty"\n')


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_reads_the_same(tmp_path, encoding):
    (tmp_path / "week.toml").write_bytes(WEEK.replace("\n", "\r\n").encode(encoding))
    assert load_course(tmp_path / "week.toml").lessons == read_course(WEEK).lessons


@pytest.mark.parametrize(
    "file", [*sorted(ASSETS.glob("lessons/*.toml")), ASSETS / "site" / "example.toml"], ids=lambda file: file.name
)
def test_our_own_lessons_pass_the_checks(file):
    course = load_course(file)
    assert course.lessons[0].steps
    assert not course.notices
