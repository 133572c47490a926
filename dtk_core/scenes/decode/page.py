"""The Decode page."""

from collections.abc import Iterator

from dtk_core.base.errors import InputError
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.guesses import guess_verdict, read_guesses
from dtk_core.decoding.setup import ENCODER_SETTINGS
from dtk_core.render.markdown import literal
from dtk_core.scenes.blocks import Block, Button, Group, Panel, Quick, Text, caption, row, warning
from dtk_core.scenes.decode.by_grammar import BothWays, covering
from dtk_core.scenes.decode.diagnosis import diagnosis_blocks
from dtk_core.scenes.decode.favourites import favourites_blocks
from dtk_core.scenes.decode.outcome import Outcome, traced_outcome, verdict
from dtk_core.scenes.decode.results import all_decoders_blocks, candidates_blocks
from dtk_core.scenes.decode.two_trees import two_trees_blocks
from dtk_core.scenes.decode.vector_files import Given, given_vector, grammar_hint, missing_vector, vector_file_block
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.messages import as_sentence, error_blocks
from dtk_core.scenes.parse.readings import parse_payload, parsed
from dtk_core.scenes.shared.grammar_choice import (
    GrammarChoice,
    chosen_grammar,
    grammar_controls,
    grammar_warnings,
    grammar_with_words,
)
from dtk_core.scenes.shared.players import chart_player, wordless_view
from dtk_core.scenes.shared.settings import more_settings, setting_control
from dtk_core.scenes.shared.tree_input import TreeInput
from dtk_core.scenes.shared.trees import comparison_blocks
from dtk_core.scenes.shared.vocabulary_choice import chosen_vocabulary, vocabulary_controls, with_words
from dtk_core.scenes.table import PARAMETERS
from dtk_core.trees.grammar_reading import NO_COUNTS, counts_of
from dtk_core.trees.grammars.cfg import CFG
from dtk_core.trees.tree import Tree


def scene(inputs: Inputs) -> Iterator[Block]:
    yield Group(_page(inputs), "decode-top", gap="xsmall")


def _page(inputs: Inputs) -> Iterator[Block]:
    textbook, given = grammar_with_words(inputs), given_vector(inputs)
    tree: Tree | None
    if given:
        tree = given.gold
        yield Group(given.blocks)
    else:
        typed = TreeInput(inputs, grammar=textbook)
        tree = typed.tree
        yield Group([*missing_vector(inputs), typed.block()])
    grammar = chosen_grammar(inputs, tree)
    # The other views have controls of their own, which a part that is redrawn alone would answer twice.
    quick = ("d", "p", "trust") if inputs["view"] == "trees" and not textbook else ()
    yield Quick(quick, lambda: [Group(_decoding(inputs, tree, given, grammar, textbook), gap="xsmall")])


def _attempt(inputs: Inputs, tree: Tree | None, given: Given | None, grammar: GrammarChoice) -> Attempt:
    setup, vocabulary = inputs.setup, None
    if given and not given.encoded.words:
        setup = setup.but(decoder="wordless")
    if not setup.record.needs_words:
        vocabulary = with_words(chosen_vocabulary(inputs).vocabulary, inputs["more_words"])
    encoded = given.encoded if given else None
    source = tree or encoded
    assert source is not None
    return Attempt.of(setup, source, grammar.grammar, vocabulary, encoded)


def _decoding(
    inputs: Inputs, tree: Tree | None, given: Given | None, grammar: GrammarChoice, textbook: CFG | None
) -> Iterator[Block]:
    attempt = _attempt(inputs, tree, given, grammar)
    yield _settings(inputs, attempt, grammar, is_encoder_fixed=given is not None and not given.is_bare)
    guesses: tuple[str, ...] = ()
    fault = None
    try:
        guesses = () if attempt.record.needs_words else read_guesses(inputs["guesses"])
    except InputError as error:
        fault = error
    done, ways = traced_outcome(inputs.host, attempt, guesses), None
    if attempt.record.needs_words and (textbook := covering(textbook, attempt)):
        ways = BothWays(attempt, done, parsed(inputs.host, attempt.words, textbook))
    is_weighing = attempt.record.needs_counts
    # Without a place of their own, warnings would move the verdict, which then shows twice until the run ends.
    above = [
        Group(_warnings(inputs, attempt, grammar, done), gap="xxsmall"),
        _verdict_row(inputs, done, ways),
        Group([caption(ways.summary if ways and not is_weighing else _hint(inputs, attempt))], "decode-hint"),
    ]
    if done.result.gaps or guesses or fault:
        answers = Text(literal(" ".join(guess_verdict(done.result, guess) for guess in guesses)))
        box = inputs.control("guesses", width=260)
        # In the hint's place, so that the view below stays in sight.
        above[-1] = row(box, *(error_blocks(fault) if fault else [answers]), align="bottom")
    shown = [Group(favourites_blocks(inputs.host, attempt, done), "decode-favourites", gap="xxsmall")] * is_weighing
    player = _player(inputs, attempt, done, ways)
    yield Group([Group(above, "decode-verdict", gap="xxsmall"), *shown, player], "decode-result", gap="xsmall")
    absent = {"why": not done.failed, "readings": ways is None, "two": given is not None}
    without = [view for view, is_absent in absent.items() if is_absent]
    yield inputs.tabs("view", lambda view: _closer_look(inputs, view, attempt, done, ways), without)


