"""What both tasks share: the kernel settings, background runs, exports, and the way to the Compare page."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import streamlit as st

from dtk_core.base.tables.csv_export import csv_bytes
from dtk_core.experiments.tasks.methods import Method, paper_kernels
from dtk_core.experiments.tasks.sentences import SentenceStore, is_bracketed
from dtk_core.kernels.presets import nearest_preset, preset
from dtk_core.kernels.settings import KernelSettings
from pages.shell.assets import ASSETS
from pages.shell.links import open_page
from pages.shell.safe_text import errors_shown, literal
from pages.shell.state import flag_param
from pages.shell.tree_parameters import TREE_INPUTS
from pages.widgets import controls, kernel_settings
from pages.widgets.job_panel import job_panel
from pages.widgets.word_space import SpaceChoice, word_space_input
from pages.work import slow
from pages.work.language_model import get_model

OWN_KERNELS = flag_param(
    "task_kernels", False, "Change the kernels' settings",
    "On, PTK, SPTK, CSPTK and Roles share their settings with the Compare page. Each result states what it had.",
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


def space_of_run(name: str) -> SpaceChoice:
    """The vectors of the run whose result `background_run` gave."""
    job = slow.current_job(name)
    assert job is not None and isinstance(job.about, tuple)
    return job.about[0].space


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
    values = kernel_settings.link_values(*nearest_preset(kernel))
    values |= {"method": method.name, "kernel": kernel.kernel, "plain": False}
    values |= dict.fromkeys(("nodes", "heads", "heads_b"), "")
    for names, text in zip(TREE_INPUTS.values(), (first, second), strict=True):
        values |= {(names.text if is_bracketed(text) else names.sentence).name: text, names.clean.name: True}
    with errors_shown():
        open_page(
            "compare", values | space.link_values(), note=f"A pair from Tasks, with the settings of {method.title}"
        )
