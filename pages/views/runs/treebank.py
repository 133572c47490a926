"""Which trees a run decodes, and where its grammar comes from. A visitor gives uploads, and never a path."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import streamlit as st

from dtk_core.base.errors import DtkError, InputError
from dtk_core.base.limits import Limit
from dtk_core.base.progress import Progress
from dtk_core.base.text import TextFile, decode_text
from dtk_core.experiments.reconstruction import samples
from dtk_core.experiments.reconstruction.plan import MAX_WORDS, SPLIT, Plan, Selection, Setup, make_plan
from dtk_core.trees.grammar import Grammar
from dtk_core.trees.grammar_reading import scan_grammar
from dtk_core.trees.reading import Finding, Tally
from dtk_core.trees.treebanks import find_in_file
from pages.shell.links import leave_out_of_link
from pages.shell.safe_text import literal, show_error, show_notices
from pages.shell.slots import Slot
from pages.shell.state import Param, choice_param, flag_param, number_param
from pages.widgets import controls
from pages.widgets.job_panel import job_panel
from pages.work import slow

UPLOADED_TREES = Limit(10_000, "trees for the app (`dtk evaluate` takes more)")
UPLOADED_CHARACTERS = Limit(10_000_000, "characters of trees or rules for the app (`dtk evaluate` takes more)")

_TREEBANKS = {"bundled": "Our own sentences", "upload": "Your files", "penn": "NLTK's Penn sample"}
_GRAMMARS = {"builtin": "Built-in", "split": "Split off the trees", "upload": "Your files"}
TREEBANK = choice_param("treebank", tuple(_TREEBANKS), "bundled", "Trees")
GRAMMAR = choice_param(
    "run_grammar", tuple(_GRAMMARS), "builtin", "Grammar",
    "The paper's decoders can use only the grammar's rules; the residual decoder takes just its labels.",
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
SKIP_BROKEN = flag_param("run_skip_broken", False, "Go on without what is broken")


@dataclass(frozen=True)
class _Upload:
    files: tuple[TextFile, ...] = ()
    contents: str = ""
    notices: tuple[object, ...] = ()
    errors: tuple[DtkError, ...] = ()


_UPLOAD = Slot("run upload", _Upload())


@dataclass(frozen=True)
class Source:
    """Holds all it needs, so that a background job can make the plan."""

    selection: Selection
    tree_files: tuple[TextFile, ...] = ()
    grammar_files: tuple[TextFile, ...] = ()
    obstacle: str = ""
    """Why no run can start yet."""

    def plan(self, setups: Sequence[Setup], progress: Progress) -> Plan:
        chosen, tally = self.selection, Tally(UPLOADED_TREES)
        findings = (
            samples.find_in_sample(chosen.sample, chosen.clean)
            if chosen.sample
            else _findings(self.tree_files, chosen.clean)
        )
        scans = [scan_grammar(file.text, file.name, chosen.clean) for file in self.grammar_files]
        grammar = Grammar(frozenset(rule for scan in scans for rule in scan.grammar.rules)) if scans else None
        plan = make_plan(tally.trees_of(_paced(findings, lambda: progress(0, 0))), setups, grammar, chosen)
        skipped = [f"skipped as broken: {error}" for error in chain(tally.errors, *(scan.errors for scan in scans))]
        return replace(plan, notices=(*plan.notices, *skipped, *map(str, tally.notices)))


def treebank_controls(how_many: Param[int]) -> Source:
    panel = st.expander("Trees and grammar: use our sentences, your own treebank or NLTK's Penn sample")
    trees_column, grammar_column = panel.columns(2, gap="large")
    trees = grammar = _Upload()
    obstacle = ""
    with trees_column:
        treebank = controls.choice(TREEBANK, _TREEBANKS)
        if treebank == "upload":
            trees = _uploader("trees", "Treebank files", _check_trees)
            obstacle = "" if trees.files else "Upload a treebank first."
        elif treebank == "penn":
            obstacle = _penn_sample()
        else:
            st.caption("Sentences written for this app, with model-labelled trees.")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            controls.number_box(how_many, width=150)
            controls.number_box(LONGEST, width=150)
            controls.toggle(CLEAN)
    with grammar_column:
        source = controls.choice(GRAMMAR, _GRAMMARS)
        if source == "upload":
            grammar = _uploader("grammar", "Treebanks or files of rules", _check_grammar)
            obstacle = obstacle or ("" if grammar.files else "Upload a grammar first.")
        elif source == "split":
            controls.slider(SHARE, (0.1, 0.25, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95), format_func="{:.0%}".format)
        else:
            st.caption("English phrase rules counted from the GUM corpus.")
        controls.toggle(ADD_RULES)
    is_broken = bool(trees.errors or grammar.errors)
    if is_broken and not obstacle and not controls.toggle(SKIP_BROKEN):
        obstacle = "Mend the file, or choose to go on without what is broken."
    selection = Selection(
        files=tuple(file.name for file in trees.files),
        sample=None if treebank == "upload" else treebank,
        grammar_files=tuple(file.name for file in grammar.files),
        split=SHARE.get() if source == "split" else 0.0,
        add_test_rules=ADD_RULES.get(),
        max_words=LONGEST.get(),
        limit=how_many.get(),
        clean=CLEAN.get(),
        skip_broken=is_broken,
    )
    return Source(selection, trees.files, grammar.files, obstacle)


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


def _uploader(name: str, label: str, check: Callable[[tuple[TextFile, ...]], _Upload]) -> _Upload:
    key, slot = f"run-upload-{name}", _UPLOAD.of(name)

    def read_files() -> _Upload:
        files: list[TextFile] = []
        for upload in st.session_state[key]:
            files.append(decode_text(upload.getvalue(), upload.name))
            UPLOADED_CHARACTERS.check(sum(len(file.text) for file in files), upload.name)
        return _Upload(tuple(files))

    def take() -> None:
        slot.clear()
        try:
            slot.set(slow.run(read_files))
        except DtkError as error:
            slot.set(_Upload(errors=(error,)))

    st.file_uploader(label, accept_multiple_files=True, key=key, on_change=take, label_visibility="collapsed")
    leave_out_of_link("Uploaded files are not in the link: send them too.")
    upload = slot.get()
    # Checked here and not in the callback, so that a rerun which cuts the check short loses no file.
    if upload.files and not upload.contents:
        with st.spinner("Reading"):
            upload = slow.run(check, upload.files)
        slot.set(upload)
    if upload.files:
        names = ", ".join(file.name for file in upload.files[:3]) + (", …" if len(upload.files) > 3 else "")
        st.caption(literal(f"In use: {names}; {upload.contents}."))
    if upload.errors:
        first = upload.errors[0]
        show_error(first, next((file.text for file in upload.files if file.name == getattr(first, "source", "")), None))
    show_notices([*upload.errors[1:], *upload.notices])
    return upload


def _check_trees(files: tuple[TextFile, ...]) -> _Upload:
    tally = Tally(UPLOADED_TREES)
    try:
        count = sum(1 for _ in tally.trees_of(_paced(_findings(files, True), slow.give_way)))
    except InputError as error:
        return _Upload(errors=(error,))
    contents = f"{count:,} tree{'s' * (count != 1)}" + (f"; {tally.cleaning}" if tally.cleaning else "")
    return _Upload(files if count else (), contents, tally.notices, tuple(tally.errors))


def _check_grammar(files: tuple[TextFile, ...]) -> _Upload:
    scans = [scan_grammar(file.text, file.name) for file in files]
    rules = {rule for scan in scans for rule in scan.grammar.rules}
    notices, errors = chain(*(scan.notices for scan in scans)), chain(*(scan.errors for scan in scans))
    return _Upload(files if rules else (), f"{len(rules):,} rules", tuple(notices), tuple(errors))


def _findings(files: Iterable[TextFile], clean: bool) -> Iterator[Finding]:
    return chain.from_iterable(find_in_file(file, clean) for file in files)


def _paced(findings: Iterable[Finding], pause: Callable[[], None]) -> Iterator[Finding]:
    for finding in findings:
        pause()
        yield finding
