import gzip
import io
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtk_core.base.errors import InputError, LimitError
from dtk_core.base.limits import Limit
from dtk_core.language.spaces import TableSpace, read_space, write_space

KEYS = ["the", "café", "bear::n", "1990", "#"]
MATRIX = np.random.default_rng(0).normal(size=(5, 4)).astype(np.float32)


def glove(keys=KEYS, matrix=MATRIX, between=" ", end="\n"):
    return "".join(between.join([key, *map(repr, row.tolist())]) + end for key, row in zip(keys, matrix, strict=True))


def word2vec(keys=KEYS, matrix=MATRIX):
    return f"{len(keys)} {matrix.shape[1]}\n" + glove(keys, matrix, end=" \n")


def binary(keys=KEYS, matrix=MATRIX, end=b"\n"):
    rows = (key.encode() + b" " + row.astype("<f4").tobytes() + end for key, row in zip(keys, matrix, strict=True))
    return f"{len(keys)} {matrix.shape[1]}\n".encode() + b"".join(rows)


def kelp(keys=KEYS, matrix=MATRIX):
    return "".join(f"{k}\t1.0\t0\t{','.join(map(repr, row.tolist()))}\n" for k, row in zip(keys, matrix, strict=True))


FORMS = {
    "GloVe": glove().encode(),
    "word2vec text": word2vec().encode(),
    "word2vec binary": binary(),
    "binary without line ends": binary(end=b""),
    "KeLP": ("5 4 0 0\n" + kelp()).encode(),
    "KeLP without header": kelp().encode(),
    "tabs": glove(between="\t").encode(),
    "wide gaps and empty lines": ("\n" + glove(between="  ", end="\n\n")).encode(),
    "Windows": word2vec().replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": word2vec().replace("\n", "\r").encode(),
    "UTF-16": word2vec().encode("utf-16"),
    "Latin-1": word2vec().encode("latin-1"),
    "no last line end": glove().strip().encode(),
}


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_space(form, pack):
    space = read_space(pack(FORMS[form]))
    assert (space.keys, space.notices) == (KEYS, ())
    np.testing.assert_array_equal(space.matrix, MATRIX)


@pytest.mark.parametrize("write", [glove, word2vec, kelp])
def test_words_may_hold_spaces_and_numbers(write):
    keys = ["route 66", "new york", ". . .", "plain", "no\u00a0break"]
    space = read_space(write(keys).encode())
    assert space.keys == keys
    np.testing.assert_array_equal(space.matrix, MATRIX)


@pytest.mark.parametrize("write", [binary, lambda *table: gzip.compress(word2vec(*table).encode("utf-16"), 1)])
def test_rows_survive_the_edges_of_blocks(write):
    matrix = np.random.default_rng(1).integers(1, 99, size=(3000, 100)).astype(np.float32)
    keys = [f"wörd{number}" for number in range(3000)]
    space = read_space(io.BytesIO(write(keys, matrix)))
    assert space.keys == keys
    np.testing.assert_array_equal(space.matrix, matrix)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "holds no word vectors"),
        (b"3 2\n", "holds no word vectors"),
        ((793712314).to_bytes(4, "little") + bytes(50), r"fastText \.bin .* \.vec"),
        (b"PK\x03\x04", "zip archive"),
        (b"\x80\x04\x95", "pickle"),
        (b"Dear reader,\nhello\n", "line 1: expected a word and then its numbers"),
        (b"a 1 2 3\nb 1 2 3\nc 1 2\n", "line 3: expected a word and 3 numbers, but found 2"),
        (b"2 2\na 0.1 0.2\nb 0.1 0.2 0.3\n", "line 3: expected a word and 2 numbers, but found 3"),
        (b"a 1 2\nb 1 nan\n", "line 2: 'nan' is not a finite number"),
        (b"a 1 2\nb 1 1e99\n", "line 2: '1e99' is not a finite number"),
        (b"1 2\na 0,5 0,25\n", "line 2: .* with a point"),
        (binary()[:-6], "cut short or damaged in vector 5"),
        (binary(matrix=MATRIX * np.float32("inf")), "vector 1 holds a value"),
        (gzip.compress(binary())[:-9], "gzip data is damaged"),
        (b"1 99999\n", "too many numbers in one word vector"),
    ],
)
def test_faults_are_named(data, message):
    with pytest.raises(InputError, match=f"^my.vec.*{message}"):
        read_space(data, "my.vec")


def test_oddities_are_reported():
    space = read_space(b"9 2\na 1 0\na 0 1\nb 0 0\n")
    assert [notice.text[-3:] for notice in space.notices] == ["s 3", ": 1", ": 1"]
    found = space.vectors([("a", "n"), ("b", "n")])
    assert found.matrix.tolist() == [[1, 0], [0, 0]]
    assert found.unknown == (("b", "n"),)


def test_limits_stop_the_reading():
    with pytest.raises(LimitError, match="the limit is 4"):
        read_space(binary(), words=Limit(4, "words"))
    with pytest.raises(LimitError, match="after decompression"):
        read_space(gzip.compress(b"\n" * 10**6), numbers=Limit(100, "numbers"))
    with pytest.raises(LimitError, match="bytes in one line"):
        read_space(b"a" * 2**21)


def test_loading_takes_less_than_twice_the_matrix():
    row = b" " + np.ones(1000, "<f4").tobytes()
    data = b"8000 1000\n" + b"".join(b"w%d" % number + row for number in range(8000))
    tracemalloc.start()
    space = read_space(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * space.matrix.nbytes


@settings(max_examples=300)
@given(st.sampled_from(sorted(FORMS.values())), st.booleans(), st.data())
def test_damaged_files_are_read_or_refused(original, zipped, data):
    damaged = bytearray(gzip.compress(original, mtime=0) if zipped else original)
    for _ in range(data.draw(st.integers(1, 4))):
        start = data.draw(st.integers(0, len(damaged)))
        junk = st.binary(max_size=4) | st.sampled_from([b" ", b"\n", b"\t", b",", b"e99", b"\x0c", b"\xa0", b"0"])
        damaged[start : start + data.draw(st.sampled_from([0, 1, 5, 1000]))] = data.draw(junk)
    try:
        space = read_space(bytes(damaged), "my.vec")
    except InputError as error:
        assert error.source == "my.vec"
    else:
        assert space.matrix.shape == (len(space.keys), space.dimension)
        assert np.isfinite(space.vectors([(key, "") for key in space.keys]).matrix).all()


@pytest.mark.parametrize("name", ["space.vec", "space.vec.gz"])
def test_what_is_written_reads_back(tmp_path, name):
    write_space(TableSpace(KEYS, MATRIX), tmp_path / name)
    space = read_space(tmp_path / name)
    assert space.keys == KEYS
    np.testing.assert_allclose(space.matrix, MATRIX, rtol=1e-5)


def test_lookup_prefers_the_tagged_key_and_names_what_is_missing():
    space = TableSpace.from_mapping({"bear::n": [2, 0], "bear::v": [0, 3], "bear": [3, 4], "Paris": [-1, 0]})
    found = space.vectors([("bear", "n"), ("bear", "v"), ("bear", "j"), ("paris", "n"), ("yak", "n"), ("yak", "n")])
    np.testing.assert_allclose(found.matrix, [[1, 0], [0, 1], [0.6, 0.8], [-1, 0], [0, 0], [0, 0]], atol=1e-7)
    assert list(map(str, found.unknown)) == ["yak::n"]
    assert space.vectors([]).matrix.shape == (0, 2)
