"""Loads what the first page needs while the first browser is still fetching Streamlit's own scripts."""

import gc
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from dtk_core.trees.grammar_reading import builtin_grammar
from dtk_core.trees.reading import read_tree
from pages.widgets.examples import FIRST_EXAMPLE


def _warm_up() -> None:
    from dtk_core import Encoder, decode

    decode(Encoder().encode(read_tree(FIRST_EXAMPLE)), "cyk+", builtin_grammar())
    # Modules never become garbage, and a collection that walks them all would stall every visitor.
    gc.freeze()


_thread = threading.Thread(target=_warm_up, name="warm-up", daemon=True)


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    _thread.start()
    yield


def wait() -> None:
    """Two threads that import one package at once can each see it half loaded."""
    if _thread.is_alive():
        _thread.join()
