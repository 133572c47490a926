"""The one tree input: an example, typed brackets, or a sentence for which the parser drafts a tree."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache

import streamlit as st

from dtk_core.base import limits
from dtk_core.base.errors import DtkError, InputError
from dtk_core.course.examples import EXAMPLES, FIRST_EXAMPLE
from dtk_core.trees.dependencies.mapping import DependencyTree, with_annotations
from dtk_core.trees.edits import bare_tree
from dtk_core.trees.notations.writing import indented
from dtk_core.trees.reading import Scan, looks_like_tree, read_tree, scan_trees
from dtk_core.trees.tree import Tree
from pages.shell.loans import is_borrowed
from pages.shell.own_trees import OwnTree, own_trees, remember_tree
from pages.shell.parameters import STEP
from pages.shell.safe_text import errors_shown, literal, show_error, show_notices
from pages.shell.slots import Slot
from pages.shell.state import set_values, visit
from pages.shell.tree_parameters import TREE_INPUTS, tree_values
from pages.widgets import controls
from pages.widgets.other_readings import Drafter, other_readings
from pages.widgets.tree_editor import tree_editor
from pages.widgets.word_mismatch import show_mismatch

TYPED_CHARACTERS = limits.Limit(100_000, "characters in a typed tree")
_BRACKETS_HEIGHT, _LOW_BRACKETS_HEIGHT = 290, 96


def tree_input(
    suffix: str = "",
    label: str = "Type a sentence or a bracketed tree",
    default: object = None,
    drafter: Drafter | None = None,
    narrow: bool = False,
) -> Tree:
    """Always gives a tree: while the text has a fault, the last good one.

    The link parameters are `tree`, `sentence`, `guess`, `clean` and `edit`, each followed by `suffix`. Inputs with the
    same suffix share their tree across pages; `default` shows until the visitor has chosen one. In a `narrow`
    input, the editor's brackets go under its drawing, and so are kept low.
    """
    return _TreeInput(suffix, str(default or FIRST_EXAMPLE), drafter, narrow).show(label)


@dataclass(frozen=True)
class _Reading:
    tree: Tree | None
    error: DtkError | None = None
    scan: Scan | None = None
    for_link: str = ""


@dataclass
class _Memory:
    good: Tree | None = None
    refused: tuple[str, DtkError] | None = None
    offered: dict[str, OwnTree] = field(default_factory=dict)


_MEMORY = Slot("tree input", _Memory())


@lru_cache(256)
def _read(text: str, clean: bool) -> _Reading:
    scan = scan_trees(text, None, clean)
    if scan.errors or not scan.found:
        return _Reading(None, scan.errors[0] if scan.errors else InputError("there is no bracketed tree in this text"))
    one_line = " ".join(text.split())
    same = one_line == text or scan_trees(one_line, None, clean).trees == scan.trees
    return _Reading(scan.trees[0], None, scan, one_line if same else text)


class _TreeInput:
    def __init__(self, suffix: str, default: str, drafter: Drafter | None, narrow: bool) -> None:
        self.suffix, self.drafter, self.narrow = suffix, drafter, narrow
        names = TREE_INPUTS[suffix]
        self.text = replace(names.text, default=default)
        self.sentence, self.guess, self.editing, self.clean = names.sentence, names.guess, names.editing, names.clean
        self.line_key, self.editor_key, self.menu_key = (
            f"{part}-tree{suffix}" for part in ("line", "brackets", "menu")
        )
        self.memory = _MEMORY.of(suffix).get()

    def show(self, label: str) -> Tree:
        with st.container(key=f"tree-input{self.suffix}", gap="xsmall"):
            # What comes and goes, such as the parser's progress, stays below the boxes: above, it would rebuild them.
            row = st.container(horizontal=True, vertical_alignment="bottom")
            editor = st.container(key=f"tree-editor{self.suffix}", horizontal=True) if self.editing.get() else None
            reading = self._reading()
            if reading.tree:
                self._remember(reading.tree)
            tree = self.memory.good or read_tree(self.text.default)
            with row:
                self._show_row(label, tree, reading)
            if editor:
                with editor:
                    self._show_editor(tree, reading)
            if reading.error:
                self._show_fault(reading.error)
            else:
                self._show_remarks(tree, reading)
                visit().used[self.text.name] = reading.for_link
        return tree

    def _remember(self, tree: Tree) -> None:
        """A tree that the visitor has just typed or changed goes into their history."""
        text = self.text.get()
        is_given = is_borrowed(text) or text in (*EXAMPLES.values(), self.text.default)
        if tree != self.memory.good and not is_given:
            remember_tree(tree, text, self.sentence.get() if self.guess.get() else "", self.editing.get())
        self.memory.good = tree

    def _reading(self) -> _Reading:
        clean, sentence = self.clean.get(), self.sentence.get()
        try:
            if not self.text.get().strip():
                if sentence:
                    self._draft(sentence)
                elif self.editing.get() and st.session_state.get(self.editor_key) == self.text.get():
                    raise InputError("the editor is empty: type a tree such as (S (NP I) (VP slept))")
                else:
                    del visit().texts[self.text.name]
            TYPED_CHARACTERS.check(len(self.text.get()))
        except DtkError as error:
            return _Reading(None, error)
        return _read(self.text.get(), clean)

    def _draft(self, sentence: str) -> None:
        # Without this memory, every rerun would wait on a missing network again.
        if self.memory.refused and self.memory.refused[0] == sentence:
            raise self.memory.refused[1].with_traceback(None)
        from pages.work.language_model import parse_sentence

        try:
            own = self.drafter and self.drafter(sentence)
            tree = own[0] if own else parse_sentence(sentence)
        except DtkError as refusal:
            self.memory.refused = (sentence, refusal)
            raise
        set_values(tree_values(tree, self.suffix) | {self.guess.name: True})

    def _show_row(self, label: str, tree: Tree, reading: _Reading) -> None:
        line = self.sentence.get() or " ".join(tree.words)
        if reading.error and self.text.get().strip() and not self.editing.get():
            line = self.text.get().replace("\n", " ")
        controls.show_in_widget(self.line_key, line)
        st.text_input(label, line, key=self.line_key, on_change=self._line_typed, autocomplete="off")
        self.memory.offered = {literal(title): own for title, own in own_trees().items()}
        titles = [*EXAMPLES, *self.memory.offered]
        st.menu_button("Examples", titles, key=self.menu_key, on_click=self._example_chosen)
        editing = self.editing.get()
        st.button(
            "Close editor" if editing else "Edit tree",
            key=f"edit-tree{self.suffix}",
            on_click=self.editing.set,
            args=(not editing,),
        )

    def _show_editor(self, tree: Tree, reading: _Reading) -> None:
        tree_editor(tree, f"drawing-tree{self.suffix}", self._tree_edited)
        text = self.text.get()
        if st.session_state.get(self.editor_key) != text and text == str(reading.tree):
            text = indented(tree, 48)
        elif (
            isinstance(reading.tree, DependencyTree)
            and "\n" not in text
            and len(reading.scan.found if reading.scan else ()) == 1
        ):
            text = reading.tree.lines
        controls.show_in_widget(self.editor_key, text)
        notation = "CoNLL-U" if isinstance(reading.tree, DependencyTree) else "brackets"
        height = _LOW_BRACKETS_HEIGHT if self.narrow else _BRACKETS_HEIGHT
        st.text_area(
            f"The tree as {notation}", text, key=self.editor_key, on_change=self._tree_typed, height=height,
            label_visibility="collapsed" if self.narrow else "visible",
        )  # fmt: skip

    def _show_fault(self, error: DtkError) -> None:
        show_error(error, self.text.get())
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption("The page still shows the last good tree.", width="content")
            if self.sentence.get() and not self.text.get().strip():
                st.button(
                    "Try again", key=f"retry-tree{self.suffix}", on_click=self._parse, args=(self.sentence.get(),)
                )
                self._offer_bare_words(self.sentence.get())

    def _show_remarks(self, tree: Tree, reading: _Reading) -> None:
        assert reading.scan is not None
        notices: list[object] = [*reading.scan.notices]
        if len(reading.scan.found) > 1:
            notices.append(f"This text holds {len(reading.scan.found):,} trees, and the first is used")
        if self.guess.get():
            self._show_readings(tree)
        elif self.sentence.get():
            self._show_mismatch(self.sentence.get(), tree)
        show_notices(notices)
        if reading.scan.cleaning or not self.clean.get():
            with st.container(horizontal=True, vertical_alignment="center"):
                controls.toggle(self.clean)
                st.caption(literal(reading.scan.cleaning or "The tree is used exactly as typed."))

    def _show_readings(self, tree: Tree) -> None:
        try:
            own = self.drafter and self.drafter(self.sentence.get())
        except DtkError:
            own = None
        other_readings(tree, own if own and tree in own else None, f"tree{self.suffix}", self._reading_taken)

    def _show_mismatch(self, sentence: str, tree: Tree) -> None:
        with errors_shown():
            TYPED_CHARACTERS.check(len(sentence))
            if not show_mismatch(sentence, tree):
                return
            with st.container(horizontal=True):
                st.button(
                    "Use the tree's words", key=f"words-tree{self.suffix}", on_click=self.sentence.set, args=("",)
                )
                st.button("Parse the sentence", key=f"parse-tree{self.suffix}", on_click=self._parse, args=(sentence,))
                self._offer_bare_words(sentence)

    def _offer_bare_words(self, sentence: str) -> None:
        with suppress(DtkError):
            values = tree_values(bare_tree(sentence.split()), self.suffix) | {
                self.editing.name: True,
                self.sentence.name: "",
            }
            st.button("Build it from bare words", key=f"bare-tree{self.suffix}", on_click=set_values, args=(values,))

    @property
    def _is_own(self) -> bool:
        """Whether the tree is the visitor's own work, which nothing may throw away."""
        text = self.text.get()
        return bool(text.strip()) and not self.guess.get() and text not in (*EXAMPLES.values(), self.text.default)

    def _line_typed(self) -> None:
        line = st.session_state[self.line_key].strip()
        if looks_like_tree(line):
            self._replace(line)
        elif not line or (self._is_own and self.editing.get()):
            self.sentence.set(line)
        else:
            self._parse(line)

    def _tree_typed(self) -> None:
        self.text.set(st.session_state[self.editor_key])
        if self.guess.get() and not self.text.get().strip():
            self.sentence.set("")
        set_values({self.guess.name: False, STEP.name: "", **TREE_INPUTS[self.suffix].outdated})

    def _tree_edited(self, tree: Tree) -> None:
        before = self.memory.good
        tree = with_annotations(tree, before)
        stale = {} if before and before.words == tree.words else {self.sentence.name: "", STEP.name: ""}
        set_values(tree_values(tree, self.suffix) | {self.guess.name: False} | stale)

    def _reading_taken(self, tree: Tree) -> None:
        set_values(tree_values(tree, self.suffix))

    def _example_chosen(self) -> None:
        title = st.session_state[self.menu_key]
        if own := self.memory.offered.get(title):
            self._replace(own.text, own.sentence)
            self.guess.set(bool(own.sentence))
        else:
            self._replace(EXAMPLES[title])

    def _parse(self, sentence: str) -> None:
        self.memory.refused = None
        self._replace("", sentence)

    def _replace(self, text: str, sentence: str = "") -> None:
        set_values(TREE_INPUTS[self.suffix].outdated)
        set_values({self.text.name: text, self.sentence.name: sentence, self.guess.name: False, STEP.name: ""})
