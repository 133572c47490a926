"""What a link to the Errors page holds, and what opening one does."""

from dataclasses import replace

from dtk_core.decoding.setup import Setup
from dtk_core.encoding.settings import DIMENSION
from dtk_core.experiments.reconstruction.plan import SENTENCES, Selection
from dtk_core.scenes.inputs import setup_values
from pages.shell import parameters
from pages.shell.links import leave_out_of_link
from pages.shell.state import as_text, choice_param, number_param, visit
from pages.views.runs import treebank
from pages.views.runs.given_vectors import VECTORS
from pages.views.runs.opened import ON_SHOW, OpenRun
from pages.views.runs.starting import found_or_started
from pages.views.runs.tree_files import UPLOADED_TREES

VIEWS = {
    "failures": "Failures", "figures": "Figures", "changes": "Compare systems", "files": "Share and export",
    "runs": "Past runs", "new": "New run",
}  # fmt: skip
VIEW = choice_param("errors_view", tuple(VIEWS), "failures")
GROUPINGS = {
    "cause": "Cause", "kind": "Kind of error", "visible": "Visible error", "length": "Length", "arity": "Widest node",
    "rule": "Lost rule", "relation": "Relation", "tag": "Your error tags",
}  # fmt: skip
GROUPING = choice_param("errors_by", tuple(GROUPINGS), "cause")
SUBJECTS = {"decoder": "A decoder: trees into vectors and back", "parser": "Parsers against gold trees"}
SUBJECT = choice_param("run_subject", tuple(SUBJECTS), "decoder", "What to test")
HOW_MANY = number_param("run_limit", replace(SENTENCES, high=UPLOADED_TREES.most))
RUN_DIMENSION = number_param("run_d", DIMENSION, 1024)
"""Lower than elsewhere, so that a run is quick and has failures of every kind."""


def next_setup() -> Setup:
    return parameters.current_setup().but(d=RUN_DIMENSION.get())


def follow_link() -> None:
    """A link to our own sentences opens its run, which is made if need be. One to other trees opens the form."""
    link = visit().link or {}
    if not link.keys() - {VIEW.name, GROUPING.name, parameters.PROJECTOR.name}:
        return
    grammar = treebank.GRAMMAR.get()
    sources = [param.get() for param in (SUBJECT, treebank.TREEBANK, VECTORS, parameters.shared_param("vocabulary"))]
    is_ours = sources == ["decoder", "bundled", "trees", "builtin"] and not treebank.OWN_WORDS.get()
    if not is_ours or grammar not in ("builtin", "split"):
        VIEW.set("new")
    elif VIEW.get() != "new":
        selection = Selection(
            sample="bundled",
            split=treebank.SHARE.get() if grammar == "split" else 0.0,
            add_test_rules=treebank.ADD_RULES.get(),
            max_words=treebank.LONGEST.get(),
            limit=HOW_MANY.get(),
            clean=treebank.CLEAN.get(),
        )
        source = treebank.Source(selection, treebank.Trees("bundled"))
        ON_SHOW.set(OpenRun(*found_or_started(source, [next_setup()])).key)


def describe_in_link(run: OpenRun) -> None:
    """Outside the form, the link is to the run on show and not to the next one."""
    if VIEW.get() == "new":
        return
    GROUPING.get()
    selection = run.stored.head.selection
    values: dict[str, object] = {SUBJECT.name: "decoder" if run.setup else "parser", treebank.TREEBANK.name: "upload"}
    if run.setup:
        values |= setup_values(run.setup)
        values[RUN_DIMENSION.name] = values.pop(parameters.DIMENSION.name)
    if selection and treebank.is_our_own(selection):
        values |= treebank.selection_values(selection, HOW_MANY)
        leave_out_of_link("It repeats this run on our own sentences. For your tags and notes, use “Share and export”.")
    else:
        leave_out_of_link("This run and its trees are not in it. For a link to them, use “Share and export”.")
    visit().used.update({name: as_text(value) for name, value in values.items()})
