"""`dtk evaluate`: reconstruction runs over a treebank, streamed to disk."""

import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import typer

from dtk_core.base.errors import InputError
from dtk_core.base.saving import is_stream
from dtk_core.base.tables.csv_export import write_csv
from dtk_core.base.version import continued
from dtk_core.base.wording import counted
from dtk_core.cli.console import notify, print_json, print_table, progress_bar
from dtk_core.cli.inputs import GrammarFiles, NoClean, SkipBroken, load_grammar, reported, universal_grammar
from dtk_core.cli.options import with_flags
from dtk_core.cli.output_kinds import JOURNAL, RUN, SENTENCE_TABLE
from dtk_core.cli.outputs import Force, Output, check_outputs
from dtk_core.cli.vector_inputs import VocabularyFile, load_given, load_vocabulary
from dtk_core.decoding.diagnosis import Cause
from dtk_core.decoding.setup import DEFAULT_SETUP, ENCODER_SETTINGS, SETTINGS
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.experiments.reconstruction.attachments import attachment_of
from dtk_core.experiments.reconstruction.cosines import Cosines
from dtk_core.experiments.reconstruction.given_vectors import without_skipped
from dtk_core.experiments.reconstruction.journal import Journal
from dtk_core.experiments.reconstruction.plan import SPLIT, Plan, Selection, Setup, make_plan
from dtk_core.experiments.reconstruction.results import Evaluation
from dtk_core.experiments.reconstruction.running import results
from dtk_core.experiments.reconstruction.samples import find_in_sample
from dtk_core.experiments.reconstruction.saved import load_evaluation, write_results
from dtk_core.experiments.reconstruction.summary import Summary
from dtk_core.experiments.reconstruction.tables import sentence_table, varying_settings
from dtk_core.trees.dependencies.attachment import Attachment
from dtk_core.trees.reading import Finding, Tally
from dtk_core.trees.treebanks import find_in_paths

_SWEPT_LAST = ("decoder", "lexicalized", "lam", "noise", "m", "seed", "d", "p")
"""The order of the runs, on which resuming an interrupted evaluation depends."""


def _flag(name: str, meaning: str, **more: Any) -> Any:
    return typer.Option(*name.split(), help=meaning, **more)


@with_flags(SETTINGS, repeating=True)
def command(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="FILE...", help="Files or folders of trees; - is standard input.")
    ] = None,
    grammar: GrammarFiles = None,
    vocabulary: VocabularyFile = None,
    vectors: Annotated[
        str | None, _flag("--vectors", "A model's vectors, one for each tree, to decode in its place.", metavar="FILE")
    ] = None,
    add_test_rules: Annotated[bool, _flag("--add-test-rules", "Add the gold trees' rules to the grammar.")] = False,
    split: Annotated[float, _flag("--split", SPLIT.meaning)] = SPLIT.default,
    sample: Annotated[str | None, _flag("--sample", "In place of FILE: bundled, or penn for NLTK's sample.")] = None,
    max_words: Annotated[int | None, _flag("--max-words", "Leave out longer sentences.", min=1)] = None,
    limit: Annotated[int | None, _flag("--limit", "Decode at most this many sentences.", min=1)] = None,
    no_clean: NoClean = False,
    skip_broken: SkipBroken = False,
    jobs: Annotated[int | None, _flag("--jobs", "Worker processes. [default: one for each core]")] = None,
    scheduler: Annotated[str | None, _flag("--scheduler", "A Dask scheduler to work on.", metavar="ADDRESS")] = None,
    output: Annotated[Path | None, _flag("-o --output", "Save the run, for the Errors and Sweep pages."), RUN] = None,
    csv: Annotated[Path | None, _flag("--csv", "Save a table with a row for each sentence."), SENTENCE_TABLE] = None,
    overwrite: Annotated[bool, _flag("--overwrite", "Start afresh, whatever run was saved or interrupted.")] = False,
    force: Force = False,
    as_json: Annotated[bool, _flag("--json", "Print JSON, with rates from 0 to 1.")] = False,
    with_words: Annotated[bool, _flag("--lexicalized", "The default; with --unlexicalized, run both.")] = False,
    **settings: Any,
) -> None:
    """Encode each tree, decode it, and score the result. After an interruption, the same command resumes."""
    if not files and not sample:
        raise InputError("name a file of trees, or try --sample bundled")
    if with_words:
        settings["lexicalized"] = [True, *settings.get("lexicalized", ())]
    order = [name for name in SETTINGS if name not in _SWEPT_LAST] + list(_SWEPT_LAST)
    setups = DEFAULT_SETUP.varied(**{name: settings[name] for name in order if name in settings})
    selection = Selection(
        tuple(files or ()),
        sample,
        tuple(grammar or ()),
        split,
        add_test_rules,
        max_words,
        limit,
        not no_clean,
        skip_broken,
        vocabulary,
        vectors,
    )
    if output and not is_stream(output):
        outputs = [Output("output", _journal_beside(output), JOURNAL)]
        outputs += [Output("csv", csv, SENTENCE_TABLE)] if csv else []
        inputs = [*selection.files, *selection.grammar_files, *filter(None, (vocabulary, vectors))]
        check_outputs(outputs, inputs, force)
    plan = _plan(selection, setups, _given(vectors, settings, setups) if vectors else ())
    setups = plan.setups
    summaries, attachments, cosines = _carry_out(
        plan, jobs if jobs and jobs > 0 else None, scheduler, output, csv, overwrite, force
    )
    if as_json:
        runs = [setup.values | summary.figures() for setup, summary in zip(setups, summaries, strict=True)]
        for figures, attachment, near in zip(runs, attachments, cosines, strict=True):
            figures |= near.figures() if near else {}
            figures |= {"uas": attachment.uas, "las": attachment.las} if attachment else {}
        print_json({"runs": runs, "grammar": selection.grammar_title, "notices": plan.notices})
    else:
        _print_tables(setups, summaries, attachments, cosines)


