import json

import pytest

from dtk_core.base.errors import InputError
from dtk_core.base.tables.reading import AmbiguityError
from dtk_core.experiments.tasks.labelled import read_examples

EXPECTED = [("LOC", "Where is the café, then ?"), ("HUM", "Who wrote Emma ?"), ("LOC", "Where is Peru ?")]
UIUC = "LOC:city Where is the café, then ?\nHUM:ind Who wrote Emma ?\nLOC:other Where is Peru ?\n"


def read(text, encoding="utf-8", **options):
    return [example[:2] for example in read_examples(text.encode(encoding), "questions", **options).examples]


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        UIUC,
        "My questions\r\n\r\n" + UIUC.replace("\n", " \r\n"),
        "LOC:city\tWhere is the café, then ?\nHUM:ind\tWho wrote Emma ?\nLOC:other\tWhere is Peru ?",
        'label,question\nLOC,"Where is the café, then ?"\nHUM,Who wrote Emma ?\nloc.,Where is Peru ?',
        "Where is the café, then ?;LOC\nWho wrote Emma ?;HUM\n;\nWhere is Peru ?;LOC",
        "LOC Where is the café, then ?\nHUM Who wrote Emma ?\nLOC Where is Peru ?",
        "__label__LOC , Where is the café, then ?\n__label__HUM Who wrote Emma ?\nWhere is Peru ? __label__LOC",
        "".join(json.dumps({"id": 7, "text": text.split(), "label": label}) + "\n" for label, text in EXPECTED),
        "".join(
            f"{label} |BS:q| {text} |ES| |BT:a| (LEX##x::n) |ET| |BT:b| (POS##X) |ET|\n" for label, text in EXPECTED
        ),
        "nr\tFrage\tKlasse\n1\tWhere is the café, then ?\tLOC\n2\tWho wrote Emma ?\tHUM\n3\tWhere is Peru ?\tLOC",
    ],
)
def test_ordinary_forms_read_alike(text, encoding):
    assert read(text, encoding) == EXPECTED


def test_fine_labels_on_request():
    assert [label for label, _ in read(UIUC, fine=True)] == ["LOC:city", "HUM:ind", "LOC:other"]


def test_labels_may_be_numbers_or_the_word_none():
    assert read("0,Where is it?\n1,Who is it?\n0,Where am I?")[1] == ("1", "Who is it?")
    assert read("None,Where is it?\nNA,Who is it?\nNone,None")[::2] == [("None", "Where is it?"), ("None", "None")]


def test_a_line_without_a_label_is_named():
    with pytest.raises(InputError, match=r"line 4: .*not a label"):
        read(UIUC + "What is this ?\n")


def test_two_columns_of_labels_are_asked_about():
    text = "LOC,easy,Where is it?\nLOC,hard,Where am I?\nHUM,easy,Who is it?"
    with pytest.raises(AmbiguityError, match="labels"):
        read(text)
    assert [label for label, _ in read(text, label="2")] == ["easy", "hard", "easy"]


def test_a_number_and_a_space_are_a_label_but_a_rows_first_word_is_not():
    assert read("0 Well, where?\n1 So, who?\n0 Now, where?\n") == [
        ("0", "Well, where?"), ("1", "So, who?"), ("0", "Now, where?"),
    ]  # fmt: skip
    assert read("who is it,HUM\nwho am I,HUM\nwho lives where,LOC")[2] == ("LOC", "who lives where")
    with pytest.raises(InputError, match="line 2: has 2 labels"):
        read("__label__a Go on\n__label__a __label__b Stop it")


def test_labelled_trees_stay_trees_and_a_pair_is_asked_about():
    assert read("+1 |BT| (S (N a)) |ET| 1:2 |EV|\n-1 |BT| (S(V(b))) |ET|") == [("+1", "(S (N a))"), ("-1", "(S(V(b)))")]
    pair = "+1 |BT| (S (N a)) |BT| (S (N b)) |ET|"
    with pytest.raises(AmbiguityError, match="which of each line's trees"):
        read(pair)
    assert read_examples(pair.encode(), "x", text="2").examples[0].text == "(S (N b))"
