import io
import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtk_core import Encoder, InputError, LimitError, decode, load_vectors, read_tree, save_vectors
from dtk_core.encoding.storage import vectors_from_bytes, vectors_to_bytes

TREE = read_tree("(S (NP (N 猫) (N <b>)) (VP (V dort)) (. .))")
SAVED = vectors_to_bytes([Encoder(16).encode(TREE)])


def rewritten(header_changes=None, save=np.savez, **arrays):
    parts = dict(np.load(io.BytesIO(SAVED)))
    header = {**json.loads(parts["header"].tobytes()), **(header_changes or {})}
    file = io.BytesIO()
    save(file, **{**parts, "header": np.frombuffer(json.dumps(header).encode(), np.uint8), **arrays})
    return file.getvalue()


def test_everything_but_the_tree_comes_back(tmp_path):
    encoded = Encoder(64, 0.5, 9, lexicalized=False).encode(TREE, binarize=True)
    save_vectors(tmp_path / "v.npz", [encoded, encoded])
    _, loaded = load_vectors(tmp_path / "v.npz")
    assert (loaded.words, loaded.encoder, loaded.binarized) == (TREE.words, encoded.encoder, True)
    assert np.array_equal(loaded.vector, encoded.vector)
    assert b"VP" not in np.load(tmp_path / "v.npz")["header"].tobytes()


def test_a_file_of_version_1_still_decodes():
    (encoded,) = load_vectors(Path(__file__).with_name("vectors-v1.npz"))
    result = decode(encoded, "cyk+")
    assert (str(result.tree), result.verified) == ("(S (NP (PRP I)) (VP (VBD slept)))", True)


def test_a_models_own_vectors_can_take_their_place():
    (loaded,) = vectors_from_bytes(rewritten(save=np.savez_compressed, vectors=np.ones((1, 16), ">f8")))
    assert loaded.vector.tolist() == [1] * 16


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"(S (N x))", "not a file of vectors"),
        (SAVED[:-30], "damaged"),
        (rewritten({"version": 3}), "newer"),
        (rewritten({"words": [["a"], ["b"]]}), "one row"),
        (rewritten({"words": [[1]]}), "words"),
        (rewritten({"encoder": {"d": 16}}), "settings"),
        (rewritten(vectors=np.ones((1, 8))), "vector size"),
        (rewritten(vectors=np.full((1, 16), np.inf)), "not finite"),
        (rewritten(vectors=np.array([[print] * 16], object)), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_named_with_their_cause(data, cause):
    with pytest.raises(InputError, match=f"^v.npz.*{cause}"):
        vectors_from_bytes(data, "v.npz")


def test_a_file_that_unpacks_hugely_is_refused():
    with pytest.raises(LimitError):
        vectors_from_bytes(rewritten(save=np.savez_compressed, vectors=np.zeros((1, 2**21))))


@settings(max_examples=300)
@given(st.lists(st.tuples(st.integers(0, len(SAVED) - 1), st.integers(0, 255)), min_size=1, max_size=3))
def test_damage_is_refused_or_harmless(changes):
    data = bytearray(SAVED)
    for place, value in changes:
        data[place] = value
    try:
        (loaded,) = vectors_from_bytes(bytes(data), "v.npz")
    except InputError as error:
        assert error.source == "v.npz"
    else:
        assert np.array_equal(loaded.vector, Encoder(16).encode(TREE).vector)
