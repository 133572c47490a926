"""A wordless decoding in the form that its view reads (`assets/wordless/`)."""

import base64
import json
from typing import Any

from dtk_core.base.errors import DtkError
from dtk_core.decoding.result import DecodeResult, Step
from dtk_core.decoding.vocabulary import GAP
from dtk_core.trees.tree import Tree

_WORDS_QUOTED = 8


def wordless_payload(result: DecodeResult, d: int) -> str:
    """JSON. `nodes` has each node's label, and its word or its children's labels. A step lists the nodes of its forest
    in reading order, with 0 for a child that is not found yet.
    """
    if not result.steps and not result.is_noise:
        raise DtkError("this view needs the wordless decoder's steps: decode with it, and with trace=True")
    nodes: dict[int, dict[str, Any]] = {}
    latest: dict[int, Tree] = {}
    steps = []
    for step in result.steps:
        for name, node in zip(step.names, (node for tree in step.forest for node in tree.nodes()), strict=True):
            if name:
                below = {"word": node.children[0]} if node.is_preterminal else {"children": node.child_labels}
                nodes[name], latest[name] = {"label": node.label, **below}, node
        steps.append(
            {
                "round": step.round,
                "kind": step.kind,
                "subject": step.subject,
                "caption": _caption(step, latest.get(step.subject), result, d),
                "forest": step.names,
                "distance": float(f"{step.distance:.3g}"),
                "residual": base64.b64encode(step.residual).decode("ascii"),
            }
        )
    empty = {"round": 0, "kind": "answer", "caption": result.verdict, "forest": [], "distance": 1, "residual": ""}
    document = {"d": d, "gap": GAP, "verified": result.verified, "nodes": nodes, "steps": steps or [empty]}
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


def _caption(step: Step, node: Tree | None, result: DecodeResult, d: int) -> str:
    if step.kind == "start":
        return f"The decoder has {d:,} numbers and a vocabulary. It knows neither the words nor how many there are."
    if step.kind == "answer":
        return (
            "Nothing is left unexplained: this tree encodes to the same vector." if result.verified else result.verdict
        )
    if node is None:
        return "Many changes at once, as the search looks wider."
    words = [word if word != GAP else "…" for word in node.words]
    if len(words) > _WORDS_QUOTED:
        words[_WORDS_QUOTED // 2 : -_WORDS_QUOTED // 2] = ["…"]
    quoted, rule = f"“{' '.join(words)}”", f"{node.label} → {' '.join(node.child_labels)}"
    if step.kind == "word":
        return f"{quoted} stands out from the noise, as {node.label}."
    if step.kind == "spell":
        return f"{quoted} is spelled out letter by letter, as {node.label}."
    if step.kind == "phrase":
        return f"The vector holds {rule}" + ("." if set(node.words) == {GAP} else f", which gives {quoted}.")
    if step.kind == "drop":
        return f"{quoted if node.is_preterminal else rule} no longer stands out, and is dropped."
    return f"{node.label} {quoted} finds its place."
