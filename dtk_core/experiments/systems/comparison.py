"""Systems side by side, on the sentences that all of them have."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase
from typing import Any

from dtk_core.base.errors import InputError
from dtk_core.base.limits import Limit
from dtk_core.experiments.parser_errors.scoring import parser_errors
from dtk_core.experiments.review.findings import Findings
from dtk_core.experiments.systems.paired_test import Difference, paired_test
from dtk_core.trees.given import TreeLike, as_trees

SYSTEMS = Limit(6, "systems in one comparison")


@dataclass(frozen=True, eq=False)
class SystemComparison:
    """Each system's sentences go by the same indexes. The first system is the baseline."""

    names: tuple[str, ...]
    systems: tuple[Findings, ...]
    unshared: int = 0
    """How many sentences were left out, as some system lacks them."""

    @staticmethod
    def of(names: Sequence[str], systems: Sequence[Findings]) -> "SystemComparison":
        """Sentences pair by their gold trees, so runs may come from different files. The last gives the indexes."""
        SYSTEMS.check(len(systems))
        places = [_places(system) for system in systems]
        shared = [key for key in places[-1] if all(key in each for each in places)]
        if not shared:
            raise InputError("these systems have no gold tree in common")
        aligned = (
            Findings(systems[-1].sentences, {places[-1][key]: it.results[own[key]] for key in shared}, it.setup)
            for it, own in zip(systems, places, strict=True)
        )
        return SystemComparison(tuple(names), tuple(aligned), len(set().union(*places)) - len(shared))

    @cached_property
    def differences(self) -> list[dict[str, Difference]]:
        """For each system after the first, each of its rates less the first's."""
        return [paired_test(self.systems[0].counts, system.counts) for system in self.systems[1:]]

    def figures(self) -> dict[str, Any]:
        """As `dtk errors --json` prints them."""
        differences = [{rate: it._asdict() for rate, it in each.items()} for each in self.differences]
        named = zip(self.names, self.systems, strict=True)
        return {
            "sentences": len(self.systems[0].results),
            "unshared": self.unshared,
            "systems": [{"name": name, **system.figures()} for name, system in named],
            "differences": differences,
            **({"difference": differences[0]} if len(differences) == 1 else {}),
        }


def compare_systems(
    gold: Iterable[TreeLike], *systems: Iterable[TreeLike | None], names: Sequence[str] = ()
) -> SystemComparison:
    """Score each system's trees, with None for no parse, and test each against the first. `figures()` sums it up."""
    SYSTEMS.check(len(systems))
    if not systems or (names and len(names) != len(systems)):
        raise InputError("give the gold trees, then a list of trees for each system, and a name for each or for none")
    trees = list(as_trees(gold))
    runs = (parser_errors(trees, each) for each in systems)
    findings = [Findings(run.sentences, run.results) for run in runs]
    return SystemComparison.of(names or ascii_uppercase[: len(systems)], findings)


def _places(system: Findings) -> dict[tuple[str, int], int]:
    """By the gold tree, and by how often it came before."""
    places, seen = {}, Counter[str]()
    for index in sorted(system.results):
        text = system.sentences[index].text
        places[text, seen[text]] = index
        seen[text] += 1
    return places
