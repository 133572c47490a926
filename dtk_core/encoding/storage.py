"""Saved vectors: an .npz file with the vectors, their words and the encoder's settings. No trees, and no pickle."""

import io
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np

from dtk_core.base.errors import InputError
from dtk_core.base.limits import LABELS, Limit
from dtk_core.base.saving import FileFormat, write_whole
from dtk_core.base.text import read_bytes, source_name
from dtk_core.encoding.encoder import EncodedTree, Encoder
from dtk_core.trees.grammar import Labels

VECTORS_FORMAT = FileFormat("dtk-vectors", 1, "a file of vectors from `dtk encode` or the Decode page")
VECTOR_BYTES = Limit(2 * 2**30, "bytes of vectors in one file")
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


def load_vectors(path: str | Path) -> list[EncodedTree]:
    return vectors_from_bytes(read_bytes(path, VECTOR_BYTES), source_name(path))


def vectors_from_bytes(data: bytes, source: str | None = None) -> list[EncodedTree]:
    header, vectors = _unpack(data, source)
    sentences, settings, binarized = header.get("words"), header.get("encoder"), header.get("binarized")
    if not (isinstance(sentences, list) and all(map(_is_sentence, sentences))):
        raise InputError("its list of words is damaged", source)
    if not (isinstance(settings, dict) and settings.keys() == asdict(Encoder()).keys()) or not (
        isinstance(binarized, bool) and isinstance(settings["lexicalized"], bool)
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
            encoded.append(EncodedTree(vector, tuple(words), encoder, binarized, labels))
    except InputError as error:
        raise type(error)(f"vector {len(encoded) + 1}: {error.cause}", source) from error
    return encoded


def _arrays(encoded: Sequence[EncodedTree], labels: Labels | None) -> dict[str, Any]:
    if len({(one.encoder, one.binarized) for one in encoded}) != 1:
        raise InputError("a file holds one or more vectors, all made with the same settings")
    first = encoded[0]
    VECTOR_BYTES.check(len(encoded) * first.vector.nbytes)
    header = {"encoder": asdict(first.encoder), "binarized": first.binarized, "words": [one.words for one in encoded]}
    if labels := labels or first.labels:
        header["labels"] = labels._asdict()
    return {
        "header": np.frombuffer(VECTORS_FORMAT.dumps(header).encode("utf-8"), np.uint8),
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
        raise InputError(f"this is not {VECTORS_FORMAT.description}, or it is damaged", source) from error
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
