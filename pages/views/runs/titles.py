"""Runs and their settings in words."""

from datetime import datetime, timedelta, timezone

import streamlit as st

from dtk_core.base.settings import Setting, Switch
from dtk_core.base.version import VERSION
from dtk_core.decoding.setup import SETTINGS, Setup
from dtk_core.experiments.reconstruction.axes import AXES
from dtk_core.experiments.reconstruction.plan import Plan
from dtk_core.experiments.reconstruction.tables import varying_settings
from dtk_core.store.runs import StoredRun
from pages.shell.parameters import SETUP


def plan_title(plan: Plan) -> str:
    """With its settings, where it has only one setup."""
    chosen = plan.selection
    name = {"bundled": "our sentences", "penn": "the Penn sample"}.get(chosen.sample or "", ", ".join(chosen.files[:2]))
    trees = f"{len(plan.sentences):,} of {name or 'a treebank'}; grammar: {chosen.grammar_title}"
    trees += f"; vectors: {chosen.vectors_file}" * bool(chosen.vectors_file)
    trees += f"; vocabulary: {chosen.vocabulary_file}" * bool(chosen.vocabulary_file)
    if len(plan.setups) == 1:
        return f"{setup_title(plan.setups[0])}; {trees}"
    swept = [AXES[name].symbol for name in varying_settings(plan.setups) if name in AXES]
    return f"Sweep of {' and '.join(swept)}; {trees}" if swept else trees


def provenance(run: StoredRun) -> str:
    """That the results are stored ones, and what made them."""
    made = f"made by version {run.made_by}" + f" (this is {VERSION})" * (run.made_by != VERSION)
    if run.origin == "example":
        return f"Comes with the app, {made}"
    return f"{'Imported' if run.origin == 'file' else 'Stored'} {local_time(run.created)}, {made}"


def local_time(seconds: float) -> str:
    when = datetime.fromtimestamp(seconds, timezone(-timedelta(minutes=st.context.timezone_offset or 0)))
    return f"{when.day} {when:%b %Y, %H:%M}"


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
