"""What a scene asks of whoever shows it. The answers here suit one person at a time; the app gives its own."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from dtk_core.base.errors import DtkError, InputError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Upload:
    name: str
    digest: str
    load: Callable[[str], bytes | None] = field(compare=False, repr=False)

    @property
    def data(self) -> bytes:
        if (data := self.load(self.digest)) is None:
            raise InputError("this file is no longer kept; upload it again", self.name)
        return data


@dataclass(frozen=True)
class Host:
    """Hosts of one class are equal, and so share their results."""

    def file(self, digest: str) -> bytes | None:
        return None

    def yours(self, kind: str) -> list[list[str]]:
        """The "trees" or the "grammars" that the visitor has typed, as `yours.py` lists them."""
        return []

    def need_model(self) -> None:
        """Raises `ModelUnavailable`, which says what is missing and how to get it."""
        from dtk_core.language.model.minilm import load_model

        load_model()

    @staticmethod
    def give_way(*progress: object) -> None:
        """Long work calls this often, or takes it as its `Progress`."""

    def run(self, work: Callable[[], Result], is_large: bool = False, pickles: bool = False) -> Result:
        """Slow work. It is large if it needs hundreds of megabytes, as a search that is given no words does."""
        return work()

    def keep(self, entries: int, function: Callable[..., Result], *arguments: Any) -> Result:
        return _with_memory(entries, function)(*arguments)

    def read_files(self, name: str, reader: Callable[..., Result], *arguments: Any) -> Result | DtkError:
        """What `reader` makes of the upload of that name, or its error. No other visitor may get the result."""
        try:
            return reader(*arguments)
        except DtkError as error:
            # A copy, because the traceback of this one holds all that was read.
            return type(error)(*error.args)


def kept(
    entries: int,
) -> Callable[[Callable[Concatenate[Host, Arguments], Result]], Callable[Concatenate[Host, Arguments], Result]]:
    """For a slow function of a host and hashable arguments. Its latest results are shared, so never change one."""

    def decorate(function: Callable[..., Result]) -> Any:
        return wraps(function)(lambda host, *arguments: host.keep(entries, function, host, *arguments))

    return decorate


@kept(128)
def kept_blocks(host: Host, make: Callable[..., Iterable[Result]], *arguments: Any) -> tuple[Result, ...]:
    return tuple(make(*arguments))


@cache
def _with_memory(entries: int, function: Any) -> Any:
    return lru_cache(entries)(function)
