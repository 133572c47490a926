"""Which grammar a decoder gets: a visible choice, since it decides much of the result."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import streamlit as st

from dtk_core.base.errors import DtkError, InputError
from dtk_core.base.limits import Limit
from dtk_core.base.text import decode_text
from dtk_core.trees.grammar_reading import BUILTIN_NAME, GrammarScan, builtin_grammar, scan_grammar
from dtk_core.trees.grammars.cfg import CFG
from dtk_core.trees.grammars.cfg_reading import read_cfg
from dtk_core.trees.grammars.grammar import Grammar
from dtk_core.trees.notations.writing import grammar_text
from dtk_core.trees.tree import Tree
from pages.shell.links import leave_out_of_link
from pages.shell.safe_text import as_sentence, literal, show_error, show_notices
from pages.shell.slots import InputSlot, Slot
from pages.shell.state import choice_param, flag_param, text_param
from pages.widgets import controls
from pages.widgets.uploads import Upload, as_uploaded, file_input, read_uploads, uploaded
from pages.work import slow

TYPED_RULES = Limit(200_000, "characters in a typed grammar")
_TITLES = {
    "own": "Built-in + this tree's rules",
    "builtin": "Built-in alone",
    "typed": "Typed",
    "file": "Uploaded",
}
_CAPTIONS = (
    "Every rule that the tree needs is there, so only noise and search can fail.",
    "As for a sentence that nobody has seen: a rule may be missing.",
    "Your own rules, or trees to take them from.",
    "A treebank or a file of rules.",
)
_FIRST_RULES = """S -> NP VP
NP -> PRP | DT NN | NP PP
VP -> VBD NP | VBD NP PP
PP -> IN NP
PRP -> 'I'
DT -> 'the'
NN -> 'man' | 'telescope'
VBD -> 'saw'
IN -> 'with'"""
_RULES_LISTED = 12
_UPLOAD = "grammar-upload"
_IS_OFFERED = InputSlot("grammar is offered", False)
"""Another page's grammar is read back with its labels as they are."""
_LAST_GOOD = Slot[Grammar | None]("good grammar", None)

SOURCE = choice_param(
    "grammar", tuple(_TITLES), "own", "Grammar",
    "The paper's decoders can use only the grammar's rules; the residual decoder takes just its labels.",
)  # fmt: skip
RULES = text_param(
    "rules",
    _FIRST_RULES,
    "Rules or trees",
    "For the decoder any tag may stand over any word. "
    "A typed sentence is parsed with these rules if they have its words.",
)
ADD_RULES = flag_param(
    "add_rules", False, "Add this tree's rules", "With them in the grammar, only noise and search can fail."
)


@dataclass(frozen=True)
class GrammarChoice:
    grammar: Grammar
    title: str
    base: Grammar
    """The grammar without the tree's own rules."""
    problem: DtkError | None = None


def offer_grammar(grammar: Grammar, name: str) -> dict[str, object]:
    """The values with which a borrowed page uses this grammar, as if it had been uploaded."""
    if grammar == builtin_grammar():
        return {SOURCE.name: "builtin"}
    file = as_uploaded(_UPLOAD, name, grammar_text(grammar).encode(errors="replace"))
    return {SOURCE.name: "file", ADD_RULES.name: False, **file, **_IS_OFFERED.as_values(True)}


def offer_grammar_file(upload: Upload) -> dict[str, object]:
    file = as_uploaded(_UPLOAD, upload.name, upload.data)
    return {SOURCE.name: "file", ADD_RULES.name: False, **file, **_IS_OFFERED.as_values(False)}


def grammar_with_words() -> CFG | None:
    """A typed or uploaded grammar as a textbook reads it, with its lexicon and probabilities."""
    if SOURCE.get() == "file" and not _IS_OFFERED.get():
        return next(map(_textbook_grammar, uploaded(_UPLOAD)), None)
    return _textbook_grammar(RULES.get()) if SOURCE.get() == "typed" else None


def with_own_rules() -> dict[str, object]:
    """The link values that add the tree's rules to the chosen grammar."""
    return {SOURCE.name: "own"} if SOURCE.get() in ("own", "builtin") else {ADD_RULES.name: True}


