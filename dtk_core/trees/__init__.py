"""Trees and grammars: the types, their notations, and comparisons between them."""
