"""The settings that a run shares with the Decode page, beyond its decoder, vector size and rule filter."""

import streamlit as st

from dtk_core.experiments.reconstruction.plan import Setup
from pages.shell import parameters
from pages.widgets import controls


def is_within_budget(setup: Setup) -> bool:
    """A run saved by the command may have a larger budget than a shared server allows."""
    assert parameters.BUDGET.setting is not None
    return setup.settings.budget <= parameters.BUDGET.setting.high


def current_setup() -> Setup:
    return Setup(
        parameters.DECODER.get(),
        parameters.current_encoder(),
        parameters.current_search_settings(),
        parameters.NOISE.get(),
    )


def more_settings(swept: str = "") -> None:
    """`swept` names a setting that the page varies itself."""
    panel = controls.panel("More settings", "run-settings")
    if panel is None:
        return
    vector, search = panel.container(width=560).columns(2, gap="medium")
    with vector:
        st.markdown("**The vector**")
        controls.slider(parameters.DECAY, parameters.DECAY_STEPS)
        controls.slider(parameters.NOISE, parameters.NOISE_STEPS)
        if swept != "seed":
            controls.number_box(parameters.SEED)
        if swept != "lexicalized":
            controls.toggle(parameters.LEXICALIZED)
    with search:
        st.markdown("**The search**")
        controls.slider(parameters.BEAM)
        controls.slider(parameters.INCOMPLETE_BEAM, disabled=parameters.AS_PRINTED.get())
        controls.slider(parameters.BUDGET, parameters.BUDGET_STEPS)
        for switch in (parameters.AS_PRINTED, parameters.ROOT_VARIETY, parameters.RERANK):
            controls.toggle(switch)


def setup_title(setup: Setup) -> str:
    """The decoder, d and p, and whatever else is not as usual."""
    usual, values = Setup(setup.decoder).but(budget=parameters.BUDGET.default).values, setup.values
    numbers = {"m": "m", "incomplete_beam": "k", "lam": "decay", "seed": "seed", "noise": "noise", "budget": "budget"}
    switches = {
        "lexicalized": "unlexicalised",
        "as_printed": "as printed",
        "root_variety": "no other roots",
        "rerank": "no reranking",
    }
    parts = [parameters.DECODER_TITLES[setup.decoder], f"d = {setup.encoder.d:,}"]
    parts += [f"p = {setup.settings.p:g}"] * (setup.decoder != "residual")
    parts += [f"{title} = {values[name]:.10g}" for name, title in numbers.items() if values[name] != usual[name]]
    return ", ".join(parts + [title for name, title in switches.items() if values[name] != usual[name]])
