"""The `dtk evaluate` line that repeats a plan."""

import shlex

from dtk_core.experiments.reconstruction.plan import Plan, Setup

_ALWAYS_SPELT = {"decoder": "--decoder", "d": "-d", "p": "-p", "m": "-m"}
_SPELT_IF_CHANGED = {
    "lam": "--lam", "seed": "--seed", "incomplete_beam": "--incomplete-beam", "budget": "--budget", "noise": "--noise",
}  # fmt: skip
_SWITCHES = {"as_printed": "--as-printed", "root_variety": "--no-root-variety", "rerank": "--no-rerank"}


def command_line(plan: Plan) -> str:
    """For plans whose setups are every combination of their values, as `Setup.varied` makes them."""
    return shlex.join(["dtk", "evaluate", *_selection_flags(plan), *_setup_flags(plan)])


def _selection_flags(plan: Plan) -> list[str]:
    chosen = plan.selection
    words = [f"./{name}" if name.startswith("-") and name != "-" else name for name in chosen.files]
    valued = {
        "--sample": chosen.sample,
        "--split": chosen.split,
        "--max-words": chosen.max_words,
        "--limit": chosen.limit,
    }
    words += [word for name in chosen.grammar_files for word in ("--grammar", name)]
    words += [word for flag, value in valued.items() if value for word in (flag, _spelt(value))]
    switches = {
        "--add-test-rules": chosen.add_test_rules,
        "--no-clean": not chosen.clean,
        "--skip-broken": chosen.skip_broken,
    }
    return words + [flag for flag, is_on in switches.items() if is_on]


def _setup_flags(plan: Plan) -> list[str]:
    defaults, rows = Setup("residual").values, [setup.values for setup in plan.setups]
    used = {name: list(dict.fromkeys(row[name] for row in rows)) for name in defaults}
    words: list[str] = []
    for name, flag in (_ALWAYS_SPELT | _SPELT_IF_CHANGED).items():
        if name in _ALWAYS_SPELT or used[name] != [defaults[name]]:
            words += [word for value in used[name] for word in (flag, _spelt(value))]
    if used["lexicalized"] != [True]:
        words += ["--lexicalized" if value else "--unlexicalized" for value in used["lexicalized"]]
    return words + [flag for name, flag in _SWITCHES.items() if used[name] != [defaults[name]]]


def _spelt(value: object) -> str:
    return str(value).removesuffix(".0")
