"""Borrowing a page: it shows other input for a while, and then gives back the visitor's own input and settings."""

from collections.abc import Mapping

import streamlit as st

from pages.shell.assets import page_file
from pages.shell.safe_text import literal
from pages.shell.state import Loan, as_text, set_values, visit
from pages.shell.tree_parameters import completed


def borrow(values: Mapping[str, object], note: str, page: str | None = None, reset: bool = False) -> None:
    """Set up this page, or `page`, until the visitor leaves it. `note` tells them what they are looking at."""
    state = visit()
    if not (state.loan and state.loan.page is None):
        own, origin = (state.loan.own, state.loan.origin) if state.loan else (dict(state.texts), state.page or "")
        state.loan = Loan(own, page or state.page, origin, note, list(map(as_text, values.values())))
    set_values(completed(values), reset)


def borrow_every_page(values: Mapping[str, object]) -> None:
    """Until `give_back`, as for a lesson. Whatever `values` does not name is at its default."""
    state = visit()
    state.loan = Loan(state.loan.own if state.loan else dict(state.texts), lent=list(map(as_text, values.values())))
    set_values(completed(values), reset=True)


def is_borrowed(text: str) -> bool:
    """Whether a value came from a loan, and not from the visitor."""
    loan = visit().loan
    return loan is not None and text in loan.lent


def give_back() -> None:
    state = visit()
    if loan := state.loan:
        set_values(loan.own, reset=True)
        state.loan = None
        state.on_change(())


def loan_bar() -> None:
    loan = visit().loan
    if loan is None or loan.page is None:
        return
    with st.container(key="loan-bar", horizontal=True, vertical_alignment="center", gap="small"):
        st.markdown(f"**{literal(loan.note)}.** Your own input and settings return when you leave.", width="stretch")
        if loan.origin == loan.page:
            st.button("Back to your own", key="loan-back", type="tertiary", on_click=give_back)
        elif st.button(f"Back to {loan.origin.title()}", key="loan-back", type="tertiary"):
            give_back()
            st.switch_page(page_file(loan.origin))
        st.button("Keep this", key="loan-keep", type="tertiary", on_click=_keep, help="Make it your own input.")


def _keep() -> None:
    state = visit()
    if loan := state.loan:
        state.loan = None
        state.on_change(name for name in {*loan.own, *state.texts} if loan.own.get(name) != state.texts.get(name))
