"""Which trees a run decodes, and where its grammar comes from. A visitor gives uploads, and never a path."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import chain
from operator import or_

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtk_core.base.text import TextFile
from dtk_core.base.wording import counted
from dtk_core.decoding.vocabulary import Vocabulary
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.experiments.reconstruction import samples
from dtk_core.experiments.reconstruction.given_vectors import is_about_vectors, without_skipped
from dtk_core.experiments.reconstruction.plan import MAX_WORDS, SPLIT, Plan, Selection, Setup, make_plan
from dtk_core.scenes.parameter import files_name
from dtk_core.scenes.shared.vocabulary_choice import VocabularyChoice
from dtk_core.trees.grammar_reading import scan_grammar
from dtk_core.trees.notations.scanning import PlacedTree
from dtk_core.trees.reading import Finding, Tally
from pages.shell.links import leave_out_of_link
from pages.shell.safe_text import literal
from pages.shell.state import Param, choice_param, flag_param, number_param, set_values
from pages.views.runs.given_vectors import VECTORS
from pages.views.runs.opened import OpenRun, run_on_show
from pages.views.runs.tree_files import (
    UPLOADED_TREES,
    CheckedFiles,
    check_grammar,
    check_trees,
    files_input,
    findings_in,
)
from pages.widgets import controls
from pages.widgets.job_panel import job_panel
from pages.widgets.shared_inputs import vocabulary_input
from pages.work import slow

_TREEBANKS = {
    "bundled": "Our own sentences",
    "upload": "Your files",
    "penn": "NLTK's Penn sample",
    "run": "The open run's",
}
_GRAMMARS = {"builtin": "Built-in", "split": "Split off the trees", "upload": "Your files", "run": "The open run's"}
TREEBANK = choice_param("treebank", tuple(_TREEBANKS), "bundled", "Trees")
GRAMMAR = choice_param(
    "run_grammar", tuple(_GRAMMARS), "builtin", "Grammar",
    "The paper's decoders can use only the grammar's rules; the residual decoder takes just its labels. "
    "The PCFG decoder takes its counts or probabilities too.",
)  # fmt: skip
SHARE = number_param(
    "run_split", replace(SPLIT, title="share for the grammar", symbol="share for the grammar", low=0.01), 0.8
)
ADD_RULES = flag_param(
    "run_add_rules", False, "Add the decoded trees' rules", "With them in the grammar, only noise and search can fail."
)
LONGEST = number_param("run_max_words", replace(MAX_WORDS, high=400), 60)
CLEAN = flag_param(
    "run_clean", True, "Clean the trees", "Removes root wrappers, traces and function tags such as -SBJ."
)
SKIP_BROKEN = flag_param(
    "run_skip_broken",
    False,
    "Go on without what is broken",
    about=tuple(files_name(f"run-upload-{name}") for name in ("trees", "grammar", "predicted", "vectors")),
)
OWN_WORDS = flag_param(
    "run_own_words", False, "Take the vocabulary from the trees",
    "All their words make one list, so that no sentence fails for a word that the vocabulary lacks.",
)  # fmt: skip
KEEP_VOCABULARY = flag_param("run_keep_vocabulary", True, "Use the open run's vocabulary")


@dataclass(frozen=True)
class Trees:
    sample: str | None = None
    upload: CheckedFiles = field(default_factory=CheckedFiles)
    run: OpenRun | None = None
    obstacle: str = ""
    """Why no run can start yet."""

    @property
    def names(self) -> tuple[str, ...]:
        if head := self.run and self.run.stored.head:
            chosen = head.selection or Selection()
            return (head.sources.gold,) if head.sources else chosen.files or ("an earlier run's trees",)
        return self.upload.names

    def findings(self, clean: bool) -> Iterable[Finding]:
        if self.run:
            return (PlacedTree(each.tree, each.source, each.line or 0) for each in self.run.findings.sentences)
        return samples.find_in_sample(self.sample, clean) if self.sample else findings_in(self.upload.files, clean)


@dataclass(frozen=True)
class Source:
    selection: Selection
    trees: Trees
    grammar_files: tuple[TextFile, ...] = ()
    grammar_of: OpenRun | None = None
    obstacle: str = ""
    vocabulary: Vocabulary | None = None
    vectors: Callable[[], Sequence[EncodedTree]] = tuple
    """A model's, one for each of the trees."""
    has_own_words: bool = False
    """Whether the words of all the trees are the vocabulary."""

    @property
    def is_our_own(self) -> bool:
        """Whether a link can carry all of it."""
        return is_our_own(self.selection)

    def plan(self, setups: Sequence[Setup]) -> Plan:
        chosen, tally = self.selection, Tally(UPLOADED_TREES)
        scans = [scan_grammar(file.text, file.name, chosen.clean) for file in self.grammar_files]
        grammar = reduce(or_, (scan.grammar for scan in scans)) if scans else None
        findings = list(self.trees.findings(chosen.clean))
        trees, vocabulary = list(tally.trees_of(findings)), self.vocabulary
        if self.has_own_words and trees:
            vocabulary = Vocabulary(word for each in trees for word in each.tree.words)
        grammar = self.grammar_of.grammar if self.grammar_of else grammar
        plan = make_plan(trees, setups, grammar, chosen, vocabulary, without_skipped(self.vectors(), findings))
        if self.trees.run and self.grammar_of and not chosen.add_test_rules:
            # The earlier run's description of its trees and grammar still holds.
            head, given = self.grammar_of.stored.head, (chosen.vocabulary_file, chosen.vectors_file)
            chosen = replace(head.selection or chosen, vocabulary_file=given[0], vectors_file=given[1])
            return replace(
                plan,
                selection=chosen,
                notices=(*(it for it in head.notices if not is_about_vectors(it)), *plan.notices),
            )
        skipped = [f"skipped as broken: {error}" for error in chain(tally.errors, *(scan.errors for scan in scans))]
        return replace(plan, notices=(*plan.notices, *skipped, *map(str, tally.notices)))


