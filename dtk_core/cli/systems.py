"""The systems that `dtk errors` scores: a parser's file, the built-in parser, or a saved run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dtk_core.base.errors import InputError
from dtk_core.base.text import TextFile, read_text
from dtk_core.base.wording import counted
from dtk_core.cli.console import notify, progress_bar
from dtk_core.cli.inputs import reported
from dtk_core.decoding.setup import Setup
from dtk_core.experiments.parser_errors.pairing import Pair, Pairing, pair_trees, with_failures
from dtk_core.experiments.parser_errors.scoring import (
    OWN_PARSER,
    ParserEvaluation,
    Sources,
    Unscored,
    check_own_parser_fits,
    own_parse,
    plan_pairs,
)
from dtk_core.experiments.reconstruction.tables import varying_settings
from dtk_core.experiments.review.findings import Findings
from dtk_core.experiments.review.notes import Note
from dtk_core.language.model.minilm import load_model
from dtk_core.store.exchange import is_saved_run, read_run
from dtk_core.trees.cleaning import WRAPPERS
from dtk_core.trees.notations.assembling import UnlabelledRoot
from dtk_core.trees.notations.scanning import PlacedTree
from dtk_core.trees.reading import Tally, cleaned
from dtk_core.trees.tree import Tree
from dtk_core.trees.treebanks import find_in_file, find_in_paths, is_folder


@dataclass(frozen=True)
class System:
    source: str
    findings: Findings
    evaluation: ParserEvaluation | None = None
    """None for a saved run."""
    pairs: Sequence[Pair] = ()
    """Of the trees as their files have them, which is what EVALB counts."""
    notes: Sequence[tuple[str, Note]] = ()
    settings: str = ""
    """What sets it apart from the other systems of its saved run."""

    @property
    def unscored(self) -> Sequence[Unscored]:
        return self.evaluation.sources.unscored if self.evaluation else ()


class GoldTrees:
    def __init__(self, path: str, clean: bool, skip_broken: bool) -> None:
        self._path, self._clean, self._skip_broken = path, clean, skip_broken
        self._trees = list(reported(find_in_paths([path], clean=False), skip_broken, Tally()))

    def systems_in(self, path: str) -> Iterator[System]:
        file = None if is_folder(path) else read_text(path)
        if file and is_saved_run(file.text):
            yield from self._saved_systems(file)
            return
        findings = find_in_file(file, clean=False) if file else find_in_paths([path], clean=False)
        trees = list(reported(with_failures(findings), self._skip_broken, Tally()))
        yield self._scored(path, pair_trees(self._trees, trees))

    def own_parser(self) -> System:
        for each in self._trees[:1]:
            check_own_parser_fits(each.tree)
        with progress_bar("Downloading the language model") as progress:
            load_model(progress=progress)
        pairs: list[Pair] = []
        with progress_bar("Parsing") as progress:
            for each in self._trees:
                tree = own_parse(self._as_scored(each.tree))
                if tree and each.tree.label in WRAPPERS and len(each.tree.children) == 1:
                    wrapper = UnlabelledRoot if isinstance(each.tree, UnlabelledRoot) else Tree
                    tree = wrapper(each.tree.label, [tree])
                pairs.append(Pair(each, PlacedTree(tree, None, 0) if tree else None))
                progress(len(pairs), len(self._trees))
        return self._scored(OWN_PARSER, Pairing(pairs))

    def _as_scored(self, tree: Tree) -> Tree:
        return (self._clean and cleaned(tree)) or tree

    def _scored(self, source: str, pairing: Pairing) -> System:
        with progress_bar("Comparing") as progress:
            run = plan_pairs(pairing, Sources(self._path, source), self._clean).finish(progress)
        notify(pairing.notices)
        what = "scored, but its errors are not named" if pairing.aligned else "not scored"
        notify(f"{what}: {each.place}: {each.reason}" for each in run.sources.unscored)
        unparsed = (gold for gold, found in pairing.pairs if gold and not found and not pairing.aligned)
        notify(f"{each.source}: no tree was predicted for line {each.line:,} by {source}" for each in unparsed)
        return System(source, run.findings, run, pairing.pairs)

    def _saved_systems(self, file: TextFile) -> Iterator[System]:
        """One for each of its settings, on those of its sentences that are among the gold trees."""
        run, gold = read_run(file.text, file.name), {str(self._as_scored(each.tree)) for each in self._trees}
        kept = [index for index, each in enumerate(run.sentences) if each.text in gold]
        if not kept:
            raise InputError(f"this run was made on other gold trees than those of {self._path}", file.name)
        aligned = run.sources.aligned if isinstance(run, ParserEvaluation) else ()
        aligned = aligned * (len(kept) == len(run.sentences) and len(aligned) == len(self._trees))
        if not aligned and (len(kept), len(kept)) != (len(run.sentences), len(self._trees)):
            own = f"{len(kept):,} of its {counted(len(run.sentences), 'sentence')}"
            notify([f"{file.name}: {own} are among the {len(self._trees):,} of {self._path}, and only these count"])
        sentences = [run.sentences[index] for index in kept]
        notes = [(run.sentences[index].text, note) for index, note in run.notes.items()]
        setups: Sequence[Setup | None]
        if isinstance(run, ParserEvaluation):
            setups, done, varied = [None], [run.finish().results], []
        else:
            setups, done, varied = run.plan.setups, run.runs, varying_settings(run.plan.setups)
        for setup, results in zip(setups, done, strict=True):
            own_results = {at: results[index] for at, index in enumerate(kept) if index in results}
            findings = Findings(sentences, own_results, setup, aligned=aligned)
            settings = ", ".join(f"{name}={setup.values[name]}" for name in varied) if setup else ""
            yield System(file.name, findings, notes=notes, settings=settings)