def chosen_grammar(tree: Tree | None) -> GrammarChoice:
    """Where the chosen grammar cannot be read, the last good one, or else the built-in one."""
    source = SOURCE.get()
    base, title, problem = builtin_grammar(), _TITLES["builtin"], None
    if source in ("typed", "file"):
        scan = _scan(source)
        problem = scan.errors[0] if scan.errors else None
        # One broken tree in a treebank is reported, and the rest are used; a typed fault is there to be mended.
        if scan.grammar.tags and (source == "file" or not problem):
            _LAST_GOOD.of(source).set(scan.grammar)
        elif source == "file":
            _LAST_GOOD.of(source).clear()
        if good := _LAST_GOOD.of(source).get():
            base, title = good, _TITLES[source]
    if tree and (source == "own" or (source != "builtin" and ADD_RULES.get())):
        return GrammarChoice(_joined(base, tree), f"{title.removesuffix(' alone')} + this tree's rules", base, problem)
    return GrammarChoice(base, title, base, problem)


def grammar_controls(choice: GrammarChoice, tree: Tree | None) -> None:
    source = controls.choice(SOURCE, _TITLES, "radio", captions=_CAPTIONS)
    if source == "typed":
        with st.container(key="brackets-rules"):
            controls.text_box(RULES, lines=True, height=190)
    elif source == "file":
        file_input(_UPLOAD, "A treebank or a file of rules", on_upload=lambda: _IS_OFFERED.set(False))
    if source in ("typed", "file"):
        if tree:
            controls.toggle(ADD_RULES)
        scan = _scan(source)
        if scan.errors and (source == "typed" or uploaded(_UPLOAD)):
            show_error(scan.errors[0], RULES.get() if source == "typed" else None)
        show_notices([*scan.errors[1:], *scan.notices])
    base = choice.base
    name = (
        BUILTIN_NAME if base is builtin_grammar() else "your rules" if source == "typed" else uploaded(_UPLOAD)[0].name
    )
    st.caption(literal(f"In use: {name}. Phrase rules: {len(base.phrase_rules):,}. Tags: {len(base.tags):,}."))
    if tree and choice.grammar is not base:
        show_notices([f"Added from this tree: {_listed(base, tree)}"])


def grammar_warnings(choice: GrammarChoice, tree: Tree | None, labels_only: bool = False) -> None:
    if choice.problem:
        st.warning(literal(f"Grammar: {as_sentence(choice.problem)} In use: {choice.title.lower()}."))
    if tree and labels_only:
        unknown = sorted({node.label for node in tree.nodes()} - set(choice.grammar.labels))
        if unknown:
            st.warning(literal(f"The grammar lacks these labels of the tree: {', '.join(unknown[:_RULES_LISTED])}"))
    elif tree and choice.grammar.missing_rules(tree):
        st.warning(literal(f"The grammar lacks these rules of the tree: {_listed(choice.grammar, tree)}"))


def _listed(grammar: Grammar, tree: Tree) -> str:
    rules = [f"the tag {rule.parent}" if rule.is_tag else str(rule) for rule in grammar.missing_rules(tree)]
    rest = f"; and {len(rules) - _RULES_LISTED} more" if len(rules) > _RULES_LISTED else ""
    return "; ".join(rules[:_RULES_LISTED]) + rest


def _scan(source: str) -> GrammarScan:
    if source == "typed":
        return _scan_typed(RULES.get())
    leave_out_of_link("The uploaded grammar is not in the link: send its file too.")
    scan = read_uploads(_UPLOAD, _scan_file, not _IS_OFFERED.get())
    return _unreadable(scan) if isinstance(scan, DtkError) else scan


def _scan_file(clean: bool, upload: Upload | None = None) -> GrammarScan:
    if upload is None:
        raise DtkError("no file has been uploaded yet")
    file = decode_text(upload.data, upload.name)
    scan = scan_grammar(file.text, file.name, clean)
    return GrammarScan(scan.grammar, file.notices + scan.notices, scan.errors)


@slow.shared(32)
def _scan_typed(text: str) -> GrammarScan:
    try:
        TYPED_RULES.check(len(text))
    except DtkError as error:
        return _unreadable(error)
    return scan_grammar(text)


@slow.shared(16)
def _textbook_grammar(source: str | Upload) -> CFG | None:
    """A fault is reported where the same text is read for the decoder."""
    with suppress(DtkError):
        if isinstance(source, Upload):
            return read_cfg(decode_text(source.data, source.name).text)
        TYPED_RULES.check(len(source))
        return read_cfg(source)
    return None


@lru_cache(64)
def _joined(grammar: Grammar, tree: Tree) -> Grammar:
    return grammar | Grammar.from_trees([tree])


def _unreadable(error: DtkError) -> GrammarScan:
    return GrammarScan(Grammar(frozenset()), errors=(InputError(str(error)),))
