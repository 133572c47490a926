"""The PCFG decoder: the parse that best fits both a grammar's probabilities and a vector."""

from dtk_core.decoding.pcfg.choosing import search, weigh

__all__ = ["search", "weigh"]
