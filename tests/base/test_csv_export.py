import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtk_core.base.tables.csv_export import csv_bytes, without_guard


def cells_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+1", "-LRB-", "@SUM(A1)", "\t=1+1", " =1"])
def test_text_that_a_spreadsheet_would_run_is_guarded(text):
    assert cells_of(csv_bytes([text], [[text]])) == [[f"'{text}"]] * 2


def test_numbers_stay_numbers_and_gaps_stay_empty():
    assert cells_of(csv_bytes("abcd", [[-0.5, 3, None, float("nan")]]))[1] == ["-0.5", "3", "", ""]


@given(st.text("='+-@ a\",\né", max_size=6))
def test_the_guard_comes_off_again(text):
    assert without_guard(cells_of(csv_bytes(["a", "b"], [[text, 1]]))[1][0]) == text
