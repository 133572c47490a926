"""Saving a vector, and decoding one that came from a file with no tree."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from dtk_core.base.errors import DtkError
from dtk_core.base.settings import Setting
from dtk_core.base.text import decode_text
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.decoders import RECORDS
from dtk_core.decoding.result import DecodeResult
from dtk_core.decoding.scale import fitting_decay
from dtk_core.decoding.vocabulary import read_sentences
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.encoding.storage import check_sentence_count, is_bare_array, vectors_from_bytes, vectors_to_bytes
from dtk_core.render.markdown import literal
from dtk_core.scenes.blocks import (
    Block,
    Button,
    Columns,
    Download,
    FileInput,
    Group,
    NewFile,
    Pick,
    Text,
    caption,
    row,
    warning,
)
from dtk_core.scenes.host import Upload
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.messages import error_blocks
from dtk_core.scenes.parameter import files_name
from dtk_core.scenes.shared.typed_trees import read_typed
from dtk_core.scenes.table import SETUP
from dtk_core.trees.grammars.grammar import Grammar
from dtk_core.trees.tree import Tree, escape_brackets

_VECTORS, _WORDS = "vector-upload", "vector-words-upload"


class _File(NamedTuple):
    vectors: Sequence[EncodedTree]
    is_bare: bool


class Given(NamedTuple):
    encoded: EncodedTree
    gold: Tree | None
    is_bare: bool
    """Whether the page's settings say how it was made."""
    blocks: Sequence[Block]
    """They take the tree input's place."""


def vector_values(encoded: EncodedTree) -> dict[str, object]:
    """The values with which the page shows a run's vector for its tree, as if it had been uploaded."""
    files = {files_name(_VECTORS): NewFile("the run's vectors", vectors_to_bytes([encoded])), files_name(_WORDS): ""}
    return {"vector": 1, "vector_gold": True, "vector_words": "", **files}


def missing_vector(inputs: Inputs) -> Iterator[Block]:
    if inputs["vector"]:
        yield warning(
            "This link was made for an uploaded vector. Upload its file under “Vector file”, below the chart."
        )


def given_vector(inputs: Inputs) -> Given | None:
    if not (inputs["vector"] and isinstance(file := _uploaded(inputs), _File)):
        return None
    inputs.link.leave_out("The uploaded vector is not in the link: send its file too.")
    count, record = len(file.vectors), RECORDS[inputs["decoder"]]
    number = min(max(int(inputs["vector"][:9]), 1), count) if inputs["vector"].isdecimal() else 1
    encoded = file.vectors[number - 1]
    if file.is_bare:
        encoded = replace(encoded, encoder=replace(inputs.encoder, d=encoded.d), binarized=record.needs_binary)
    gold = read_typed(inputs["tree"], inputs["clean"]).tree if inputs["vector_gold"] else None
    gold = gold if gold and gold.words == encoded.words else None
    origin = f"From {inputs.files(_VECTORS)[0].name}" + ", which holds no tree" * (not gold)
    advice = ". For a bare array, set these under “More settings”." * file.is_bare
    words, about_words = _words(inputs, file.vectors, number)
    parts: list[Block] = [Group([caption(literal(f"{origin}: {_described(encoded)}{advice}")), *about_words], gap=None)]
    if count > 1:
        among = Setting("vector", "vector", 1, 1, count, "")
        label = f"Vector, of {count:,}"
        parts.append(inputs.control("vector", "number", label=label, value=number, setting=among, width=150))
    blocks: list[Block] = [row(*parts, Button("Back to trees", {"vector": "", "step": ""}), align="bottom")]
    if not words and record.needs_words:
        blocks.append(Text(f"{record.title} needs the sentence's words, so this uses the wordless decoder.", "info"))
        encoded = replace(encoded, binarized=encoded.binarized and not file.is_bare)
    return Given(replace(encoded, words=words), gold, file.is_bare, blocks)


