"""The `dtk evaluate` line that repeats a plan."""

import shlex

from dtk_core.base.settings import Switch, flag_of
from dtk_core.decoding.setup import SETTINGS
from dtk_core.experiments.reconstruction.plan import Plan

_ALWAYS_SPELT = ("decoder", "d", "p", "m")


def command_line(plan: Plan) -> str:
    """For plans whose setups are every combination of their values, as `Setup.varied` makes them."""
    return shlex.join(["dtk", "evaluate", *_selection_flags(plan), *_setup_flags(plan)])


def _selection_flags(plan: Plan) -> list[str]:
    chosen = plan.selection
    words = [f"./{name}" if name.startswith("-") and name != "-" else name for name in chosen.files]
    valued = {
        "--sample": chosen.sample,
        "--vectors": chosen.vectors_file,
        "--vocabulary": chosen.vocabulary_file,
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
    rows = [setup.values for setup in plan.setups]
    words: list[str] = []
    for name in dict.fromkeys([*_ALWAYS_SPELT, *SETTINGS]):
        declaration, used = SETTINGS[name], list(dict.fromkeys(row[name] for row in rows))
        flag = flag_of(name, declaration)
        if used == [declaration.default] and name not in _ALWAYS_SPELT:
            continue
        if isinstance(declaration, Switch):
            words += [f"--{name}" if value == declaration.default else flag for value in used]
        else:
            words += [word for value in used for word in (flag, _spelt(value))]
    return words


def _spelt(value: object) -> str:
    return str(value).removesuffix(".0")
