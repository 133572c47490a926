"""Reconstruction runs: encode each tree of a treebank, decode it again, and say why it failed where it did."""
