"""Errors and notices whose text is fit to show a user as it stands."""

from dataclasses import dataclass


def _placed(text: str, source: str | None, line: int | None, column: int | None) -> str:
    place = [source, line and f"line {line}", column and f"column {column}"]
    where = ", ".join(str(part) for part in place if part)
    return f"{where}: {text}" if where else text


class DtkError(Exception):
    """A fault that the user can act on. The app and the command show its text, never a traceback."""


class InputError(DtkError, ValueError):
    """Bad input, with its place where that is known. Lines and columns count from 1."""

    def __init__(
        self, cause: str, source: str | None = None, line: int | None = None, column: int | None = None
    ) -> None:
        super().__init__(cause, source, line, column)
        self.cause = cause
        self.source = source
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return _placed(self.cause, self.source, self.line, self.column)


class LimitError(InputError):
    """Input that is well formed but past one of the stated limits."""


class WrongType(InputError, TypeError):
    """An argument of the wrong kind."""

    @staticmethod
    def of(value: object, wanted: str) -> "WrongType":
        return WrongType(f"expected {wanted}, not {'None' if value is None else type(value).__name__}")


class Cancelled(DtkError):
    """Raised from a progress callback to stop the work that reports to it."""


@dataclass(frozen=True)
class Notice:
    """Something that was skipped, changed or assumed without stopping the work."""

    text: str
    source: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        return _placed(self.text, self.source, self.line, None)
