"""The budget. It counts operations and never reads a clock, so a search does not depend on the machine's speed."""

from dtk_core.base.progress import Progress, ignore_progress

_USUAL_WORK = 2e6
"""For a sentence of up to `_USUAL_WORDS`, in a vector of up to `_USUAL_SIZE`."""
_USUAL_WORDS = 30
_USUAL_SIZE = 8192
_BETWEEN_REPORTS = 20_000


class Work:
    """One unit is about a microsecond on an ordinary core."""

    def __init__(self, d: int, word_count: int, budget: float, progress: Progress = ignore_progress) -> None:
        self._per_transform = 6 + d / 200
        self._progress = progress
        self._reported = 0.0
        self.done = 0.0
        self._usual = budget * _USUAL_WORK * max(1, d / _USUAL_SIZE)
        self.allowed = 0.0
        self.allow_for(word_count)

    def allow_for(self, word_count: int) -> None:
        self.allowed = max(self.allowed, self._usual * max(1, word_count / _USUAL_WORDS) ** 1.5)

    @property
    def is_spent(self) -> bool:
        return self.done >= self.allowed

    @property
    def transforms_left(self) -> int:
        return max(0, int((self.allowed - self.done) / self._per_transform))

    def add_transforms(self, count: int) -> None:
        self.add_steps(count * self._per_transform)

    def add_multiplications(self, count: float) -> None:
        self.add_steps(count / 10_000)

    def add_steps(self, count: float) -> None:
        self.done += count
        if self.done > self._reported + _BETWEEN_REPORTS:
            self._reported = self.done
            self._progress(int(min(self.done, self.allowed)), int(self.allowed))
