"""What a caller may pass as `space`."""

from collections.abc import Mapping, Sequence

from dtk_core.base.errors import WrongType
from dtk_core.language.spaces.interface import TableSpace, WordSpace
from dtk_core.language.spaces.named_space import NAMED, named_space

SpaceLike = WordSpace | Mapping[str, Sequence[float]] | str | None


def as_space(space: SpaceLike) -> WordSpace | None:
    if isinstance(space, str) and space == NAMED:
        return named_space()
    if isinstance(space, Mapping):
        return TableSpace.from_mapping(space)
    if not isinstance(space, WordSpace | None):
        raise WrongType.of(space, f"a word space, a dictionary of word vectors, or {NAMED!r}")
    return space
