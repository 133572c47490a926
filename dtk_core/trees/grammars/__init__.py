"""Grammars: the two types, and the parts that read written rules."""
