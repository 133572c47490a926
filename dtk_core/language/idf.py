"""How informative a word is: its inverse document frequency, with each sentence of the GUM corpus as a document."""

import math
from functools import cache
from importlib import resources

from dtk_core.base.saving import FileFormat

COUNTS_FILE = "lemma_counts.json"
COUNTS_FORMAT = FileFormat("dtk-lemma-counts", 1, "a table of lemma counts")


def idf(lemma: str) -> float:
    """log((sentences + 1) / (sentences with the lemma + 1)): near 0 for "the", `highest_idf()` for an unseen word."""
    sentences, counts = _counts()
    return math.log((sentences + 1) / (counts.get(lemma.lower(), 0) + 1))


def highest_idf() -> float:
    return math.log(_counts()[0] + 1)


@cache
def _counts() -> tuple[int, dict[str, int]]:
    document = COUNTS_FORMAT.loads((resources.files("dtk_core") / "data" / COUNTS_FILE).read_text(encoding="utf-8"))
    return document["sentences"], document["counts"]