def _settings(inputs: Inputs, attempt: Attempt, grammar: GrammarChoice, is_encoder_fixed: bool) -> Block:
    def choices() -> Iterator[Block]:
        if not attempt.record.needs_words:
            yield from vocabulary_controls(inputs)
            yield inputs.control("more_words")
        yield from grammar_controls(inputs, grammar, attempt.gold)

    label = f"Grammar: {grammar.title.lower()}" if attempt.record.needs_words else "Vocabulary and grammar"
    panels = [] if inputs["projector"] else [Panel(label, [Group(choices(), width=480)], "grammar-panel")]
    fixed = ["trust", *(ENCODER_SETTINGS if is_encoder_fixed else ())]
    more = more_settings(inputs, attempt.setup, fixed, extras=["projector"])
    names = ["d"] * (not attempt.given) + ["trust" if attempt.heeds("trust") else "p"]
    sliders = (setting_control(inputs, name, attempt) for name in names)
    return row(
        inputs.control("decoder"),
        row(*sliders, key="decode-sliders", align="top", gap="medium"),
        row(*panels, more, width="content", gap="xsmall"),
        key="decode-settings", align="bottom", gap="medium",
    )  # fmt: skip


def _warnings(inputs: Inputs, attempt: Attempt, grammar: GrammarChoice, done: Outcome) -> Iterator[Block]:
    yield from grammar_warnings(grammar, attempt.gold, labels_only=not attempt.record.needs_rules)
    if attempt.record.needs_counts and not counts_of(attempt.grammar):
        yield warning(as_sentence(NO_COUNTS))
    if not attempt.record.needs_words and (obstacle := chosen_vocabulary(inputs).obstacle):
        yield warning(f"{obstacle} Until then, the built-in one is in use.")
    yield from grammar_hint(attempt, done.result)


def _verdict_row(inputs: Inputs, done: Outcome, ways: BothWays | None) -> Block:
    label, view = ("Why it failed", "why") if done.failed else ("See the trees", "trees")
    charts = [inputs.control("chart", is_labelled=False)] if ways else []
    below = Button(f"{label} ↓", {"view": view}, "to-tabs-verdict", "tertiary")
    return row(verdict(done), below, *charts, gap="xsmall")


def _hint(inputs: Inputs, attempt: Attempt) -> str:
    """What the setting that was changed last does; at first, what the decoder does."""
    changed = PARAMETERS["decode"].get(inputs.last_changed())
    if changed and changed.meaning and changed.name != "decoder":
        return f"**{changed.label}:** {changed.meaning}"
    return attempt.record.meaning


def _player(inputs: Inputs, attempt: Attempt, done: Outcome, ways: BothWays | None) -> Block:
    if not attempt.record.needs_words:
        return wordless_view(done.payload)
    payload = done.payload
    if ways and inputs["chart"] == "grammar":
        payload = parse_payload(inputs.host, attempt.words, ways.allowed.parses.grammar, *ways.textbook_chart)
    return chart_player(inputs, payload, len(done.encoded.words))


def _closer_look(inputs: Inputs, view: str, attempt: Attempt, done: Outcome, ways: BothWays | None) -> Iterator[Block]:
    result = done.result
    if view == "trees":
        yield from comparison_blocks(done.expected, result.tree, "result", result.pieces, len(result.trees) > 1)
    elif view == "why":
        yield from diagnosis_blocks(inputs, attempt, "diagnosis")
    elif view == "readings" and ways:
        yield from inputs.host.run(lambda: list(ways.rivals_scene()))
    elif view == "candidates":
        yield from candidates_blocks(inputs, attempt, done)
    elif view == "all":
        yield from all_decoders_blocks(inputs, attempt)
    elif view == "two":
        yield from two_trees_blocks(inputs, attempt)
    else:
        yield vector_file_block(inputs, done.encoded, attempt.gold)
