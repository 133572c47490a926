"""Exercises on grammars and trees, with their answers. `render/documents/` prints them."""
