"""Which grammar a decoder gets: a visible choice, since it decides much of the result."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from dtk_core.base.errors import DtkError, InputError
from dtk_core.base.limits import Limit
from dtk_core.base.text import decode_text
from dtk_core.render.markdown import literal
from dtk_core.scenes.blocks import Block, FileInput, Group, NewFile, caption, warning
from dtk_core.scenes.host import Host, Upload, kept
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.messages import as_sentence, error_blocks, notice_blocks
from dtk_core.scenes.parameter import PRIVATE, files_name
from dtk_core.trees.grammar_reading import BUILTIN_NAME, GrammarScan, builtin_grammar, scan_grammar
from dtk_core.trees.grammars.cfg import CFG
from dtk_core.trees.grammars.cfg_reading import read_cfg
from dtk_core.trees.grammars.grammar import Grammar
from dtk_core.trees.grammars.rule_counts import RuleCounts
from dtk_core.trees.notations.writing import grammar_text
from dtk_core.trees.tree import Tree

TYPED_RULES = Limit(200_000, "characters in a typed grammar")
_CAPTIONS = (
    "Every rule that the tree needs is there, so only noise and search can fail.",
    "As for a sentence that nobody has seen: a rule may be missing.",
    "Your own rules, or trees to take them from.",
    "A treebank or a file of rules.",
)
_RULES_LISTED = 12
_UPLOAD = "grammar-upload"
_IS_OFFERED = f"{PRIVATE}grammar is offered"


@dataclass(frozen=True)
class GrammarChoice:
    grammar: Grammar
    title: str
    base: Grammar
    """The grammar without the tree's own rules."""
    problem: DtkError | None = None


def grammar_values(grammar: Grammar, name: str) -> dict[str, object]:
    """The values with which a page uses this grammar, as if it had been uploaded."""
    if grammar == builtin_grammar() and not grammar.counts.uses:
        return {"grammar": "builtin"}
    text = grammar_text(grammar) + grammar.counts.text
    return grammar_file_values(NewFile(name, text.encode(errors="replace"))) | {_IS_OFFERED: True}


def grammar_file_values(file: NewFile) -> dict[str, object]:
    return {"grammar": "file", "add_rules": False, files_name(_UPLOAD): file, _IS_OFFERED: False}


def with_own_rules(inputs: Inputs) -> dict[str, object]:
    """The values that add the tree's rules to the chosen grammar."""
    return {"grammar": "own"} if inputs["grammar"] in ("own", "builtin") else {"add_rules": True}


def grammar_with_words(inputs: Inputs) -> CFG | None:
    """A typed or uploaded grammar as a textbook reads it, with its lexicon and probabilities."""
    if inputs["grammar"] == "file" and not inputs[_IS_OFFERED]:
        return next((_textbook_grammar(inputs.host, file) for file in inputs.files(_UPLOAD)), None)
    return _textbook_grammar(inputs.host, _good_rules(inputs)) if inputs["grammar"] == "typed" else None


def chosen_grammar(inputs: Inputs, tree: Tree | None) -> GrammarChoice:
    """Where the chosen grammar cannot be read, the last good one, or else the built-in one."""
    source, titles = inputs["grammar"], inputs.parameter("grammar").options
    base, title, problem = builtin_grammar(), titles["builtin"], None
    if source in ("typed", "file"):
        scan = _scan(inputs)
        problem = scan.errors[0] if scan.errors else None
        # One broken tree in a treebank is reported, and the rest are used; a typed fault is there to be mended.
        good = (scan if source == "file" else _scan_typed(inputs.host, _good_rules(inputs))).grammar
        if good.tags:
            base, title = good, titles[source]
    if tree and (source == "own" or (source != "builtin" and inputs["add_rules"])):
        title = f"{title.removesuffix(' alone')} + this tree's rules"
        return GrammarChoice(_joined(base, base.counts, tree), title, base, problem)
    return GrammarChoice(base, title, base, problem)


