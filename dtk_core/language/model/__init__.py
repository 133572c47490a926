"""The one language model behind the parser and the built-in word space."""

from dtk_core.language.model.minilm import LOWER_LAYERS, WIDTH, LanguageModel, load_model, open_session
from dtk_core.language.model.model_files import ModelUnavailable

__all__ = ["LOWER_LAYERS", "WIDTH", "LanguageModel", "ModelUnavailable", "load_model", "open_session"]