def is_our_own(selection: Selection) -> bool:
    files = (selection.files, selection.grammar_files, selection.vocabulary_file, selection.vectors_file)
    return selection.sample == "bundled" and not any(files)


def with_vocabulary(source: Source) -> Source:
    """For a decoder that is told no words."""
    run = source.trees.run
    if run and run.vocabulary and controls.toggle(KEEP_VOCABULARY):
        chosen = VocabularyChoice(run.vocabulary, (run.stored.head.selection or Selection()).vocabulary_file)
    elif controls.toggle(OWN_WORDS):
        names = source.trees.upload.names
        selection = replace(source.selection, vocabulary_file=names[0] if len(names) == 1 else "the trees' words")
        return replace(source, selection=selection, has_own_words=True)
    else:
        chosen = vocabulary_input()
    selection = replace(source.selection, vocabulary_file=chosen.name)
    return replace(
        source, selection=selection, vocabulary=chosen.vocabulary, obstacle=source.obstacle or chosen.obstacle
    )


def take_trees_from_open_run() -> None:
    """After opening a run, the next one is on the same sentences unless the visitor chooses others."""
    run = run_on_show()
    if selection := run.stored.head.selection:
        if not is_our_own(selection) or run.stored.origin == "file":
            values = {TREEBANK.name: "run", GRAMMAR.name: "run", ADD_RULES.name: False}
            set_values(values | {VECTORS.name: "run" if run.has_vectors else "trees"})
    else:
        TREEBANK.set("run")


def selection_values(selection: Selection, how_many: Param[int]) -> dict[str, object]:
    """The link values that choose our own sentences in this way."""
    return {
        TREEBANK.name: "bundled", GRAMMAR.name: "split" if selection.split else "builtin",
        SHARE.name: selection.split or SHARE.default, ADD_RULES.name: selection.add_test_rules,
        LONGEST.name: selection.max_words or LONGEST.default, how_many.name: selection.limit or how_many.default,
        CLEAN.name: selection.clean,
    }  # fmt: skip


def trees_input(label: str = TREEBANK.label) -> Trees:
    treebank = controls.choice(TREEBANK, _TREEBANKS, label=label)
    if treebank == "upload":
        upload = files_input("trees", "Treebank files", check_trees)
        return Trees(upload=upload, obstacle="" if upload.files else "Upload a treebank first.")
    if treebank == "penn":
        return Trees("penn", obstacle=_penn_sample())
    if treebank == "run":
        run = run_on_show()
        leave_out_of_link("The open run's trees are not in the link.")
        st.caption(literal(f"The {counted(len(run.findings.sentences), 'tree')} of “{run.title}”."))
        return Trees(run=run)
    st.caption("Sentences written for this app, with model-labelled trees.")
    return Trees("bundled")


def broken_files_obstacle(*uploads: CheckedFiles) -> str:
    is_stopped = any(each.errors for each in uploads) and not controls.toggle(SKIP_BROKEN)
    return "Mend the file, or choose to go on without what is broken." * is_stopped


def treebank_controls(how_many: Param[int], columns: Sequence[DeltaGenerator] = ()) -> Source:
    trees_column, grammar_column = columns or st.columns(2, gap="large")
    grammar, grammar_of, obstacle = CheckedFiles(), None, ""
    with trees_column:
        trees = trees_input()
        if not trees.run:
            with st.container(horizontal=True, vertical_alignment="bottom"):
                controls.number_box(how_many, width=150)
                controls.number_box(LONGEST, width=150)
                controls.toggle(CLEAN)
    with grammar_column:
        source = controls.choice(GRAMMAR, _GRAMMARS)
        if source == "upload":
            grammar = files_input("grammar", "Treebanks or files of rules", check_grammar)
            obstacle = "" if grammar.files else "Upload a grammar first."
        elif source == "split":
            controls.slider(SHARE, (0.1, 0.25, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95), format_func="{:.0%}".format)
        elif source == "run" and (earlier := run_on_show().stored.head.selection):
            grammar_of = run_on_show()
            st.caption(literal(f"As in the open run: {earlier.grammar_title}."))
        elif source == "run":
            obstacle = "The open run is a parser's, and has no grammar: choose another."
        else:
            st.caption("English phrase rules counted from the GUM corpus.")
        controls.toggle(ADD_RULES)
    selection = Selection(
        files=trees.names,
        sample=trees.sample,
        grammar_files=("an earlier run's",) if grammar_of else grammar.names,
        split=SHARE.get() if source == "split" else 0.0,
        add_test_rules=ADD_RULES.get(),
        max_words=None if trees.run else LONGEST.get(),
        limit=None if trees.run else how_many.get(),
        clean=CLEAN.get(),
        skip_broken=bool(trees.upload.errors or grammar.errors),
    )
    obstacle = trees.obstacle or obstacle or broken_files_obstacle(trees.upload, grammar)
    return Source(selection, trees, grammar.files, grammar_of, obstacle)


def _penn_sample() -> str:
    st.caption("A twentieth of the Penn Treebank's Wall Street Journal trees; © LDC, for non-commercial use.")
    job = job_panel("penn sample")
    if job and job.running:
        return "The sample is on its way."
    if samples.penn_sample_is_present():
        return ""
    if st.button("Download it with NLTK", help="To the server, into NLTK's own folder."):
        slow.start("penn sample", "Downloading the sample", lambda job: samples.download_penn_sample())
        st.rerun()
    return "Download the sample first."
