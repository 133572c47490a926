"""Word spaces: the language model's, a file's, or one built from a corpus, all behind `WordSpace`."""

from dtk_core.language.spaces.cooccurrence import SpaceSettings, build_space
from dtk_core.language.spaces.given import SpaceLike, as_space
from dtk_core.language.spaces.interface import TableSpace, WordSpace, WordVectors
from dtk_core.language.spaces.model_space import ModelSpace, default_space
from dtk_core.language.spaces.named_space import NAMED, NamedSpace, named_space
from dtk_core.language.spaces.reading import read_space
from dtk_core.language.spaces.writing import write_space

__all__ = [
    "NAMED", "ModelSpace", "NamedSpace", "SpaceLike", "SpaceSettings", "TableSpace", "WordSpace", "WordVectors",
    "as_space", "build_space", "default_space", "named_space", "read_space", "write_space",
]  # fmt: skip
