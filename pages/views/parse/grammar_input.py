"""The Parse page's grammar: typed or uploaded, with its start symbol and what is odd about it."""

from dataclasses import dataclass

import streamlit as st

from dtk_core.base.errors import DtkError
from dtk_core.base.text import decode_text
from dtk_core.charts.parses import cycle_note
from dtk_core.course.examples import FIRST_GRAMMAR, GRAMMARS
from dtk_core.trees.grammars.cfg import CFG
from dtk_core.trees.grammars.cfg_checks import cfg_warnings
from dtk_core.trees.grammars.cfg_reading import CfgScan, scan_cfg
from pages.shell.links import leave_out_of_link
from pages.shell.loans import borrow
from pages.shell.safe_text import as_sentence, literal, show_error, show_notices
from pages.shell.slots import Slot
from pages.shell.state import set_values, text_param
from pages.widgets import controls
from pages.widgets.grammar_choice import ADD_RULES, RULES, SOURCE, TYPED_RULES, offer_grammar_file
from pages.widgets.uploads import Upload, as_not_uploaded, file_input, read_uploads, uploaded
from pages.work import slow

_UPLOAD = "cfg-upload"
_LAST_GOOD = Slot[CFG | None]("good textbook grammar", None)

TEXT = text_param(
    "cfg", FIRST_GRAMMAR["grammar"], "Grammar",
    "One label a line, as in NP -> Det N | 'we'. Words stand in quotes, and a probability such as [0.3] may follow "
    "each rule. Bracketed trees also do: their rules are counted.",
)  # fmt: skip
WORDS = text_param("words", FIRST_GRAMMAR["words"], "Sentence")
START = text_param("start", "", "Start symbol")


@dataclass(frozen=True)
class GivenGrammar:
    grammar: CFG | None
    """While the text has a fault, the last good one."""
    fault: DtkError | None = None


def grammar_input() -> GivenGrammar:
    box, notes = st.container(key="brackets-cfg"), st.container(gap="xsmall")
    with box:
        if uploaded(_UPLOAD):
            st.markdown(f"**Grammar:** {literal(uploaded(_UPLOAD)[0].name)}")
            leave_out_of_link("The uploaded grammar is not in the link: send its file too.")
        else:
            controls.text_box(TEXT, lines=True, height=340, placeholder="S -> NP VP\nNP -> 'we'\nVP -> 'sleep'")
    scan = read_uploads(_UPLOAD, _scan_file) if uploaded(_UPLOAD) else _scan_typed(TEXT.get())
    if not isinstance(scan, DtkError):
        _LAST_GOOD.set(scan.grammar)
    grammar = _LAST_GOOD.get() if uploaded(_UPLOAD) or TEXT.get().strip() else None
    with notes:
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            grammar = grammar and _started(grammar)
            with st.popover("File"):
                file_input(_UPLOAD, "A file of rules, or a treebank to count a PCFG in")
        if grammar and not isinstance(scan, DtkError):
            warnings, cycle = _remarks(grammar)
            for warning in warnings:
                st.warning(literal(as_sentence(warning)))
            show_notices([*scan.notices, *filter(None, [cycle])])
    return GivenGrammar(grammar, scan if isinstance(scan, DtkError) else None)


def show_fault(given: GivenGrammar) -> None:
    if given.fault and (uploaded(_UPLOAD) or TEXT.get().strip()):
        show_error(given.fault, None if uploaded(_UPLOAD) else TEXT.get())
        if given.grammar:
            st.caption("The page still shows the last good grammar.")
    elif given.fault:
        st.info("Type or paste a grammar with its words, or choose one of the examples.")


def examples_menu() -> None:
    def chosen() -> None:
        title = st.session_state["grammar-examples"]
        example = GRAMMARS[title]
        values = {TEXT.name: example["grammar"], WORDS.name: example["words"], START.name: "", "step": ""}
        if uploaded(_UPLOAD) or TEXT.get().strip() not in ("", *(each["grammar"] for each in GRAMMARS.values())):
            borrow(values | as_not_uploaded(_UPLOAD), f"The example “{title}”")
        else:
            set_values(values)

    st.menu_button("Examples", list(GRAMMARS), key="grammar-examples", on_click=chosen)


def for_decode() -> dict[str, object]:
    """The values that give the Decode page this grammar, words and probabilities included."""
    if uploaded(_UPLOAD):
        return offer_grammar_file(uploaded(_UPLOAD)[0])
    return {SOURCE.name: "typed", RULES.name: TEXT.get(), ADD_RULES.name: False}


def _started(grammar: CFG) -> CFG:
    """Choosing the grammar's own start symbol is no choice, so that the next grammar gets its own."""
    start = START.get() if START.get() in grammar.labels else grammar.start

    def chosen() -> None:
        label = st.session_state["param-start"]
        START.set("" if label == grammar.start else label)

    arguments = controls.bound(START, lambda _: start)
    arguments["on_change"] = chosen
    st.selectbox(options=grammar.labels, index=grammar.labels.index(start), **arguments)
    return grammar.starting_at(start)


@slow.shared(32)
def _scan_typed(text: str) -> CfgScan | DtkError:
    try:
        TYPED_RULES.check(len(text))
        return _usable(scan_cfg(text))
    except DtkError as error:
        return error.with_traceback(None)


def _scan_file(upload: Upload) -> CfgScan:
    file = decode_text(upload.data, upload.name)
    scan = _usable(scan_cfg(file.text, file.name))
    return CfgScan(scan.grammar, file.notices + scan.notices)


def _usable(scan: CfgScan) -> CfgScan:
    """A grammar whose normal form passes a limit is a fault of the text, and must not become the last good one."""
    cycle_note(scan.grammar)
    return scan


@slow.shared(32)
def _remarks(grammar: CFG) -> tuple[tuple[str, ...], str | None]:
    return tuple(cfg_warnings(grammar)), cycle_note(grammar)