def _given(path: str, settings: dict[str, list[Any]], setups: Sequence[Setup]) -> list[EncodedTree]:
    encoding = {name: values for name, values in settings.items() if name in ENCODER_SETTINGS}
    if repeated := [name for name, values in encoding.items() if len(set(values)) > 1]:
        raise InputError(f"given vectors were made in one way, so {SETTINGS[repeated[0]].label} takes one value")
    return load_given(path, {name: values[0] for name, values in encoding.items()}, setups[0].record.needs_binary)


def _plan(selection: Selection, setups: Sequence[Setup], vectors: Sequence[EncodedTree]) -> Plan:
    clean, skip_broken = selection.clean, selection.skip_broken
    grammar = load_grammar(selection.grammar_files, clean, skip_broken) if selection.grammar_files else None
    findings: Iterable[Finding] = chain(
        find_in_paths(selection.files, clean), find_in_sample(selection.sample, clean) if selection.sample else ()
    )
    tally = Tally()
    vocabulary = load_vocabulary(selection.vocabulary_file, setups)
    if vectors and skip_broken:
        findings = list(findings)
        vectors = without_skipped(vectors, findings)
    plan = make_plan(reported(findings, skip_broken, tally), setups, grammar, selection, vocabulary, vectors)
    if not (grammar or selection.split):
        # The plan has taken the built-in grammar that fits its trees. These say which, or why it will not do.
        if plan.sentences[0].has_arcs:
            universal_grammar(() if selection.add_test_rules else setups)
        else:
            load_grammar(None)
    notify(plan.notices)
    return replace(plan, notices=(*plan.notices, *(f"skipped as broken: {error}" for error in tally.errors)))


