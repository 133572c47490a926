"""The controls of a decoding, made from the library's table of settings."""

from collections.abc import Collection, Iterable
from typing import Any

from dtk_core.base.settings import Setting, Switch
from dtk_core.decoding.decoders import RECORDS
from dtk_core.decoding.setup import SEARCH_SETTINGS, SETTINGS, Setup
from pages.shell import parameters
from pages.shell.parameters import SETUP
from pages.shell.state import Param, set_values
from pages.widgets import controls

MAIN_SETTINGS = ("decoder", "d", "p")
"""These stand in a page's own row of controls."""
_MOST_STOPS = 1_000


def decoder_choice() -> str:
    return controls.choice(parameters.DECODER, parameters.DECODER_TITLES)


def setting_control(name: str, setup: Setup, **options: Any) -> None:
    """Greyed out while it makes no difference."""
    declaration, param = SETTINGS[name], SETUP[name]
    options.setdefault("disabled", not setup.heeds(name))
    if isinstance(declaration, Switch):
        controls.toggle(param, **options)
    elif not isinstance(declaration, Setting):
        controls.choice(param, **options)
    elif declaration.steps or declaration.high - declaration.low <= _MOST_STOPS:
        controls.slider(param, **options)
    else:
        controls.number_box(param, **options)


def more_settings(
    setup: Setup, without: Collection[str] = (), decoders: Iterable[str] = (), extras: Iterable[Param[bool]] = ()
) -> None:
    """A popover with what the page has no control for. It offers what the setup's decoder reads, or any of `decoders`.

    `without` names settings that the page varies itself or cannot change.
    """
    names = [name for name in SETTINGS if name not in MAIN_SETTINGS and name not in without]
    defaults = {SETUP[name].name: SETUP[name].default for name in names if SETUP[name].get() != SETUP[name].default}
    panel = controls.panel(
        f"More settings ({len(defaults)} changed)" if defaults else "More settings", "settings-panel"
    )
    if panel is None:
        return
    setups = [setup.but(decoder=decoder) for decoder in decoders] or [setup]
    vector, search = panel.container(width=560).columns(2, gap="medium")
    vector.markdown("**The vector**")
    search.markdown("**The search**")
    for name in sorted(names, key=lambda name: (isinstance(SETTINGS[name], Switch), name == "seed")):
        if name not in SEARCH_SETTINGS or any(name in RECORDS[each.decoder].settings for each in setups):
            with search if name in SEARCH_SETTINGS else vector:
                setting_control(name, setup, disabled=not any(each.heeds(name) for each in setups))
    with vector:
        for param in extras:
            controls.toggle(param)
    panel.button("Reset these settings", disabled=not defaults, on_click=set_values, args=(defaults,))
