"""Word spaces: the language model's, a file's, or one built from a corpus, all behind `WordSpace`."""

from dtk_core.language.spaces.interface import TableSpace, WordSpace, WordVectors
from dtk_core.language.spaces.model_space import ModelSpace, default_space
from dtk_core.language.spaces.reading import read_space

__all__ = ["ModelSpace", "TableSpace", "WordSpace", "WordVectors", "default_space", "read_space"]
