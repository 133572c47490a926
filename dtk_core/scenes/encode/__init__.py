"""Encode: what is inside a tree's vector."""
