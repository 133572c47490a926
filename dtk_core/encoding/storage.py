"""Saved vectors: an .npz file with the vectors, their words and the encoder's settings. No trees, and no pickle.

A bare .npy array is read too, with the settings given beside it.
"""

import io
import zipfile
import zlib
from collections.abc import Sequence, Sized
from dataclasses import replace
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np

from dtk_core.base.errors import InputError, WrongType
from dtk_core.base.limits import LABELS, Limit
from dtk_core.base.saving import FileFormat, write_whole
from dtk_core.base.text import read_bytes, source_name
from dtk_core.encoding.encoder import EncodedTree, Encoder
from dtk_core.encoding.settings import DIMENSION
from dtk_core.trees.grammars.grammar import Labels
from dtk_core.trees.tree import escape_brackets

VECTORS_FORMAT = FileFormat("dtk-vectors", 2, "a file of vectors from `dtk encode` or the Decode page")
"""Version 2 is for spelled vectors, which a reader of version 1 would misread."""
VECTOR_BYTES = Limit(2 * 2**30, "bytes of vectors in one file")
_ARRAY_MAGIC = b"\x93NUMPY"
_DAMAGE = (zipfile.BadZipFile, zlib.error, TokenError, OSError, EOFError, RuntimeError, SyntaxError, ValueError)


def vectors_to_bytes(encoded: Sequence[EncodedTree], labels: Labels | None = None) -> bytes:
    file = io.BytesIO()
    np.savez(file, **_arrays(encoded, labels))
    return file.getvalue()


def save_vectors(path: str | Path, encoded: Sequence[EncodedTree], labels: Labels | None = None) -> None:
    """With `labels`, as `Grammar.from_trees(trees).inventory`, the file can be decoded whatever its labels are."""
    arrays = _arrays(encoded, labels)
    with write_whole(path) as file:
        np.savez(file, **arrays)


def load_vectors(path: str | Path, encoder: Encoder | None = None, binarized: bool = False) -> list[EncodedTree]:
    return vectors_from_bytes(read_bytes(path, VECTOR_BYTES), source_name(path), encoder, binarized)


def vectors_from_bytes(
    data: bytes, source: str | None = None, encoder: Encoder | None = None, binarized: bool = False
) -> list[EncodedTree]:
    """`encoder` and `binarized` say how a bare array was made, whose shape gives d. A saved file knows its own."""
    if is_bare_array(data):
        return _bare_vectors(data, source, encoder or Encoder(), binarized)
    return _saved_vectors(data, source)


def is_bare_array(data: bytes) -> bool:
    return data.startswith(_ARRAY_MAGIC)


def with_sentences(
    vectors: Sequence[EncodedTree], sentences: Sequence[tuple[str, ...]], source: str | None = None
) -> list[EncodedTree]:
    """Each vector with the words of its sentence. `source` is where the sentences come from."""
    check_sentence_count(vectors, sentences, source)
    paired = []
    for number, (vector, words) in enumerate(zip(vectors, sentences, strict=True), 1):
        if vector.words and tuple(map(escape_brackets, vector.words)) != tuple(map(escape_brackets, words)):
            raise InputError(f"sentence {number:,} has other words than were saved with vector {number:,}", source)
        try:
            paired.append(vector if vector.words else replace(vector, words=words))
        except InputError as error:
            raise type(error)(f"sentence {number:,}: {error.cause}", source) from error
    return paired


def check_sentence_count(vectors: Sequence[EncodedTree], sentences: Sized, source: str | None = None) -> None:
    if len(sentences) != len(vectors):
        counts = f"{len(sentences):,} against {len(vectors):,} of {vectors[0].d:,} numbers each"
        raise InputError(f"there must be one sentence for each vector, and there are {counts}", source)


def _bare_vectors(data: bytes, source: str | None, encoder: Encoder, binarized: bool) -> list[EncodedTree]:
    try:
        array = _array(data)
    except _DAMAGE as error:
        raise InputError("this array is damaged, or holds Python objects in place of numbers", source) from error
    if array.dtype.kind not in "fiub" or array.ndim not in (1, 2) or not array.size:
        cause = f"the array must hold a row of real numbers for each vector, not {array.dtype} of shape {array.shape}"
        raise InputError(cause, source)
    if not DIMENSION.low <= array.shape[-1] <= DIMENSION.high:
        sizes = f"{DIMENSION.low} to {DIMENSION.high:,} numbers"
        raise InputError(f"each row must be one vector of {sizes}, and the array has shape {array.shape}", source)
    VECTOR_BYTES.check(4 * array.size, source)
    encoder = replace(encoder, d=array.shape[-1])
    encoded: list[EncodedTree] = []
    try:
        for row in np.atleast_2d(array):
            # A tree's vector has no mean, so one is an offset, such as unsigned numbers and bits have.
            with np.errstate(all="ignore"):
                centred = row - row.mean(dtype=np.float64)
            encoded.append(EncodedTree(centred, (), encoder, binarized))
    except InputError as error:
        raise type(error)(f"vector {len(encoded) + 1}: {error.cause}", source) from error
    return encoded


