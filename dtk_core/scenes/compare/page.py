"""The Compare page."""

from collections.abc import Iterator
from dataclasses import replace

from dtk_core.base.assets import asset_text
from dtk_core.base.errors import DtkError
from dtk_core.kernels.doubtful_heads import label_notices
from dtk_core.kernels.records import RECORDS
from dtk_core.kernels.settings import KERNEL
from dtk_core.render.markdown import literal
from dtk_core.scenes.blocks import Block, Busy, Button, Columns, Group, Html, Menu, caption, row, warning
from dtk_core.scenes.compare.composition import composition_block
from dtk_core.scenes.compare.drawings import Drawings
from dtk_core.scenes.compare.headline import headline_block
from dtk_core.scenes.compare.heads import heads_blocks
from dtk_core.scenes.compare.node_pairs import named_pair, why_block
from dtk_core.scenes.compare.pair import Pair, side_of
from dtk_core.scenes.compare.ranking import ranking_block
from dtk_core.scenes.compare.roles import shares_scene
from dtk_core.scenes.compare.scores import scores_block
from dtk_core.scenes.compare.settings import settings_blocks
from dtk_core.scenes.examples import PAIRS
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.messages import as_sentence, notice_blocks
from dtk_core.scenes.shared.kernel_settings import chosen_kernels, kernel_changes
from dtk_core.scenes.shared.tree_input import TreeInput
from dtk_core.scenes.shared.typed_trees import new_input
from dtk_core.scenes.shared.word_space import SpaceChoice, chosen_space

_EXAMPLES = {title: new_input(a) | new_input(b, suffix="_b") for title, (a, b) in PAIRS.items()}


def scene(inputs: Inputs) -> Iterator[Block]:
    yield Html(f"<style>{asset_text('compare.css')}</style>")
    typed = TreeInput(inputs), TreeInput(inputs, "_b")
    labels = (f"{name}: a sentence, a bracketed tree or CoNLL-U" for name in "AB")
    yield Columns(
        [1, 1], [[each.block(label, narrow=True)] for label, each in zip(labels, typed, strict=True)], "small"
    )
    sides = side_of(inputs, "A", typed[0]), side_of(inputs, "B", typed[1])
    choice, space, trouble = chosen_space(inputs), None, []
    try:
        space = choice.load(inputs.host)
    except DtkError as error:
        need = "SPTK, CSPTK, Roles and the word average need word vectors, which are chosen under Settings."
        trouble = [warning(f"{need} {literal(as_sentence(error))}")]
    pair = Pair(inputs, sides, chosen_kernels(inputs), space)
    # The scores stay in sight of an edit.
    is_editing = any(each.is_editing for each in typed)
    yield Group([scores_block(pair)] if is_editing else [])
    again = [Button("Try the download again", {})] if trouble and choice.is_built_in else []
    yield Group([_choices(pair), *trouble, *again, *notice_blocks(label_notices(pair.marked))])
    waiting = "Comparing. The first time after installing, this takes a while: the kernels are compiled."
    yield Busy(waiting, lambda: _comparison(pair, choice, with_scores=not is_editing))


def _choices(pair: Pair) -> Block:
    """Settings are out of sight, so those that move the scores are named here."""
    inputs = pair.inputs
    changed = [f"the {inputs['preset']} preset"] * (inputs["preset"] != inputs.parameter("preset").default)
    changed += [pair.space.name] if pair.space and inputs["vectors"] != inputs.parameter("vectors").default else []
    changed += [name.replace("_", " ") for name in kernel_changes(inputs)]
    kernels = inputs.control("kernel", is_labelled=False, value=pair.kernel, disabled=pair.space is None)
    return row(
        Menu("Example pairs", "compare-examples", _EXAMPLES),
        row(caption("Explain", narrow=True), kernels, width="content", gap="xsmall"),
        *[caption(literal(f"Changed under Settings: {'; '.join(changed)}."), narrow=True)] * bool(changed),
        key="compare-choices",
    )


def _view(pair: Pair) -> str:
    """Unless a tab is named: composition, or the calculation where another kernel or a pair of nodes is asked for."""
    inputs = pair.inputs
    view = inputs["compare_view"] or ("why" if inputs["nodes"] or pair.kernel != KERNEL.default else "composition")
    return "why" if view == "composition" and pair.space is None else view


def _comparison(pair: Pair, choice: SpaceChoice, with_scores: bool) -> Iterator[Block]:
    inputs, view, by_pairs = pair.inputs, _view(pair), RECORDS[pair.kernel].counts_fragments
    explanation = pair.explained(pair.kernels[pair.kernel if by_pairs and view != "composition" else KERNEL.default])
    chosen = named_pair(explanation, inputs["nodes"])
    drawings = Drawings(pair, explanation, view, chosen.nodes if by_pairs and view == "why" else None)
    body = [headline_block(pair, pair.kernel), drawings.block(), caption(drawings.legend)]
    body += pair.unknown_words(pair.marked)
    scores = [scores_block(pair)] if with_scores else []
    # Wide trees need the whole page, so the scores go above them.
    yield Group([*scores, *body]) if drawings.wide or not scores else Columns([9, 2], [body, scores], "small")

    def closer_look() -> Iterator[Block]:
        if view == "composition":
            yield composition_block(pair)
        elif view == "why" and not by_pairs:
            yield from pair.blocks(shares_scene, *pair.marked, pair.kernels[pair.kernel])
        elif view == "why":
            yield why_block(pair, explanation, chosen)
        elif view == "heads":
            yield from heads_blocks(inputs, pair.sides, from_arcs=not drawings.has_phrases)
        elif view == "rank":
            yield ranking_block(inputs, pair)
        else:
            yield from settings_blocks(pair, choice)

    inputs["candidates"]  # A link keeps the list while another tab is open.
    hidden = ("",) if pair.space is not None else ("", "composition")
    yield replace(inputs.tabs("compare_view", lambda _: closer_look(), hidden), shown=view)
