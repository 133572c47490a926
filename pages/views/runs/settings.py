"""A run's settings in words, and whether the app may repeat it."""

from dtk_core.base.settings import Setting, Switch
from dtk_core.decoding.setup import SETTINGS, Setup
from pages.shell.parameters import MOST_BUDGET, SETUP


def is_within_budget(setup: Setup) -> bool:
    """A run saved by the command may have a larger budget than a shared server allows."""
    return setup.settings.budget <= MOST_BUDGET


def setup_title(setup: Setup) -> str:
    """The decoder, d and p, and whatever else is not as usual."""
    parts = [setup.record.title]
    for name, value in setup.values.items():
        if name != "decoder" and setup.heeds(name) and (name in ("d", "p") or value != SETUP[name].default):
            parts.append(_setting_title(name, value))
    return ", ".join(parts)


def _setting_title(name: str, value: object) -> str:
    declaration = SETTINGS[name]
    if isinstance(declaration, Switch):
        return declaration.changed
    if isinstance(declaration, Setting):
        return f"{declaration.symbol if declaration.symbol.isascii() else declaration.title} = {value:,.10g}"
    return f"{declaration.label}: {value}"
