"""Results on disk as they finish, one line each, so that an interrupted evaluation goes on where it stopped."""

import json
from array import array
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from types import TracebackType
from typing import Self

from dtk_core.base.errors import DtkError, InputError
from dtk_core.base.saving import FileFormat
from dtk_core.experiments.reconstruction.plan import Plan
from dtk_core.experiments.reconstruction.records import restore
from dtk_core.experiments.reconstruction.results import Result, with_errors
from dtk_core.experiments.reconstruction.saved import compact, is_consistent
from dtk_core.experiments.reconstruction.summary import Summary
from dtk_core.trees.reading import scan_trees

JOURNAL_FORMAT = FileFormat("dtk-evaluation-journal", 1, "the journal of an interrupted run")


@dataclass(frozen=True)
class _Entry:
    run: int
    sentence: int
    result: Result


class Journal:
    """In memory it keeps only each run's summary, and where each result lies in the file."""

    def __init__(self, path: Path, plan: Plan) -> None:
        self.path = path
        self.summaries = [Summary() for _ in plan.setups]
        self.done = 0
        self.damaged = 0
        self._sentences = plan.sentences
        self._setups = plan.setups
        self._fingerprint = plan.fingerprint
        self._offsets = [array("q", bytes(8 * len(plan.sentences))) for _ in plan.setups]

    def __enter__(self) -> Self:
        try:
            # Unbuffered and appending, a line goes out in one write, and a killed process loses none that it wrote.
            self._file = self.path.open("ab", buffering=0)
            self._reader = self.path.open("rb")
        except OSError as error:
            raise self._unwritable(error) from error
        try:
            self._take_up()
        except BaseException:
            self._close()
            raise
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        """The journal stays only if the block failed and there is something to go on from."""
        self._close()
        if error is None or not self.done:
            with suppress(OSError):
                self.path.unlink()

    def has(self, run: int, sentence: int) -> bool:
        return bool(self._offsets[run][sentence])

    def add(self, run: int, sentence: int, result: Result) -> None:
        entry = _Entry(run, sentence, result)
        self._count(entry, self._append(compact(entry)))

    def result_at(self, run: int, sentence: int) -> Result | None:
        self._reader.seek(self._offsets[run][sentence])
        entry = self._parsed(self._reader.readline())
        return self._current(entry) if entry else None

    def _take_up(self) -> None:
        header = self._reader.readline()
        if not header.endswith(b"\n"):
            self._file.truncate(0)
            self._append(JOURNAL_FORMAT.dumps({"fingerprint": self._fingerprint}))
            return
        if (
            JOURNAL_FORMAT.loads(header.decode("utf-8", "replace"), str(self.path)).get("fingerprint")
            != self._fingerprint
        ):
            cause = "holds an interrupted run with other trees or settings; choose another -o, or add --overwrite"
            raise InputError(cause, str(self.path))
        offset = len(header)
        for line in self._reader:
            if not line.endswith(b"\n"):  # Cut short by a crash or a full disk.
                self._file.truncate(offset)
                break
            if (entry := self._parsed(line)) and self._fits(entry):
                self._count(entry, offset)
            else:
                self.damaged += 1
            offset += len(line)

    def _parsed(self, line: bytes) -> _Entry | None:
        """A damaged line only means that its sentence is decoded again."""
        try:
            entry = restore(_Entry, json.loads(line), "")
        except (ValueError, RecursionError):
            return None
        return entry if entry.run < len(self._offsets) and entry.sentence < len(self._offsets[0]) else None

    def _fits(self, entry: _Entry) -> bool:
        result, width = entry.result, self._sentences[entry.sentence].width
        found = [tree.width for tree in scan_trees(result.found, clean=False).trees] if result.found else [width]
        return is_consistent(result, width) and found == [width] and result.exact == (result.visible is None)

    def _current(self, entry: _Entry) -> Result:
        if not entry.result.has_old_kinds:
            return entry.result
        return with_errors(entry.result, self._sentences[entry.sentence].tree, self._setups[entry.run])

    def _count(self, entry: _Entry, offset: int) -> None:
        if not self.has(entry.run, entry.sentence):
            self._offsets[entry.run][entry.sentence] = offset
            self.summaries[entry.run].add(self._current(entry))
            self.done += 1

    def _append(self, line: str) -> int:
        data = line.encode("utf-8", "replace") + b"\n"
        try:
            if self._file.write(data) != len(data):
                raise OSError("no space left on device")
            return self._file.tell() - len(data)
        except OSError as error:
            raise self._unwritable(error) from error

    def _unwritable(self, error: OSError) -> DtkError:
        return DtkError(f"{self.path}: cannot be written: {(error.strerror or str(error)).lower()}")

    def _close(self) -> None:
        self._file.close()
        self._reader.close()