def _saved_vectors(data: bytes, source: str | None) -> list[EncodedTree]:
    header, vectors = _unpack(data, source)
    sentences, settings, binarized = header.get("words"), header.get("encoder"), header.get("binarized")
    if not (isinstance(sentences, list) and all(map(_is_sentence, sentences))):
        raise InputError("its list of words is damaged", source)
    if not (isinstance(settings, dict) and settings.keys() - {"spelled"} == Encoder().recorded.keys()) or not all(
        isinstance(switch, bool) for switch in (binarized, settings["lexicalized"], settings.get("spelled", False))
    ):
        raise InputError("its encoder settings are damaged", source)
    if vectors.dtype.kind != "f" or vectors.ndim != 2 or len(vectors) != len(sentences) or not sentences:
        cause = f"`vectors` must hold one row of real numbers for each of its {len(sentences):,} sentences"
        raise InputError(f"{cause}, not {vectors.dtype} values of shape {vectors.shape}", source)
    labels = _labels(header["labels"], source) if "labels" in header else None
    encoded: list[EncodedTree] = []
    try:
        encoder = Encoder(**settings)
        for vector, words in zip(vectors, sentences, strict=True):
            encoded.append(EncodedTree(vector, tuple(words), encoder, bool(binarized), labels))
    except InputError as error:
        raise type(error)(f"vector {len(encoded) + 1}: {error.cause}", source) from error
    return encoded


def _arrays(encoded: Sequence[EncodedTree], labels: Labels | None) -> dict[str, Any]:
    if isinstance(encoded, EncodedTree):
        raise WrongType("expected a list of EncodedTree, not a single one; put it in a list")
    for stranger in (one for one in encoded if not isinstance(one, EncodedTree)):
        raise WrongType.of(stranger, "vectors from Encoder.encode")
    if len({(one.encoder, one.binarized) for one in encoded}) != 1:
        raise InputError("a file holds one or more vectors, all made with the same settings")
    first = encoded[0]
    VECTOR_BYTES.check(len(encoded) * first.vector.nbytes)
    header = {"encoder": first.encoder.recorded, "binarized": first.binarized, "words": [one.words for one in encoded]}
    if labels := labels or first.labels:
        header["labels"] = labels._asdict()
    text = VECTORS_FORMAT.dumps(header, version=2 if first.encoder.spelled else 1)
    return {
        "header": np.frombuffer(text.encode("utf-8"), np.uint8),
        "vectors": np.stack([one.vector for one in encoded]).astype("<f4", copy=False),
    }


def _unpack(data: bytes, source: str | None) -> tuple[dict[str, Any], np.ndarray]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # Real vectors hardly compress, so a file that unpacks to many times its size holds none.
            room = Limit(8 * len(data) + 2**22, "bytes after decompression")
            room.check(sum(member.file_size for member in archive.infolist()), source)
            header, vectors = (_array(archive.read(f"{name}.npy")) for name in ("header", "vectors"))
        text = header.tobytes().decode("utf-8")
    except InputError:
        raise
    except (KeyError, *_DAMAGE) as error:
        cause = f"this is not {VECTORS_FORMAT.description}, or it is damaged; save a bare array with numpy.save"
        raise InputError(cause, source) from error
    return VECTORS_FORMAT.loads(text, source), vectors


def _array(data: bytes) -> np.ndarray:
    """Unlike `np.load`, this allocates nothing on the word of the array's header."""
    file = io.BytesIO(data)
    first_version = np.lib.format.read_magic(file) == (1, 0)
    read_header = np.lib.format.read_array_header_1_0 if first_version else np.lib.format.read_array_header_2_0
    shape, by_column, kind = read_header(file)
    return np.frombuffer(data, kind, offset=file.tell()).reshape(shape, order="F" if by_column else "C")


def _labels(saved: Any, source: str | None) -> Labels:
    if not (isinstance(saved, dict) and all(_is_sentence(saved.get(kind)) for kind in Labels._fields)):
        raise InputError("its list of labels is damaged", source)
    LABELS.check(len({*saved["tags"], *saved["phrases"]}), source)
    return Labels(tuple(saved["tags"]), tuple(saved["phrases"]))


def _is_sentence(words: object) -> bool:
    return isinstance(words, list) and all(isinstance(word, str) and word for word in words)
