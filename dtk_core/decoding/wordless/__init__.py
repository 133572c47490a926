"""The wordless decoder: it finds the words, their order and the tree in the vector alone."""

from dtk_core.decoding.wordless.pursuit import search

__all__ = ["search"]
