"""The residual decoder, our extension of the paper: it needs no grammar, and checks its own answer."""

from dtk_core.decoding.residual.pursuit import search

__all__ = ["search"]
