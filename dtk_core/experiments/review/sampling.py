"""A random sample of a system's failures, from whose error tags the shares among all its failures are estimated."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from dtk_core.base.settings import Setting
from dtk_core.experiments.reconstruction.summary import wilson_interval
from dtk_core.experiments.review.findings import Findings
from dtk_core.experiments.review.notes import Note

SAMPLE_SIZE = Setting("sample size", "sample size", 50, 1, 10_000, "How many failures are drawn for you to tag.")
SAMPLE_SEED = Setting("sample seed", "sample seed", 0, 0, 10**9, "The same seed draws the same failures.")


class Sampling(NamedTuple):
    size: int = SAMPLE_SIZE.default
    seed: int = SAMPLE_SEED.default

    def draw(self, findings: Findings) -> list[int]:
        """Each sentence has its own lot, so a larger sample begins with the smaller, and systems' samples overlap."""

        def lot(sentence: tuple[str, int]) -> bytes:
            return hashlib.sha256(f"{self.seed} {sentence[1]} {sentence[0]}".encode("utf-8", "replace")).digest()

        failed = [sentence for sentence, index in findings.places.items() if not findings.results[index].exact]
        return [findings.places[sentence] for sentence in sorted(failed, key=lot)[: self.size]]


class TagShare(NamedTuple):
    tag: str
    failures: int
    share: float
    interval: tuple[float, float]


def tagged_among(sample: list[int], notes: Mapping[int, Note]) -> list[int]:
    return [index for index in sample if index in notes and notes[index].tree_tags]


def tag_shares(sample: list[int], notes: Mapping[int, Note]) -> list[TagShare]:
    """Among the sampled failures that are tagged, the commonest first. Those outside were chosen, and would bias it."""
    tagged = tagged_among(sample, notes)
    counts = Counter(tag for index in tagged for tag in notes[index].tree_tags)
    return [TagShare(tag, it, it / len(tagged), wilson_interval(it, len(tagged))) for tag, it in counts.most_common()]
