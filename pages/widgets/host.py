"""The app as the host of scenes: it gives them this tab's state, this browser's files, and a turn at slow work."""

from collections.abc import Callable
from typing import Any

from dtk_core.base.errors import DtkError
from dtk_core.language.model.model_files import model_is_present
from dtk_core.scenes.blocks import NewFile, Pick
from dtk_core.scenes.host import Host, Result
from dtk_core.scenes.inputs import Inputs
from pages.shell.history import go, own_history
from pages.shell.links import show_page
from pages.shell.slots import Slot
from pages.shell.state import set_values, visit, with_values
from pages.widgets import uploads
from pages.work import language_model, slow

_NO_MODEL = Slot[DtkError | None]("why there is no model", None)


class AppHost(Host):
    """One for all visitors: whatever is a visitor's own, it finds through their session."""

    give_way = staticmethod(slow.give_way)

    def file(self, digest: str) -> bytes | None:
        return uploads.file_data(digest)

    def yours(self, kind: str) -> list[list[str]]:
        return own_history(kind).get()

    def need_model(self) -> None:
        """A failed download is not tried again until the visitor asks, or every run would wait on the network."""
        if (refusal := _NO_MODEL.get()) and not model_is_present():
            raise refusal.with_traceback(None)
        try:
            language_model.get_model()
        except DtkError as error:
            _NO_MODEL.set(error)
            raise

    def run(self, work: Callable[[], Result], is_large: bool = False, pickles: bool = False) -> Result:
        return (slow.run_large if is_large else slow.run_anywhere if pickles else slow.run)(work)

    def keep(self, entries: int, function: Callable[..., Result], *arguments: Any) -> Result:
        return slow.shared(entries)(function)(*arguments)

    def read_files(self, name: str, reader: Callable[..., Result], *arguments: Any) -> Result | DtkError:
        return uploads.read_once(name, reader, *arguments)


HOST = AppHost()


def tab_inputs() -> Inputs:
    state = visit()
    return Inputs(state.page or "", state.texts, HOST, state.read, lambda: state.last_change)


def follow(pick: Pick | None) -> None:
    """As an edit."""
    if pick:
        set_values(with_files_kept(pick))
    elif pick is not None:
        _NO_MODEL.clear()


def open_page(page: str, pick: Pick | None = None) -> None:
    """Leave this run for a page such as "decode", with these values in the place of the tab's."""
    go(page, with_values(visit().texts, with_files_kept(pick or {})))
    show_page(page)


def with_files_kept(pick: Pick) -> Pick:
    return {name: uploads.kept_file(it.name, it.data) if isinstance(it, NewFile) else it for name, it in pick.items()}
