"""Dependency trees: CoNLL-U, its mapping to and from `Tree`, and attachment scores."""
