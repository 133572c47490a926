"""The Parse page."""

from collections.abc import Iterator
from contextlib import suppress

from dtk_core.api.textbook import words_for
from dtk_core.base.errors import DtkError
from dtk_core.render.markdown import literal
from dtk_core.scenes.blocks import Block, Button, Columns, Control, Group, Text, row
from dtk_core.scenes.host import kept_blocks
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.parse.grammar_input import GrammarInput
from dtk_core.scenes.parse.readings import (
    Parsed,
    normal_form_scene,
    parse_payload,
    parse_verdict,
    parsed,
    readings_scene,
)
from dtk_core.scenes.parse.worksheet import worksheet_block
from dtk_core.scenes.shared.players import chart_player
from dtk_core.scenes.shared.typed_trees import TYPED_CHARACTERS, new_tree
from dtk_core.trees.grammars.cfg import CFG

_MOST_BUTTONS = 5
_MOST_KEPT = 10


def scene(inputs: Inputs) -> Iterator[Block]:
    given = GrammarInput(inputs)
    yield Group([Columns([1, 3], [given.blocks(), [Group(_chart(inputs, given), gap="xsmall")]], "small")], "parse-top")
    with suppress(DtkError):  # The message stands in the chart's place.
        if not _is_predicting(inputs) and (grammar := given.grammar) and (words := _words(inputs, grammar)):
            done = parsed(inputs.host, words, grammar)
            yield inputs.tabs("parse_view", lambda view: _closer_look(inputs, view, done, grammar))


def _is_predicting(inputs: Inputs) -> bool:
    """The count and the trees would give the chart away. The player tells the count at its last step."""
    return "predict" in inputs["step"].split("_")


def _words(inputs: Inputs, grammar: CFG) -> tuple[str, ...]:
    TYPED_CHARACTERS.check(len(inputs["words"]))
    return tuple(words_for(inputs["words"], grammar))


def _chart(inputs: Inputs, given: GrammarInput) -> Iterator[Block]:
    yield row(inputs.control("words"), given.examples(), inputs.control("method"), key="parse-settings", align="bottom")
    above: list[Block] = [Group(given.fault_blocks(), gap="xxsmall")]
    grammar = given.grammar
    if not (grammar and (words := _words(inputs, grammar))):
        above += [Text("Type a sentence in the grammar's words.", "info")] if grammar else []
        yield Group(above, "parse-verdict", gap="xxsmall")
        return
    done = parsed(inputs.host, words, grammar)
    first, second = done.ranks(inputs["reading"], inputs["against"])
    verdict = row(parse_verdict(done, first), *_actions(inputs, given, done, first, second), gap="xsmall")
    if _is_predicting(inputs):
        verdict = row(Button("Show the readings", {"step": ""}, "show-readings"))
    yield Group([*above, verdict], "parse-verdict", gap="xxsmall")
    shown, rival = (done.readings[rank - 1].tree if rank and done.readings else None for rank in (first, second))
    yield chart_player(inputs, parse_payload(inputs.host, words, grammar, inputs["method"], shown, rival), len(words))


def _actions(inputs: Inputs, given: GrammarInput, done: Parsed, first: int, second: int | None) -> Iterator[Block]:
    if done.failure:
        if respelt := " ".join(done.failure.respelt):
            yield Button(literal(f"Use “{respelt}”"), {"words": respelt})
        return
    if second:
        yield Text("Reading", narrow=True)
        yield _rank_choice(inputs, "reading", first, done, is_labelled=False)
    decoder = "cyk+" if inputs["method"] == "cyk+" else "cyk-debinarized"
    settings = {"decoder": decoder, "view": "readings", "chart": "vector", "vector": ""}
    # A cell that keeps too few trees loses a reading before the vector can choose it.
    settings["m"] = str(min(max(done.parses.count, 2), _MOST_KEPT))
    yield Button(
        "Encode this reading", new_tree(done.readings[first - 1].tree) | given.for_decode() | settings,
        meaning="Pack this tree into a vector, and decode it with this grammar.", opens="decode",
    )  # fmt: skip


def _rank_choice(inputs: Inputs, name: str, rank: int, done: Parsed, is_labelled: bool = True) -> Control:
    ranks = {each: str(each) for each in range(1, len(done.readings) + 1)}
    kind, width = ("segments", None) if len(ranks) <= _MOST_BUTTONS else ("menu", 90)
    return inputs.control(name, kind, value=rank, options=ranks, width=width, is_labelled=is_labelled)


def _closer_look(inputs: Inputs, view: str, done: Parsed, grammar: CFG) -> Iterator[Block]:
    if view == "normal":
        yield from kept_blocks(inputs.host, normal_form_scene, grammar)
    elif view == "worksheet":
        yield worksheet_block(inputs, done.parses.words, grammar)
    else:
        first, second = done.ranks(inputs["reading"], inputs["against"])
        if second and len(done.readings) > 2:
            yield _rank_choice(inputs, "against", second, done)
        yield from readings_scene(done, first, second)
