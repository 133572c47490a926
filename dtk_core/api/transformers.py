"""Two scikit-learn transformers. Both take a list of trees, nltk trees or bracketed strings."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from dtk_core.api.one_call import gram_matrix, kernel_settings
from dtk_core.encoding.encoder import Encoder
from dtk_core.encoding.settings import DECAY, DIMENSION, SEED
from dtk_core.kernels.markup import as_marked
from dtk_core.kernels.settings import SETTINGS
from dtk_core.language.spaces import SpaceLike
from dtk_core.trees.given import TreeLike, each_tree


# scikit-learn reads the parameters from `__init__`, and has its own `repr`.
@dataclass(repr=False, eq=False)
class DistributedTrees(TransformerMixin, BaseEstimator):
    """A row of `d` numbers for each tree: `Encoder.encode`'s vector, or with `normalise` that at unit length.

    It learns nothing, so it can transform without being fitted.
    """

    d: int = DIMENSION.default
    lam: float = DECAY.default
    seed: int = SEED.default
    _: KW_ONLY
    lexicalized: bool = True
    spelled: bool = False
    binarize: bool = False
    normalise: bool = False

    def fit(self, X: Iterable[TreeLike], y: object = None) -> Self:
        self._encoder()
        return self

    def transform(self, X: Iterable[TreeLike]) -> np.ndarray:
        encoder = self._encoder()
        rows = each_tree(X, lambda tree: encoder.encode(tree, self.binarize).vector)
        matrix = np.fromiter(rows, np.dtype((np.float32, encoder.d)))
        return matrix / np.linalg.norm(matrix, axis=1, keepdims=True) if self.normalise else matrix

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        return np.array([f"dt{index}" for index in range(self.d)], object)

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def _encoder(self) -> Encoder:
        return Encoder(self.d, self.lam, self.seed, self.lexicalized, self.spelled)


@dataclass(repr=False, eq=False)
class TreeKernel(TransformerMixin, BaseEstimator):
    """A row for each tree, with its kernel values against the training trees, for `SVC(kernel="precomputed")`.

    A setting that is None has the preset's value. `space` replaces the built-in word vectors.
    """

    kernel: str = "ptk"
    _: KW_ONLY
    preset: str = "paper"
    space: SpaceLike = None
    normalise: bool = True
    jobs: int | None = None
    lam: float | None = None
    mu: float | None = None
    lexical_weight: float | None = None
    tag_weight: float | None = None
    phrase_weight: float | None = None
    composition: str | None = None
    subspace: int | None = None
    match: str | None = None
    same_tag: bool | None = None
    borrow_modifier: bool | None = None
    smooth_words: bool | None = None
    contextual: bool | None = None
    idf: float | None = None
    sharpness: float | None = None
    threshold: float | None = None
    conventions: str | None = None
    form: str | None = None
    role_weight: float | None = None

    def fit(self, X: Iterable[TreeLike], y: object = None) -> Self:
        kernel_settings(self.kernel, self.preset, {name: getattr(self, name) for name in SETTINGS})
        self.trees_ = list(each_tree(X, as_marked))
        return self

    def transform(self, X: Iterable[TreeLike]) -> np.ndarray:
        check_is_fitted(self)
        return gram_matrix(X, self.trees_, **self.get_params(deep=False))

    def fit_transform(self, X: Iterable[TreeLike], y: object = None, **fit_params: Any) -> np.ndarray:
        """The matrix is symmetric, so only half of it is computed."""
        return gram_matrix(self.fit(X).trees_, **self.get_params(deep=False))

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        check_is_fitted(self)
        return np.array([f"tree{index}" for index in range(len(self.trees_))], object)
