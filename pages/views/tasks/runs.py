"""What both tasks share: the kernel settings, background runs, exports, and the way to the Compare page."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import streamlit as st

from dtk_core.base.tables.csv_export import csv_bytes
from dtk_core.experiments.tasks.methods import Method, paper_kernels
from dtk_core.experiments.tasks.saved import TaskRun
from dtk_core.experiments.tasks.sentences import SentenceStore, is_bracketed
from dtk_core.kernels.presets import nearest_preset, preset
from dtk_core.kernels.settings import KernelSettings
from dtk_core.language.spaces import NAMED, named_space
from dtk_core.scenes.shared.kernel_settings import preset_values
from dtk_core.scenes.shared.typed_trees import new_input
from dtk_core.scenes.shared.word_space import SpaceChoice
from dtk_core.store.task_results import StoredTask, add_task, tasks_of
from pages.shell.assets import ASSETS
from pages.shell.keeping import workspace
from pages.shell.safe_text import errors_shown, literal
from pages.shell.slots import InputSlot
from pages.shell.state import flag_param
from pages.views.runs.picking import pick
from pages.views.runs.titles import local_time
from pages.widgets import controls
from pages.widgets.host import HOST, open_page
from pages.widgets.job_panel import job_panel
from pages.widgets.shared_inputs import kernels_input, word_space_input
from pages.widgets.uploads import Upload
from pages.work import slow
from pages.work.language_model import get_model

OWN_KERNELS = flag_param(
    "task_kernels", False, "Change the kernels' settings",
    "PTK, SPTK, CSPTK and Roles then take the Compare page's settings. Each result names those that it used.",
)  # fmt: skip
_ON_SHOW = InputSlot("results on show", "")


class Setup(NamedTuple):
    kernels: tuple[KernelSettings, ...]
    space: SpaceChoice

    @property
    def by_name(self) -> dict[str, KernelSettings]:
        return {settings.kernel: settings for settings in self.kernels}

    def store(self) -> SentenceStore:
        """Call this outside a run, as it may have to show a download."""
        self.space.load(HOST)
        get_model()
        return self.loaded_store()

    def loaded_store(self) -> SentenceStore:
        return SentenceStore(named_space() if self.space.key == NAMED else self.space.uploaded)


class RunWords(NamedTuple):
    button: str
    doing: str
    title: str
    """Of the stored results."""


class Inspected(NamedTuple):
    """A method of a finished run, with the vectors that the run had."""

    method: Method
    space: SpaceChoice


def bundled(name: str) -> tuple[bytes, str]:
    return (ASSETS / "tasks" / name).read_bytes(), name


def setup_input(**changes: Any) -> Setup:
    """`changes` apply to the paper's kernels, unless the visitor takes the settings over."""
    with st.popover("Settings"):
        space = word_space_input(offer_context=False)
        if not controls.toggle(OWN_KERNELS):
            return Setup(tuple(paper_kernels(**changes).values()), space)
        return Setup(tuple(kernels_input().values()), space)


def background_run(
    name: str, setup: Setup, data: object, words: RunWords | None, work: Callable[[SentenceStore, slow.Job], Any]
) -> tuple[Any, SpaceChoice]:
    """A button that starts `work`, its progress, and then a stored result with the vectors that it had."""
    own, request, job = workspace(), _request(name, setup, data), slow.current_job(name)
    stored = {each.request: each for each in tasks_of(own) if each.task == name}
    is_under_way = job is not None and job.running and job.about == request
    # The store keeps results, and no trained SVM.
    is_usable = request in stored and (name != "classification" or _live_result(name, request) is not None)
    if words and not is_under_way and not is_usable and st.button(words.button, type="primary"):
        with errors_shown():
            store = setup.store()

            def work_and_keep(job: slow.Job) -> Any:
                job.result = work(store, job)
                add_task(own, TaskRun(words.title, request, setup.kernels, _names(setup.space), job.result))
                return job.result

            slow.start(name, words.doing, work_and_keep, request)
            _ON_SHOW.of(name).set("")
            st.rerun()
    job = job_panel(name)
    if job and job.state == "cancelled":
        st.caption("The sentences parsed so far will not be parsed again.")
    if job and job.error and job.result and job.about == request:
        return job.result, setup.space  # The store refused it, as the panel says.
    if not stored:
        return None, setup.space
    chosen = _pick_stored(name, stored, request)
    if words and chosen.request != request:
        st.warning("The data or the settings have changed. These are the results of an earlier run.")
    run = _read(chosen)
    return _live_result(name, chosen.request) or run.result, _space(run.vectors, setup.space)


def _request(name: str, setup: Setup, data: object) -> str:
    return hashlib.sha256(ascii((name, setup.kernels, setup.space.key, data)).encode()).hexdigest()


def _live_result(name: str, request: str) -> Any:
    job = slow.current_job(name)
    return job.result if job and job.about == request else None


def _pick_stored(name: str, stored: Mapping[str, StoredTask], request: str) -> StoredTask:
    """Those of the data and settings on the page come first."""
    order = sorted(stored.values(), key=lambda each: each.request != request)
    titles = {each.request: f"{each.title}, {local_time(each.created)}" for each in order}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = stored[pick(st.selectbox, "Your results", _ON_SHOW.of(name), titles, width=420)]
        with st.popover("Delete"):
            if st.button("Delete these results", type="primary", key=f"delete-{name}"):
                with errors_shown():
                    chosen.delete()
                    st.rerun()
    return chosen


@lru_cache(8)
def _read(stored: StoredTask) -> TaskRun:
    return stored.run()


def _names(space: SpaceChoice) -> tuple[str, ...]:
    return (space.file.name, space.file.digest) if space.file else (space.key,)


def _space(names: tuple[str, ...], in_use: SpaceChoice) -> SpaceChoice:
    """A file is named, and not read: it may have been removed since."""
    if names == _names(in_use):
        return in_use
    return (
        SpaceChoice("file", file=Upload(names[0], names[1], HOST.file))
        if len(names) == 2
        else SpaceChoice("".join(names))
    )


def explain_methods(methods: Sequence[Method], made_with: Mapping[str, str]) -> None:
    with st.expander("What each method does, and its settings and vectors"):
        lines = (f"- **{one.title}.** {literal(one.meaning)} *{literal(made_with[one.name])}.*" for one in methods)
        st.markdown("\n".join(lines))


def show_made_with(method: Method, made_with: Mapping[str, str]) -> None:
    st.caption(
        f"**{method.title}** was made with {literal(made_with[method.name].replace('vectors:', 'word vectors:'))}."
    )


def export_button(label: str, file_name: str, table: Callable[[], tuple[list[str], list[list[object]]]]) -> None:
    st.download_button(label, lambda: csv_bytes(*table()), file_name, "text/csv", on_click="ignore")


def compare_button(first: str, second: str, inspected: Inspected, key: str) -> None:
    """Opens the pair with the vectors and the settings that gave the method's score, and with that score."""
    if not st.button("Compare", key=key, help="Open this pair on the Compare page"):
        return
    method, space = inspected
    kernel = method.measure.kernel or preset()
    values = preset_values(*nearest_preset(kernel))
    values |= {"method": method.name, "kernel": kernel.kernel, "plain": False, "compare_view": ""}
    values |= dict.fromkeys(("nodes", "heads", "heads_b"), "")
    for suffix, text in (("", first), ("_b", second)):
        typed = new_input(text, "", suffix) if is_bracketed(text) else new_input("", text, suffix)
        values |= typed | {f"clean{suffix}": True}
    with errors_shown():
        open_page("compare", values | space.link_values())
