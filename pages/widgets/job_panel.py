"""A background job's progress, and why it stopped."""

import streamlit as st

from pages.shell.safe_text import literal, show_error
from pages.shell.state import visit
from pages.work.slow import Job, current_job


def job_panel(name: str) -> Job | None:
    """Progress and a Cancel button while the job runs, and why it stopped if it did. Its end reruns the page."""
    job = current_job(name)
    if job is None:
        return None
    if job.running:
        _live_progress(name, job)
    elif job.ended_at > visit().run_began:
        # What the page has read so far may lack the job's last results.
        st.rerun()
    elif job.error:
        show_error(job.error)
    elif job.state == "cancelled":
        count = f" after {job.done:,} of {job.total:,}" if job.total else ""
        st.info(f"Cancelled{count}." + (" What had finished is kept." if job.items else ""))
    return job


@st.fragment(run_every=0.7)
def _live_progress(name: str, job: Job) -> None:
    if not job.running:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(min(job.done / job.total, 1.0) if job.total else 0.0, literal(_status(job)))
        st.button("Cancel", key=f"cancel-{name}", on_click=job.cancel)


def _status(job: Job) -> str:
    if not job.total:
        return f"{job.title}: {job.done:,} so far" if job.done else f"{job.title}: starting"
    status, left = f"{job.title}: {job.done:,} of {job.total:,}", job.seconds_left
    if left is None:
        return status
    return f"{status}, about {max(left, 1):.0f} s left" if left < 90 else f"{status}, about {left / 60:.0f} min left"
