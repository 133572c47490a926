import csv
import gzip
import io
import json
import re
import zipfile
from collections import Counter
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtk_core.base import limits
from dtk_core.base.errors import InputError, LimitError
from dtk_core.base.tables.reading import AmbiguityError, Layout
from dtk_core.experiments.tasks.labelled import read_examples
from dtk_core.experiments.tasks.pairs import read_pairs

ROWS = [
    ("A man is playing a guitar.", "A man plays the guitar, loudly.", 4.5),
    ("None", "The café opened; nobody came.", 0.25),
    ('"Hello," she said.', 'She said "hello.', 3.0),
    ('"It is five feet tall.', "NA", 1.75),
    ("=1+1 is a sum.", 'It ends in a quote."', 2.0),
]


def read(content, *layout, **columns):
    data = content if isinstance(content, bytes) else content.encode()
    return [pair[:3] for pair in read_pairs(data, "pairs", *layout, **columns).pairs]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cell in (cell for row in sheet for cell in row if cell.data_type == "f"):
            cell.data_type = "s"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


@st.composite
def saved_tables(draw):
    """ROWS, shuffled, in one of the ways that people save a table."""
    rows = draw(st.permutations(ROWS))
    form = draw(st.sampled_from(["raw", "\t", ",", ";", "xlsx"]))
    comma = form != "xlsx" and draw(st.booleans())
    table = [[a, b, str(gold).replace(".", ",") if comma else gold] for a, b, gold in rows]
    if header := draw(st.sampled_from([None, ["Sentence 1", "Sentence 2", "Score"], ["uno", "due", "voto medio"]])):
        table.insert(0, header)
    if draw(st.booleans()):
        table = [[row[2], *row[:2]] for row in table]
    if draw(st.booleans()):
        table = [["", *row] for row in table]
    blank = [""] * len(table[0]) if draw(st.booleans()) else []
    for _ in range(draw(st.integers(0, 2))):
        table.insert(draw(st.integers(0, len(table))), blank)
    if draw(st.booleans()):
        table.insert(0, ["Ratings, spring term", *blank[1:]])
    if form == "xlsx":
        return rows, workbook(data=table)
    out = io.StringIO()
    ending = draw(st.sampled_from(["\n", "\r\n"]))
    if form == "raw":
        out.write(ending.join("\t".join(map(str, row)) for row in table))
    else:
        quoting = draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
        csv.writer(out, delimiter=form, quoting=quoting, lineterminator=ending).writerows(table)
    data = out.getvalue().encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"])))
    return rows, gzip.compress(data, mtime=0) if draw(st.booleans()) else data


@settings(max_examples=200)
@given(saved_tables())
def test_every_ordinary_form_reads_as_the_clean_file(saved):
    rows, data = saved
    assert read(data) == rows


@settings(max_examples=100)
@given(st.integers(0, 8), st.integers(0, 40), st.integers(0, 8), st.text('"\t,;|\n:= 1aé', max_size=6))
def test_damage_to_one_row_leaves_the_others_or_is_placed(row, place, length, noise):
    rows = [(f"The dog bit {n} men.", f"It rained for {n} days.", n * 7 % 9 / 2) for n in range(10)]
    lines = ["first\tsecond\tscore", *("\t".join(map(str, each)) for each in rows)]
    lines[row + 1] = lines[row + 1][:place] + noise + lines[row + 1][place + length :]
    try:
        found = read("\n".join(lines))
    except InputError as error:
        assert row + 2 <= error.line <= row + 2 + noise.count("\n")
    else:
        assert set(rows) - {rows[row]} <= set(found)


def test_any_short_text_gives_its_own_words_or_a_message():
    accepted = Counter()

    @settings(max_examples=200)
    @given(st.lists(st.sampled_from([*'"\t,;|\n:- 1.', "a b c", "d e f\t", "g h,", "2\t"]), max_size=12).map("".join))
    def check(text):
        with suppress(InputError):
            assert all(word in text for pair in read(text) for word in re.findall(r"\w+", " ".join(pair[:2])))
            accepted["pairs"] += 1
        with suppress(InputError):
            assert all(one.label and one.text for one in read_examples(text.encode(), "x").examples)
            accepted["examples"] += 1

    check()
    assert min(accepted["pairs"], accepted["examples"]) >= 10


