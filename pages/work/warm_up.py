"""Loads what the first pages need while the first browser is still fetching Streamlit's own scripts."""

import gc
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from threadpoolctl import threadpool_limits

from dtk_core import builtin_grammar, read_tree
from dtk_core.scenes.examples import FIRST_EXAMPLE
from pages.work.helper_processes import load_decoders

_first_page_shown = threading.Event()
_FIRST_PAGE_SECONDS = 10
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


def page_shown() -> None:
    _first_page_shown.set()


def _warm_up() -> None:
    builtin_grammar()
    # The Start page needs no compiled code, and loading it now would take processor time from that page.
    _first_page_shown.wait(_FIRST_PAGE_SECONDS)
    from pages.work.stored_runs import resume_unfinished

    resume_unfinished()
    load_decoders()
    _load_kernels()


def _load_kernels() -> None:
    """After an install this compiles them, which the first visitor to Compare would otherwise wait for."""
    from dtk_core.kernels.explain.explanation import explain
    from dtk_core.kernels.markup import mark_up
    from dtk_core.kernels.presets import preset
    from dtk_core.kernels.scoring import score
    from dtk_core.language.spaces import TableSpace

    tree, space = mark_up(read_tree(FIRST_EXAMPLE)), TableSpace.from_mapping({"man": [1.0, 0.0]})
    score(tree, tree, preset(), space)
    explain(tree, tree, preset(), space)
    gc.freeze()


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    # Many visitors' small products run best on one thread each.
    threadpool_limits(1)
    # A trace makes tens of thousands of tuples, and none of them is in a cycle.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()
    yield
