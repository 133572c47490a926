"""Where word vectors come from: the language model, or a file that the visitor uploads. Never a path on the server."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from dtk_core.base.errors import DtkError, InputError
from dtk_core.base.limits import Limit
from dtk_core.base.wording import counted
from dtk_core.language.lemmas import Lemma
from dtk_core.language.spaces import NAMED, TableSpace, WordSpace, default_space, named_space, read_space
from dtk_core.render.markdown import literal
from dtk_core.scenes.blocks import Block, FileInput, Folded, NewFile, caption
from dtk_core.scenes.host import Host, Upload
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.messages import error_blocks, notice_blocks
from dtk_core.scenes.parameter import files_name

UPLOADED_WORDS = Limit(200_000, "words in an uploaded vector file")
UPLOADED_NUMBERS = Limit(20_000_000, "numbers in an uploaded vector file")
_CAPTIONS = {
    "static": "One vector for each word, from the MiniLM language model.",
    "context": "A word's vector depends on its sentence: a river bank is no savings bank.",
    NAMED: "Each dimension is named by a common word, so you can read what a phrase means.",
    "file": "word2vec text or binary, GloVe, fastText .vec or KeLP, gzipped or not.",
}
_EITHER = "From the MiniLM language model. Each result says whether it took words alone or in context."
_UPLOAD = "upload-vectors"
_UNKNOWN_LISTED = 12


@dataclass(frozen=True)
class SpaceChoice:
    """Hashable, and equal for equal vectors, so it can be an argument of a cached function."""

    key: str
    uploaded: TableSpace | None = field(default=None, compare=False)
    file: Upload | None = field(default=None, compare=False)
    error: DtkError | None = field(default=None, compare=False)

    @property
    def is_built_in(self) -> bool:
        return self.key in ("static", "context", NAMED)

    def link_values(self) -> dict[str, object]:
        """These very vectors, even where another file has been uploaded since."""
        if self.file is None:
            return {"vectors": self.key}
        return {"vectors": "file", files_name(_UPLOAD): NewFile(self.file.name, self.file.data)}

    def load(self, host: Host) -> WordSpace:
        """The space, or a `DtkError` that says what is missing. The first use of the built-in one may download it."""
        if self.uploaded is not None:
            return self.uploaded
        if self.key == "file":
            raise InputError("there are no word vectors yet: upload a file, or choose the built-in ones")
        host.need_model()
        return named_space() if self.key == NAMED else default_space(self.key == "context")


def chosen_space(inputs: Inputs, offer_context: bool = True) -> SpaceChoice:
    """Pages that have their own switch for context do not offer it here."""
    if (source := inputs["vectors"]) != "file":
        return SpaceChoice(source if offer_context or source == NAMED else "static")
    inputs.link.leave_out("The uploaded word vectors are not in the link: send their file too.")
    read = inputs.read_files(_UPLOAD, _read_upload, inputs.host) if inputs.files(_UPLOAD) else None
    return read if isinstance(read, SpaceChoice) else SpaceChoice(source, error=read)


def space_controls(inputs: Inputs, choice: SpaceChoice, offer_context: bool = True) -> Iterator[Block]:
    if offer_context:
        yield inputs.control("vectors", "radio", captions=tuple(_CAPTIONS.values()))
    else:
        yield inputs.control(
            "vectors", "radio", value=choice.key if choice.is_built_in else "file",
            options={"static": "Built-in", NAMED: "Built-in, named dimensions", "file": "Uploaded"},
            captions=(_EITHER, _CAPTIONS[NAMED], _CAPTIONS["file"]),
        )  # fmt: skip
    if not choice.is_built_in:
        yield FileInput(_UPLOAD, "A file of word vectors")
    if choice.error:
        yield from error_blocks(choice.error)
    elif (space := choice.uploaded) is not None:
        yield caption(literal(f"It has {counted(len(space), 'word')}, with vectors of size {space.dimension:,}."))
        yield from notice_blocks(space.notices)


def unknown_words_blocks(unknown: Sequence[Lemma | str]) -> Iterator[Block]:
    listed = literal(", ".join(map(str, unknown)))
    if len(unknown) > _UNKNOWN_LISTED:
        yield Folded(f"{len(unknown):,} words have no vector, so each matches only itself", [caption(listed)])
    elif len(unknown) == 1:
        yield caption(f"This word has no vector, so it matches only itself: {listed}.")
    elif unknown:
        yield caption(f"These words have no vector, so each matches only itself: {listed}.")


def _read_upload(host: Host, upload: Upload) -> SpaceChoice:
    space = read_space(upload.data, upload.name, host.give_way, words=UPLOADED_WORDS, numbers=UPLOADED_NUMBERS)
    return SpaceChoice(f"{upload.digest} {upload.name}", space, upload)
