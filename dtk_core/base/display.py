"""How the library's objects show themselves in a notebook."""

from importlib import import_module


def drawn(function: str, value: object) -> str | None:
    """By a function of `render.notebook`, which stands above every such object and loads when first asked for."""
    return getattr(import_module("dtk_core.render.notebook"), function)(value)