def grammar_controls(inputs: Inputs, choice: GrammarChoice, tree: Tree | None) -> Iterator[Block]:
    source, base, name = inputs["grammar"], choice.base, "your rules"
    yield inputs.control("grammar", "radio", captions=_CAPTIONS)
    if source == "typed":
        good = _good_rules(inputs)
        box = inputs.control("rules", "lines", height=190, change=lambda text: {"rules": text, "good_rules": good})
        yield Group([box], "brackets-rules")
    elif source == "file":
        yield FileInput(_UPLOAD, "A treebank or a file of rules")
        name = "".join(file.name for file in inputs.files(_UPLOAD))
    if source in ("typed", "file"):
        if tree:
            yield inputs.control("add_rules")
        scan = _scan(inputs)
        if scan.errors and name:
            yield from error_blocks(scan.errors[0], inputs["rules"] if source == "typed" else None)
        yield from notice_blocks([*scan.errors[1:], *scan.notices])
    name = BUILTIN_NAME if base is builtin_grammar() else name
    yield caption(literal(f"In use: {name}. Phrase rules: {len(base.phrase_rules):,}. Tags: {len(base.tags):,}."))
    if tree and choice.grammar is not base:
        yield from notice_blocks([f"Added from this tree: {_listed(base, tree)}"])


def grammar_warnings(choice: GrammarChoice, tree: Tree | None, labels_only: bool = False) -> Iterator[Block]:
    if choice.problem:
        yield warning(literal(f"Grammar: {as_sentence(choice.problem)} In use: {choice.title.lower()}."))
    if tree and labels_only:
        unknown = sorted({node.label for node in tree.nodes()} - set(choice.grammar.labels))
        if unknown:
            yield warning(literal(f"The grammar lacks these labels of the tree: {', '.join(unknown[:_RULES_LISTED])}"))
    elif tree and choice.grammar.missing_rules(tree):
        yield warning(literal(f"The grammar lacks these rules of the tree: {_listed(choice.grammar, tree)}"))


def _listed(grammar: Grammar, tree: Tree) -> str:
    rules = [f"the tag {rule.parent}" if rule.is_tag else str(rule) for rule in grammar.missing_rules(tree)]
    rest = f"; and {len(rules) - _RULES_LISTED} more" if len(rules) > _RULES_LISTED else ""
    return "; ".join(rules[:_RULES_LISTED]) + rest


def _good_rules(inputs: Inputs) -> str:
    return inputs["good_rules" if _scan_typed(inputs.host, inputs["rules"]).errors else "rules"]


def _scan(inputs: Inputs) -> GrammarScan:
    if inputs["grammar"] == "typed":
        return _scan_typed(inputs.host, inputs["rules"])
    inputs.link.leave_out("The uploaded grammar is not in the link: send its file too.")
    scan = inputs.read_files(_UPLOAD, _scan_file, not inputs[_IS_OFFERED])
    return _unreadable(scan) if isinstance(scan, DtkError) else scan


def _scan_file(clean: bool, upload: Upload | None = None) -> GrammarScan:
    if upload is None:
        raise DtkError("no file has been uploaded yet")
    file = decode_text(upload.data, upload.name)
    scan = scan_grammar(file.text, file.name, clean)
    return GrammarScan(scan.grammar, file.notices + scan.notices, scan.errors)


@kept(32)
def _scan_typed(host: Host, text: str) -> GrammarScan:
    try:
        TYPED_RULES.check(len(text))
    except DtkError as error:
        return _unreadable(error)
    return scan_grammar(text)


@kept(16)
def _textbook_grammar(host: Host, source: str | Upload) -> CFG | None:
    """A fault is reported where the same text is read for the decoder."""
    with suppress(DtkError):
        if isinstance(source, Upload):
            return read_cfg(decode_text(source.data, source.name).text)
        TYPED_RULES.check(len(source))
        return read_cfg(source)
    return None


@lru_cache(64)
def _joined(grammar: Grammar, counts: RuleCounts, tree: Tree) -> Grammar:
    """The counts tell apart grammars that have the same rules."""
    return grammar.with_rules_of([tree])


def _unreadable(error: DtkError) -> GrammarScan:
    return GrammarScan(Grammar(frozenset()), errors=(InputError(str(error)),))
