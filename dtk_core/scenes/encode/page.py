"""The Encode page."""

from collections.abc import Iterator

from dtk_core.base.errors import DtkError
from dtk_core.decoding.setup import ENCODER_SETTINGS
from dtk_core.encoding.encoder import Encoder
from dtk_core.scenes.blocks import Block, Button, Columns, Group, Panel, row
from dtk_core.scenes.encode.fragments import fragments_scene, probe_scene, suggestions
from dtk_core.scenes.encode.making import convolution_scene, kernel_scene, nodes_scene, separation_scene
from dtk_core.scenes.host import Host, kept, kept_blocks
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.messages import error_blocks
from dtk_core.scenes.shared.tree_input import TreeInput
from dtk_core.scenes.table import SETUP
from dtk_core.trees.tree import Tree

_LONGEST_LABEL = 20


def scene(inputs: Inputs) -> Iterator[Block]:
    typed, control = TreeInput(inputs), inputs.control
    yield typed.block()
    more = Panel("More", [control(SETUP[name].name) for name in ENCODER_SETTINGS if name not in ("d", "lam")])
    controls: list[Block] = [control("inside"), control("d"), control(SETUP["lam"].name), more]
    yield Columns([6.2, 2, 2, 0.9], [[each] for each in controls], "small", "center")
    yield Group(_inside(inputs, typed.tree, inputs.encoder), "encode-view")


def _inside(inputs: Inputs, tree: Tree, encoder: Encoder) -> Iterator[Block]:
    host = inputs.host
    match inputs["inside"]:
        case "fragments":
            yield from kept_blocks(host, fragments_scene, tree, encoder, inputs["fragment"], inputs["fragment_root"])
        case "nodes":
            yield from kept_blocks(host, nodes_scene, tree, encoder, inputs["node"])
        case "convolution":
            names = ("toy_left", "toy_right")
            boxes = (inputs.control(name, most_characters=_LONGEST_LABEL, width=110) for name in names)
            yield row(*boxes, inputs.control("toy_d", width=110), align="top")
            labels = (*(inputs[name][:_LONGEST_LABEL] or inputs.parameter(name).default for name in names), tree.label)
            yield from kept_blocks(host, convolution_scene, encoder, labels, inputs["toy_d"], inputs["toy_place"])
        case "probe":
            yield from _probe(inputs, tree, encoder)
        case "noise":
            yield from kept_blocks(host, separation_scene, tree, encoder, host.give_way)
        case _:
            other = TreeInput(inputs, "_b")
            yield other.block("The second sentence or tree")
            yield from kept_blocks(host, kernel_scene, tree, other.tree, encoder, host.give_way)


def _probe(inputs: Inputs, tree: Tree, encoder: Encoder) -> Iterator[Block]:
    offered = _suggestions(inputs.host, encoder.prepare(tree))
    first = str(next(iter(offered.values())))
    buttons = (Button(title, {"fragment": str(each)}) for title, each in offered.items())
    yield row(inputs.control("fragment", placeholder=first), *buttons, align="bottom")
    text = inputs["fragment"].strip() or first
    try:
        yield from kept_blocks(inputs.host, probe_scene, tree, encoder, text)
    except DtkError as error:
        yield from error_blocks(error, text)


@kept(64)
def _suggestions(host: Host, tree: Tree) -> dict[str, Tree]:
    return suggestions(tree)
