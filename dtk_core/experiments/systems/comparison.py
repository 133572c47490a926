"""One system or several, side by side on the sentences that all of them have."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath
from string import ascii_uppercase
from typing import Any, NamedTuple

from dtk_core.base.errors import InputError
from dtk_core.base.limits import Limit
from dtk_core.experiments.parser_errors.scoring import parser_errors
from dtk_core.experiments.review.findings import Findings
from dtk_core.experiments.review.rates import Rates
from dtk_core.experiments.systems.paired_test import Difference, paired_test
from dtk_core.trees.given import TreeLike, as_trees

SYSTEMS = Limit(6, "systems in one comparison")
_LABEL_CHARACTERS, _TITLE_CHARACTERS = 14, 48


class Changes(NamedTuple):
    """Sentences by how the last system's main rate differs from the first's, the largest difference first."""

    better: list[int]
    worse: list[int]
    same: list[int]
    gaps: dict[int, float]


class KindGain(NamedTuple):
    kind: str
    gain: float
    sentences: list[int]
    """Where this kind costs the two systems different amounts, the largest difference first."""


@dataclass(frozen=True, eq=False)
class SystemComparison:
    """The first system is the baseline."""

    names: tuple[str, ...]
    runs: tuple[Findings, ...]
    """Whole, as they were given."""
    systems: tuple[Findings, ...]
    """Their shared sentences, under the last run's indexes."""
    rates: tuple[Rates, ...]
    unshared: int
    """How many sentences were left out, as some system lacks them."""

    @staticmethod
    def of(names: Sequence[str], runs: Sequence[Findings]) -> "SystemComparison":
        """Sentences pair by their gold trees, so the runs may come from different files or selections."""
        SYSTEMS.check(len(runs))
        last = runs[-1]
        shared = {key: index for key, index in last.places.items() if all(key in run.places for run in runs)}
        if not shared:
            raise InputError("these systems have no gold tree in common")
        systems = [
            Findings(last.sentences, {at: run.results[run.places[key]] for key, at in shared.items()}, run.setup)
            for run in runs
        ]
        if not all(system.has_helpers for system in systems):
            systems = [system.debinarized for system in systems]
        unshared = len({key for run in runs for key in run.places}) - len(shared)
        comparison = SystemComparison(
            tuple(names), tuple(runs), tuple(systems), tuple(it.rates for it in systems), unshared
        )
        has_all = any(run.aligned for run in runs) and len({len(run.aligned or run.results) for run in runs}) == 1
        return comparison.counted_as(run.overall for run in runs) if has_all else comparison

    def counted_as(self, rates: Iterable[Rates]) -> "SystemComparison":
        """With other counts behind the rates and their tests, such as EVALB's."""
        return replace(self, rates=tuple(rates))

    @property
    def is_recounted(self) -> bool:
        return any(
            rates.convention != system.rates.convention for rates, system in zip(self.rates, self.systems, strict=True)
        )

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The names where they are short and differ, and otherwise letters."""
        are_fit = len(set(self.names)) == len(self.names) and max(map(len, self.names)) <= _LABEL_CHARACTERS
        return self.names if are_fit else tuple(ascii_uppercase[: len(self.names)])

    @cached_property
    def titles(self) -> tuple[str, ...]:
        names = [name if len(name) <= _TITLE_CHARACTERS else f"{name[: _TITLE_CHARACTERS - 1]}…" for name in self.names]
        if self.labels == self.names or len(names) == 1:
            return tuple(names)
        return tuple(f"{label}: {name}" for label, name in zip(self.labels, names, strict=True))

    @cached_property
    def differences(self) -> list[dict[str, Difference]]:
        """For each system after the first, each of its rates less the first's."""
        return [paired_test(self.rates[0].counts, each.counts) for each in self.rates[1:]]

    @cached_property
    def changes(self) -> Changes:
        first, last = (system.rates for system in (self.systems[0], self.systems[-1]))
        gaps = {at: last.value(last.main, [at]) - first.value(first.main, [at]) for at in self.systems[0].results}
        ranked = sorted(gaps, key=lambda index: -abs(gaps[index]))
        better, worse = [at for at in ranked if gaps[at] > 0], [at for at in ranked if gaps[at] < 0]
        return Changes(better, worse, [at for at in ranked if not gaps[at]], gaps)

    @cached_property
    def gains_by_kind(self) -> list[KindGain]:
        """They add up to the last system's main rate less the first's. The largest comes first."""
        first, last, gains = self.systems[0], self.systems[-1], []
        for kind in first.losses | last.losses:
            before, after = first.losses.get(kind, {}), last.losses.get(kind, {})
            gaps = {index: abs(before.get(index, 0) - after.get(index, 0)) for index in sorted({*before, *after})}
            differing = sorted((index for index in gaps if gaps[index]), key=lambda index: -gaps[index])
            gains.append(KindGain(kind, first.costs.get(kind, 0) - last.costs.get(kind, 0), differing))
        return sorted(gains, key=lambda each: -abs(each.gain))

    def figures(self) -> dict[str, Any]:
        """As `dtk errors --json` prints them."""
        differences = [{rate: it._asdict() for rate, it in each.items()} for each in self.differences]
        named = zip(self.names, self.systems, self.rates, strict=True)
        return {
            "sentences": len(self.systems[0].results),
            "unshared": self.unshared,
            "systems": [{"name": name, **system.figures(rates)} for name, system, rates in named],
            "differences": differences,
            **({"difference": differences[0]} if len(differences) == 1 else {}),
        }

    def __str__(self) -> str:
        from dtk_core.experiments.systems.tables import results_table

        return str(results_table(self))


def compare_systems(
    gold: Iterable[TreeLike], *systems: Iterable[TreeLike | None], names: Sequence[str] = ()
) -> SystemComparison:
    """Score each system's trees, with None for no parse, and test each against the first. Print it for a table."""
    SYSTEMS.check(len(systems))
    if not systems or (names and len(names) != len(systems)):
        raise InputError("give the gold trees, then a list of trees for each system, and a name for each or for none")
    trees = list(as_trees(gold))
    runs = (parser_errors(trees, each) for each in systems)
    return SystemComparison.of(names or ascii_uppercase[: len(systems)], [run.findings for run in runs])


def short_names(files: Sequence[str]) -> list[str]:
    """Without folder and suffix, where that leaves them apart."""
    stems = [PurePath(name).stem or name for name in files]
    return stems if len(set(stems)) == len(stems) else list(files)
