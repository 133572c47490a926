"""The largest inputs that are accepted. Each lies above what real treebanks and data sets bring."""

from dataclasses import dataclass

from dtk_core.base.errors import LimitError


@dataclass(frozen=True)
class Limit:
    most: int
    unit: str
    advice: str = ""

    def check(self, count: int, source: str | None = None, line: int | None = None) -> None:
        if count > self.most:
            cause = f"too many {self.unit}: {count:,}, and the limit is {self.most:,}"
            raise LimitError(f"{cause}. {self.advice}" if self.advice else cause, source, line)


WORDS = Limit(400, "words in one sentence")
NODES = Limit(4_000, "nodes in one tree")
DEPTH = Limit(500, "levels in one tree")
CHILDREN = Limit(400, "children under one node")
LABELS = Limit(5_000, "labels in one grammar")
RULES = Limit(200_000, "rules in one grammar")
FILE_BYTES = Limit(200 * 2**20, "bytes in one file")
DECOMPRESSED_BYTES = Limit(200 * 2**20, "bytes after decompression")
ROWS = Limit(200_000, "rows in one table")
LINK_CHARACTERS = Limit(16_000, "characters in one link")
