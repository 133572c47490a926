"""Runs over many sentences: reconstruction, sentence similarity and classification."""
