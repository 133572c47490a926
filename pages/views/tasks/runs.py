"""What both tasks share: the kernel settings, background runs, exports, and the way to the Compare page."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import streamlit as st

from dtk_core.base.csv_export import csv_bytes
from dtk_core.experiments.tasks.measures import TreeKernel
from dtk_core.experiments.tasks.methods import PAPER_KERNELS, Method, paper_kernels
from dtk_core.experiments.tasks.sentences import SentenceStore, is_bracketed
from dtk_core.kernels.settings import KernelSettings
from pages.shell.assets import ASSETS
from pages.shell.links import open_page
from pages.shell.safe_text import errors_shown, literal
from pages.shell.state import flag_param
from pages.widgets import controls, kernel_settings
from pages.widgets.job_panel import job_panel
from pages.widgets.word_space import SpaceChoice, word_space_input
from pages.work import slow
from pages.work.language_model import get_model

OWN_KERNELS = flag_param(
    "task_kernels", False, "Change the settings of PTK, SPTK and CSPTK",
    "Off, they have the paper's settings. On, they share their settings with the Compare page.",
)  # fmt: skip


class Setup(NamedTuple):
    kernels: tuple[KernelSettings, ...]
    space: SpaceChoice

    @property
    def by_name(self) -> dict[str, KernelSettings]:
        return {settings.kernel: settings for settings in self.kernels}

    def store(self) -> SentenceStore:
        """Call this outside a run, as it may have to show a download."""
        self.space.load()
        get_model()
        return SentenceStore(self.space.uploaded)


def bundled(name: str) -> tuple[bytes, str]:
    return (ASSETS / "tasks" / name).read_bytes(), name


def setup_input(**changes: Any) -> Setup:
    """`changes` apply to the paper's kernels, unless the visitor takes the settings over."""
    with st.popover("Settings"):
        space = word_space_input(offer_context=False)
        if not controls.toggle(OWN_KERNELS):
            return Setup(tuple(paper_kernels(**changes).values()), space)
        controls.choice(kernel_settings.PRESET)
        kernel_settings.settings_panel()
        return Setup(tuple(kernel_settings.current_kernels().values()), space)


def background_run(
    name: str, title: str, label: str, setup: Setup, data: object, work: Callable[[SentenceStore, slow.Job], Any]
) -> Any:
    """A button that starts `work`, its progress, and then its result. Until the next run, the last result stays."""
    job = slow.current_job(name)
    up_to_date = job is not None and job.about == (setup, data)
    if not (job and up_to_date and job.state in ("running", "done")) and st.button(label, type="primary"):
        with errors_shown():
            store = setup.store()
            slow.start(name, title, lambda job: work(store, job), (setup, data))
            st.rerun()
    job = job_panel(name)
    if job and job.state == "cancelled":
        st.caption("The sentences parsed so far will not be parsed again.")
    if job and job.result and not up_to_date:
        st.warning("The data or the settings have changed. These are the results of the last run.")
    return job and job.result


def explain_methods(methods: Sequence[Method]) -> None:
    with st.expander("What each method does"):
        st.markdown("\n".join(f"- **{method.title}.** {literal(method.meaning)}" for method in methods))


def export_button(label: str, file_name: str, table: Callable[[], tuple[list[str], list[list[object]]]]) -> None:
    st.download_button(label, lambda: csv_bytes(*table()), file_name, "text/csv", on_click="ignore")


def compare_button(first: str, second: str, method: Method, key: str) -> None:
    """Opens the pair with the settings that gave the method's score. A baseline opens with the paper's."""
    if not st.button("Compare", key=key, help="Open this pair on the Compare page"):
        return
    kernel = method.name if method.name in PAPER_KERNELS else "csptk"
    values: dict[str, object] = {"kernel": kernel, "nodes": "", "plain": False}
    for suffix, text in (("", first), ("_b", second)):
        values[("tree" if is_bracketed(text) else "sentence") + suffix] = text
    tuned = method.name.startswith("tuned")
    if tuned or not OWN_KERNELS.get():
        values |= {f"k_{name}": "" for name in kernel_settings.changes()} | {"preset": "tuned" if tuned else "paper"}
        if isinstance(method.measure, TreeKernel) and method.measure.settings.contextual and not tuned:
            values["k_contextual"] = "1"
    open_page("compare", values)
