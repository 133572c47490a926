"""The Compare page."""

from collections.abc import Iterator

from dtk_core.base.assets import asset_text
from dtk_core.base.errors import DtkError
from dtk_core.kernels.explain.explanation import Explanation, explain
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.records import RECORDS
from dtk_core.kernels.settings import KERNEL, KernelSettings
from dtk_core.language.spaces import WordSpace
from dtk_core.render.markdown import literal
from dtk_core.scenes.blocks import Block, Busy, Button, Columns, Group, Html, Menu, Panel, Text, caption, row, warning
from dtk_core.scenes.compare.drawings import Drawings
from dtk_core.scenes.compare.heads import heads_blocks
from dtk_core.scenes.compare.node_pairs import named_pair, why_block
from dtk_core.scenes.compare.pair import Pair, side_of
from dtk_core.scenes.compare.ranking import ranking_block
from dtk_core.scenes.compare.roles import shares_scene, verdict_scene
from dtk_core.scenes.compare.scores import scores_block
from dtk_core.scenes.examples import PAIRS
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.messages import as_sentence
from dtk_core.scenes.shared.kernel_settings import chosen_kernels, kernel_changes, kernel_controls
from dtk_core.scenes.shared.tree_input import TreeInput
from dtk_core.scenes.shared.typed_trees import new_input
from dtk_core.scenes.shared.word_space import SpaceChoice, chosen_space, space_controls


def scene(inputs: Inputs) -> Iterator[Block]:
    yield Html(f"<style>{asset_text('compare.css')}</style>")
    typed = TreeInput(inputs), TreeInput(inputs, "_b")
    boxes = [[each.block(f"Sentence or tree {name}", narrow=True)] for name, each in zip("AB", typed, strict=True)]
    yield Columns([1, 1], boxes, "small")
    sides = side_of(inputs, "A", typed[0]), side_of(inputs, "B", typed[1])
    choice, space, trouble = chosen_space(inputs), None, []
    try:
        space = choice.load(inputs.host)
    except DtkError as error:
        need = "SPTK, CSPTK, the roles score and the word average need word vectors."
        trouble = [warning(f"{need} {literal(as_sentence(error))}")]
    pair = Pair(inputs, sides, chosen_kernels(inputs), space)
    # The scores stay in sight of an edit.
    is_editing = any(each.is_editing for each in typed)
    yield Group([scores_block(pair)] if is_editing else [])
    again = [Button("Try the download again", {})] if trouble and choice.is_built_in else []
    yield Group([_settings(inputs, choice), *trouble, *again])
    waiting = "Comparing. The first time after installing, this takes a while: the kernels are compiled."
    yield Busy(waiting, lambda: _comparison(inputs, pair, with_scores=not is_editing))


def _settings(inputs: Inputs, choice: SpaceChoice) -> Block:
    examples = {title: new_input(a) | new_input(b, suffix="_b") for title, (a, b) in PAIRS.items()}
    changed, control = len(kernel_changes(inputs)), inputs.control
    title = f"Preset, with {changed} changed" if changed else "Preset"
    preset = Text(title, "caption", narrow=True, meaning=inputs.parameter("preset").meaning)
    return row(
        Menu("Example pairs", "compare-examples", examples),
        row(preset, control("preset", is_labelled=False), width="content", gap="xsmall"),
        Panel("Word vectors", space_controls(inputs, choice)),
        control("layout", "menu", is_labelled=False, width=125),
        control("plain"),
        row(caption("A click", narrow=True), control("click", is_labelled=False), width="content", gap="xsmall"),
        key="compare-settings",
    )


def _comparison(inputs: Inputs, pair: Pair, with_scores: bool) -> Iterator[Block]:
    name = inputs["kernel"] if pair.space is not None else "ptk"
    by_pairs, (a, b) = RECORDS[name].counts_fragments, pair.marked
    explanation = pair.worked_out(_explanation, a, b, pair.kernels[name if by_pairs else KERNEL.default])
    chosen = named_pair(explanation, inputs["nodes"])
    drawings = Drawings(inputs, pair.sides, explanation, chosen if by_pairs else None)
    verdict = Group(pair.blocks(verdict_scene, a, b, pair.kernels["roles"]), "compare-verdict", "xxsmall", border=True)
    body = [verdict, drawings.block(), caption(drawings.legend), *pair.unknown_words(pair.marked)]
    scores = [scores_block(pair)] if with_scores else []
    # Wide trees need the whole page, so the scores go above them.
    yield Group([*scores, *body]) if drawings.wide or not scores else Columns([9, 2], [body, scores], "small")

    def closer_look(view: str) -> Iterator[Block]:
        if view == "why" and not by_pairs:
            yield inputs.control("kernel", is_labelled=False)
            yield from pair.blocks(shares_scene, a, b, pair.kernels[name])
        elif view == "why":
            yield why_block(inputs, explanation, chosen, has_space=pair.space is not None)
        elif view == "heads":
            yield from heads_blocks(inputs, pair.sides)
        elif view == "rank":
            yield ranking_block(inputs, pair)
        else:
            yield from kernel_controls(inputs)

    inputs["candidates"]  # A link keeps the list while another tab is open.
    yield inputs.tabs("compare_view", closer_look)


def _explanation(space: WordSpace | None, a: MarkedTree, b: MarkedTree, settings: KernelSettings) -> Explanation:
    return explain(a, b, settings, space)