def test_a_quoted_cell_may_hold_a_line_break():
    found = read_pairs(b'a b c,"d e\nf",1\ng h i,j k l,2\nm n o,p q r,3\n', "x").pairs
    assert [(pair.second, pair.line) for pair in found] == [("d e f", 1), ("j k l", 3), ("p q r", 4)]


@pytest.mark.parametrize("header", ["", "one\tother\n", "sentence_A\tsentence_B\n"])
def test_pairs_without_scores(header):
    found = read(header + "The dog bit him.\tHe was bitten.\nIt rains a lot\tIt is wet outside\n")
    assert found == [("The dog bit him.", "He was bitten.", None), ("It rains a lot", "It is wet outside", None)]


def test_row_numbers_and_genres_are_not_scores_or_sentences():
    text = "".join(f"{row}\tnews\t{row % 3}.5\tThe dog bit him.\tHe was bitten.\n" for row in range(1, 9))
    assert read(text)[:2] == [("The dog bit him.", "He was bitten.", 1.5), ("The dog bit him.", "He was bitten.", 2.5)]


@pytest.mark.parametrize("named", [{}, {"first": "6", "second": "7", "score": "5"}])
def test_the_sts_benchmarks_layout(named):
    sources = ["", "", "\tNews Monitor (http://a.example)\tAuthor: A. Writer.", "", "\tb.example"]
    text = "".join(
        f"main-news\theadlines\t2015\t{7 * place:04}\t{gold:.3f}\t{a}\t{b}{source}\n"
        for place, ((a, b, gold), source) in enumerate(zip(ROWS, sources, strict=True))
    )
    assert read(text, **named) == ROWS
    assert "after column 7 were ignored, in 2 of 5" in read_pairs(text.encode(), "x", **named).notices[0].text


@pytest.mark.parametrize(
    ("header", "ids", "outcome"),
    [
        (",sentence1,sentence2\n", (61, 7, 28), "none"),
        ("#,sentence1,sentence2\n", (3, 1, 2), "none"),
        ("qid,s1,s2\n", (5, 5, 2), "none"),
        ("", ("001", "004", "002"), "none"),
        ("", (61, 7, 28), "asked"),
        ("ref,s1,s2\n", (1001, 1001, 1002), "asked"),
        ("", (1, 2, 3), "told"),
        ("length,s1,s2\n", (3, 3, 4), "told"),
    ],
)
def test_an_id_is_never_the_gold_score_without_a_word(header, ids, outcome):
    text = header + "".join(f"{one},A dog ran.,It rains now.\n" for one in ids)
    if outcome == "asked":
        with pytest.raises(AmbiguityError, match="gold score"):
            read(text)
        return
    found = read_pairs(text.encode(), "x")
    assert [pair.gold for pair in found.pairs] == ([None] * 3 if outcome == "none" else list(ids))
    assert ("not used" if outcome == "none" else "taken as the gold score") in found.notices[-1].text


RECORDS = [{"id": 9 - place, "meta": {"gold": gold}, "one": a, "other": b} for place, (a, b, gold) in enumerate(ROWS)]


@pytest.mark.parametrize(
    "text",
    [
        "\r\n\n".join(map(json.dumps, RECORDS)),
        "\n".join(map(json.dumps, ROWS)),
        json.dumps(RECORDS, indent=1),
        json.dumps({"name": "pairs", "data": RECORDS}),
        json.dumps({key: {place: record[key] for place, record in enumerate(RECORDS)} for key in RECORDS[0]}),
    ],
)
def test_json_is_read_by_its_keys(text):
    assert read(text) == ROWS


