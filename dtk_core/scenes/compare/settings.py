"""The Settings tab: presets, word vectors, how the trees are drawn, each kernel's numbers, and the raw scores."""

from collections.abc import Iterator

from dtk_core.scenes.blocks import Block, Columns, Group, Text
from dtk_core.scenes.compare.pair import Pair
from dtk_core.scenes.compare.scores import raw_scores_block
from dtk_core.scenes.shared.kernel_settings import kernel_controls
from dtk_core.scenes.shared.word_space import SpaceChoice, space_controls


def settings_blocks(pair: Pair, choice: SpaceChoice) -> Iterator[Block]:
    control = pair.inputs.control
    drawing = [control("layout", "menu", width=215), control("click"), control("plain")]
    columns = [space_controls(pair.inputs, choice), drawing, [control("preset"), raw_scores_block(pair)]]
    yield Group([Columns([1, 1, 1], columns)], "compare-settings")
    yield Text("**The kernels' settings**")
    yield from kernel_controls(pair.inputs)
