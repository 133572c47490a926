"""A worksheet and its key, from the page's grammar and sentence."""

from functools import partial

import streamlit as st

from dtk_core.charts.written import LAYOUT
from dtk_core.render.documents.worksheet import PAPER, worksheet_html, worksheet_latex
from dtk_core.teaching.worksheets import settings
from dtk_core.teaching.worksheets.making import TITLE, make_worksheet
from dtk_core.teaching.worksheets.parts import Subject, Worksheet
from dtk_core.teaching.worksheets.settings import EXERCISE, SheetSettings
from dtk_core.teaching.worksheets.subjects import subjects_of
from dtk_core.trees.grammars.cfg import CFG
from dtk_core.trees.sentence_lists import find_sentences
from pages.shell.safe_text import errors_shown, show_notices
from pages.shell.state import choices_param, declared_param, text_param
from pages.widgets import controls
from pages.widgets.tree_input import TYPED_CHARACTERS
from pages.work import slow

_NAME = text_param("sheet_title", TITLE, "Title")
_TEXT = text_param(
    "sheet", "", "Sentences or trees",
    "A sentence a line, or bracketed trees, or CoNLL-U. While this is empty, the sheet has the sentence above.",
)  # fmt: skip
_EXERCISES = choices_param("exercises", tuple(EXERCISE.options), (), "Exercises", "With none chosen, all that suit.")
_GIVEN = declared_param("sheet_given", settings.GIVEN)
_LAYOUT = declared_param("sheet_layout", LAYOUT)
_SEED = declared_param("sheet_seed", settings.SEED)
_PAPER = declared_param("paper", PAPER)
_PREVIEW = {False: "Sheet", True: "Answer key"}


def show_worksheet(words: tuple[str, ...], grammar: CFG) -> None:
    choices, preview = st.columns([2, 3], gap="medium")
    with choices:
        text = controls.text_box(_TEXT, lines=True, height=100, placeholder=" ".join(words))
        exercises = controls.choices(_EXERCISES, EXERCISE.options, wrap=True)
        with st.container(horizontal=True):
            given = controls.choice(_GIVEN, settings.GIVEN.options)
            layout = controls.choice(_LAYOUT, {name: name.title() for name in LAYOUT.options})
        with st.container(horizontal=True):
            title = controls.text_box(_NAME, max_chars=200)
            seed = controls.number_box(_SEED, label="Variant", width=130)
            paper = controls.choice(_PAPER, PAPER.options)
    with preview, errors_shown():
        TYPED_CHARACTERS.check(len(text) + len(title))
        sheet = _made(text, words, grammar, SheetSettings(exercises, given, layout, seed), title.strip() or TITLE)
        with choices:
            _show_files(sheet, paper)
        show_notices(sheet.notices)
        for is_key, tab in zip(_PREVIEW, st.tabs(list(_PREVIEW.values())), strict=True):
            tab.iframe(worksheet_html(sheet, is_key), height=520, alt=_PREVIEW[is_key])


def _show_files(sheet: Worksheet, paper: str) -> None:
    for kind, suffix, write in (
        ("HTML", "html", partial(worksheet_html)),
        ("LaTeX", "tex", partial(worksheet_latex, paper=paper)),
    ):
        with st.container(horizontal=True, gap="xsmall"):
            for is_key, name in _PREVIEW.items():
                st.download_button(
                    f"{name} as {kind}", partial(write, sheet, is_key), f"worksheet{'-key' * is_key}.{suffix}",
                    on_click="ignore", icon=":material/download:",
                )  # fmt: skip
    st.caption("Open the HTML and print it, on A4 or Letter.")


@slow.shared(16)
def _made(text: str, words: tuple[str, ...], grammar: CFG, chosen: SheetSettings, title: str) -> Worksheet:
    found, notices = find_sentences(text, None) if text.strip() else ([], [])
    sheet = make_worksheet(subjects_of(found, grammar) or [Subject(words, grammar)], chosen, title, slow.give_way)
    return sheet._replace(notices=[*notices, *sheet.notices])