def test_a_strict_workbook_with_line_breaks_in_its_cells():
    usual, strict = zipfile.ZipFile(io.BytesIO(workbook(data=ROWS))), io.BytesIO()
    with zipfile.ZipFile(strict, "w") as archive:
        for name in usual.namelist():
            part = usual.read(name).replace(b"man is", b"man_x000D_\nis")
            part = re.sub(
                rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006", rb"purl.oclc.org/ooxml/\1", part
            )
            archive.writestr(name, part)
    assert read(strict.getvalue()) == ROWS


def test_two_columns_of_numbers_are_asked_about():
    text = "ann,bob,s1,s2\n1,2,A dog ran.,A cat ran.\n4,5,It rains.,It pours.\n"
    with pytest.raises(AmbiguityError) as asked:
        read(text)
    assert (asked.value.option, list(asked.value.choices)) == ("score", ["1", "2", "none"])
    assert [[row[2] for row in read(text, score=answer)] for answer in ("1", "Bob", "none")] == [
        [1, 4], [2, 5], [None, None],
    ]  # fmt: skip


def test_three_columns_of_sentences_are_asked_about_in_turn():
    text = "1\tA dog ran.\tA cat ran.\tA cow ran.\n"
    for answers, option in [({}, "first"), ({"first": "4"}, "second")]:
        with pytest.raises(AmbiguityError) as asked:
            read(text, **answers)
        assert asked.value.option == option
    assert read(text, first="4", second="2") == [("A cow ran.", "A dog ran.", 1)]


def test_a_sheet_of_notes_is_passed_over_and_a_second_table_is_asked_about():
    assert read(workbook(notes=[["Read me"]], data=ROWS)) == ROWS
    both = workbook(old=ROWS[:2], new=ROWS)
    with pytest.raises(AmbiguityError, match="which sheet"):
        read(both)
    assert read(both, Layout(sheet="old")) == ROWS[:2]


def test_gaps_are_reported_with_their_lines():
    found = read_pairs(b"1\tA dog ran.\tA cat ran.\n2\tA cow ran.\t\nn/a\tIt rains.\tIt pours.\n", "x")
    assert [pair.gold for pair in found.pairs] == [1, None]
    assert [notice.line for notice in found.notices] == [2, 3]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("score,sentence1,sentence2\n", "no rows under it"),
        ("Just one sentence here.\nAnd another.\n", "only one column"),
        ("1\tA dog ran.\n2\tA cat ran.\n", "needs two columns of sentences"),
        ("1,A b c.,D e f.\nhigh,G h i.,J k l.\n3,M n o.,P q r.\n", 'line 2: the score "high" is not a number'),
        ("1,A b c.,D e f.\n2,Well, no.,J k l.\n3,M n o.,P q r.\n", "line 2: has 4 cells where other rows have 3"),
        ("1\tA b c.\tD e f.\n2\tA b\tc d.\tJ k l.\n3\tM n o.\tP q r.\n", "line 2: has 4 cells"),
        ('{"a": "A b.", "b": "C d."}\n{"a": "E f.", b}', "line 2, column 15: is not valid JSON"),
        ("1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_\n\n", "this is CoNLL-U"),
        ("850;A b c.;D e f.\n1,200;G h i.;J k l.\n", "line 2: .* thousands separator"),
        (b"\xd0\xcf\x11\xe0 old", "old .xls workbook"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_a_bad_table_gets_its_cause(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_limits(monkeypatch):
    with pytest.raises(LimitError, match="columns"):
        read("a," * 300)
    monkeypatch.setattr(limits, "ROWS", limits.Limit(3, "rows"))
    with pytest.raises(LimitError, match="rows"):
        read("1\ta b\tc d\n" * 4)
    monkeypatch.setattr(limits, "DECOMPRESSED_BYTES", limits.Limit(1000, "bytes after decompression"))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", " " * 2000)
    with pytest.raises(LimitError, match="after decompression"):
        read(packed.getvalue())


def test_semeval_files_keep_every_row_and_quote(shared_data):
    data = (shared_data / "sts" / "tune" / "2012-MSRpar.tsv").read_bytes()
    cells = [line.split("\t") for line in data.decode().split("\n") if line]
    assert read(data) == [(" ".join(a.split()), " ".join(b.split()), float(gold)) for gold, a, b in cells]