def _words(inputs: Inputs, vectors: Sequence[EncodedTree], number: int) -> tuple[tuple[str, ...], list[Block]]:
    """The vector's own, or else those from the file of sentences, or else those that are typed."""
    words, sentences = vectors[number - 1].words, inputs.read_files(_WORDS, _read_sentences)
    if isinstance(sentences, DtkError):
        return words, [*error_blocks(sentences)]
    if sentences and not words:
        try:
            check_sentence_count(vectors, sentences, inputs.files(_WORDS)[0].name)
        except DtkError as error:
            return words, [*error_blocks(error)]
        words = sentences[number - 1]
    if words:
        return words, [Text(" ".join(words), "verbatim")]
    return tuple(escape_brackets(inputs["vector_words"]).split()), [inputs.control("vector_words")]


def grammar_hint(attempt: Attempt, result: DecodeResult) -> Iterator[Block]:
    """An uploaded vector has no tree whose rules or labels could be checked against the grammar."""
    if attempt.gold or result.verified or attempt.noise or attempt.record.needs_counts:
        return
    if result.tree and not attempt.record.keeps_helpers and (lam := fitting_decay(result.tree, attempt.encoded)):
        yield warning(f"This vector seems to have been made with decay (λ) {lam:g}. Set that under “More settings”.")
        return
    if attempt.words and result.is_far_off:
        yield warning("No tree that was found is near this vector. If a model predicted it, choose the PCFG decoder.")
    if result.is_noise:
        return
    if attempt.record.needs_rules:
        yield warning("This decoder needs the tree's rules. Give them under “Grammar”, or choose the residual decoder.")
    elif attempt.encoded.labels is None:
        yield warning("This file does not list its labels. If they are not English ones, give them under “Grammar”.")


def vector_file_block(inputs: Inputs, encoded: EncodedTree, tree: Tree | None) -> Block:
    labels = Grammar.from_trees([tree]).inventory if tree else None
    first = ", ".join(f"{value:+.3f}" for value in encoded.vector[:6])
    saving: list[Block] = [
        Text("**Take this vector with you**"),
        Text(f"[{first}{', …' * (encoded.d > 6)}]", "verbatim"),
        caption(
            f"The file holds {_described(encoded)}, the words and the list of labels. It holds no tree. "
            "`dtk decode` reads it too. The numbers alone give the sentence away, so share them as you would the text."
        ),
        Download("Download the vector", "vector.npz", lambda: vectors_to_bytes([encoded], labels)),
    ]
    return Columns([1, 1], [saving, _loading(inputs)], "large")


def _loading(inputs: Inputs) -> Iterator[Block]:
    yield Text("**Decode a vector from a file**")
    yield FileInput(_VECTORS, "A file from this page or `dtk encode`, or a bare .npy array", lambda: _first(inputs))
    if isinstance(file := _uploaded(inputs), DtkError):
        yield from error_blocks(file)
    elif file and not file.vectors[0].words:
        yield FileInput(_WORDS, "Their sentences, one a line, for the decoders that need them")
    if isinstance(file, _File) and not inputs["vector"]:
        yield Button("Decode it", _first(inputs))


def _described(encoded: EncodedTree) -> str:
    kind = (
        ("" if encoded.lexicalized else ", unlexicalised")
        + ", spelled" * encoded.encoder.spelled
        + (", binarised" if encoded.binarized else "")
    )
    return f"{encoded.d:,} numbers, made with decay (λ) {encoded.lam:g} and seed {encoded.seed}{kind}"


def _uploaded(inputs: Inputs) -> _File | DtkError | None:
    return inputs.read_files(_VECTORS, _read_vectors)


def _read_vectors(upload: Upload | None = None) -> _File | None:
    if upload is None:
        return None
    data = upload.data
    return _File(vectors_from_bytes(data, upload.name), is_bare_array(data))


def _read_sentences(upload: Upload | None = None) -> list[tuple[str, ...]]:
    return read_sentences(decode_text(upload.data, upload.name).text, upload.name) if upload else []


def _first(inputs: Inputs) -> Pick:
    if not isinstance(file := _uploaded(inputs), _File):
        return {}
    # A decoder that needs no rules reads a vector whether or not its tree was binarised.
    has_words = bool(file.vectors[0].words)
    decoder = next(each for each in RECORDS.values() if not each.needs_rules and each.needs_words == has_words)
    untouched = {name: SETUP[name].default for name in ("noise", "bits", "dropped")}
    fresh = {"step": "", "vector_words": "", "vector_gold": False, "view": "trees"}
    return {"vector": 1, "decoder": decoder.name, **untouched, **fresh}
