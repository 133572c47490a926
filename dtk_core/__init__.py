"""Pack a parse tree into one vector, get it back, and compare trees with kernels."""