def _carry_out(
    plan: Plan,
    jobs: int | None,
    scheduler: str | None,
    output: Path | None,
    csv: Path | None,
    overwrite: bool,
    force: bool,
) -> tuple[list[Summary], list[Attachment | None], list[Cosines]]:
    from threadpoolctl import threadpool_limits

    kept = output if output and not is_stream(output) else None
    path = _journal_beside(kept) if kept else _journal_folder() / f"{plan.fingerprint}.journal"
    if overwrite or not JOURNAL.is_in(path):
        path.unlink(missing_ok=True)
    earlier = _earlier(kept, plan, force) if kept and RUN.is_in(kept) and not overwrite else Evaluation(plan)
    with Journal(path, plan) as journal:
        for run, saved in enumerate(earlier.runs):
            for index, result in saved.items():
                journal.add(run, index, result)
        if journal.damaged:
            notify([f"{path}: {counted(journal.damaged, 'damaged line')} will be decoded again"])
        if journal.done:
            notify([f"resuming: {journal.done:,} of {plan.size:,} done already (--overwrite starts afresh)"])
        try:
            with progress_bar("Decoding") as progress, threadpool_limits(1):
                for finished in results(plan, journal.has, jobs, scheduler) if journal.done < plan.size else ():
                    journal.add(*finished)
                    progress(journal.done, plan.size)
        except KeyboardInterrupt:
            notify([f"stopped after {journal.done:,} of {plan.size:,}; the same command goes on from there"])
            raise
        if output:
            made_by = continued(earlier.made_by) if earlier.done < plan.size else earlier.made_by
            write_results(output, plan, journal.result_at, earlier.notes, made_by)
        if csv:
            write_csv(csv, *sentence_table(plan, journal.result_at, earlier.notes))
        runs, given = range(len(plan.setups)), [at for at, each in enumerate(plan.sentences) if each.vector]
        scores = ({at: done.score for at in given if (done := journal.result_at(run, at))} for run in runs)
        attachments = [attachment_of(plan, run, journal.result_at) for run in runs]
        return journal.summaries, attachments, [Cosines(plan.sentences, each) for each in scores]


def _journal_beside(output: Path) -> Path:
    return output.parent / f"{output.name}.journal"


def _journal_folder() -> Path:
    from platformdirs import user_cache_path

    try:
        folder = user_cache_path("dtk-explorer", appauthor=False) / "journals"
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder):
            return folder
    except OSError:
        notify(["the cache folder cannot be written, so only a run with -o can be resumed"])
        return Path(tempfile.mkdtemp(prefix="dtk-"))


def _earlier(output: Path, plan: Plan, force: bool) -> Evaluation:
    """A run that can go on is kept even by `force`, which may have been given for another file."""
    try:
        earlier = load_evaluation(output)
        if earlier.plan.fingerprint == plan.fingerprint:
            return earlier
        cause = "holds a run with other trees or settings"
    except InputError as error:
        cause = f"exists, and {error.cause}"
    if force:
        return Evaluation(plan)
    raise InputError(f"{cause}; choose another name, or add --force or --overwrite", str(output))


def _print_tables(
    setups: Sequence[Setup], summaries: Sequence[Summary], attachments: Sequence[Attachment | None],
    cosines: Sequence[Cosines],
) -> None:  # fmt: skip
    varying = varying_settings(setups)
    names = list(dict.fromkeys(["decoder", "d", "p", *varying]))
    heads = [[str(setup.values[name]).removesuffix(".0") for name in names] for setup in setups]
    rows = [
        [
            *head,
            summary.score.sentences,
            f"{summary.score.exact:.1%}",
            "{:.1%} to {:.1%}".format(*summary.interval("exact")),
            *([f"{attachment.uas:.3f}", f"{attachment.las:.3f}"] if attachment else []),
            *(f"{summary.rate(measure):.3f}" for measure in ("precision", "recall", "f1")),
            f"{summary.median_seconds:.3f}",
        ]
        for head, summary, attachment in zip(heads, summaries, attachments, strict=True)
    ]
    arcs = ["UAS", "LAS"] if attachments[0] else []
    print_table([*names, "sentences", "exact", "95% interval", *arcs, "precision", "recall", "f1", "median s"], rows)
    if causes := [cause for cause in Cause if any(summary.causes[cause] for summary in summaries)]:
        print("\nFailures by cause")
        counts = [
            [*head, *(summary.causes[cause] for cause in causes)]
            for head, summary in zip(heads, summaries, strict=True)
        ]
        print_table([*names, *(cause.value for cause in causes)], counts)
    for head, near in zip(heads, cosines, strict=True):
        if near:
            own = (f"{name} {value}" for name, value in zip(names, head, strict=True) if name in varying)
            table, which = near.table(), ", ".join(own)
            print(f"\n{table.title}{f' ({which})' * (len(heads) > 1)}\n{table}")
