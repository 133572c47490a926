"""From a homework's pages to its marks."""

import csv
import json

import pytest

from dtk_core.cli.main import main
from dtk_core.teaching.courses.reading import load_course
from tests.questions.students import UNIT, Student, cells_of, trees_of


@pytest.fixture(scope="module")
def homework():
    return load_course(UNIT).lessons[1]


def _done(homework, name):
    student, grammar = Student(homework, name), homework.questions[0].cfg
    student.fill(cells_of(grammar, student.words))
    student.open(1).answer(str(len(trees_of(grammar, "S", student.words))))
    student.open(2).answer(max(trees_of(grammar, "S", student.words), key=lambda each: each[1])[0])
    student.open(3).answer(f"{sum(value for _, value in trees_of(grammar, 'S', student.words)):.4g}")
    student.open(4).answer("S -> 'a' S 'b' | 'a' 'b'")
    return student.open(5).answer("3")


def _marked(folder, files):
    (folder / "in").mkdir()
    for name, content in files.items():
        (folder / "in" / name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    with pytest.raises(SystemExit) as ended:
        main(["mark", str(UNIT), str(folder / "in"), "-o", str(folder / "marks.csv")])
    assert not ended.value.code
    return {row["student"]: row for row in csv.DictReader((folder / "marks.csv").read_text("utf-8-sig").splitlines())}


def test_planted_mistakes_cost_what_they_should(homework, tmp_path, capsys):
    careless = _done(homework, "s3")
    cells = cells_of(homework.questions[0].cfg, careless.open(0).words)
    careless.fill([*cells[:-1], []]).open(1).answer("99").open(5).answer("2")
    assert "✓" not in careless.said
    files = {"1": _done(homework, " s1").hand_in(), "2": _done(homework, "=s2").hand_in(), "3": careless.hand_in()}
    rows, filled = _marked(tmp_path, files), sum(map(bool, cells))
    assert {name: float(row["total"]) for name, row in rows.items()} == pytest.approx(
        {"S1": 12, "'=S2": 12, "S3": round(4 * (filled - 1) / filled, 2) + 6}
    )
    assert "counted too many (1)" in capsys.readouterr().out


def test_variants_follow_the_id(homework):
    assert len({Student(homework, f"s{number}").words for number in range(10)}) >= 5
    assert Student(homework, "ab 1").words == Student(homework, "AB1").words


def test_bad_files_are_named_and_stop_no_other(homework, tmp_path, capsys):
    good = _done(homework, "s1").hand_in()
    bad = {
        "cut": json.dumps(good)[:90],
        "foreign": good | {"student": "s4", "homework": "Other", "answers": {}},
        "later": good | {"version": 2},
        "misshapen": good | {"answers": {"k": [1]}},
        "repeated": good,
        "second": Student(homework, "S1").hand_in(),
    }
    rows = _marked(tmp_path, {"a": good | {"total": 99}, "copied": good | {"student": "s9"}, **bad})
    notices = capsys.readouterr().err
    assert all(f"{name}: not marked" in notices for name in bad)
    assert (set(rows), float(rows["S1"]["total"])) == ({"S1", "S9"}, 12)
    assert "other answers" in rows["S1"]["notes"]
    assert "another ID's sentence" in rows["S9"]["notes"]
