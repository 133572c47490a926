"""Decode: a tree goes into a vector, and the chart gets it back."""
