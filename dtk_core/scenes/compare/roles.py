"""Who did what in each sentence, the verdict on the two, and where the roles score comes from."""

import math
from collections.abc import Iterator
from functools import partial

from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.roles.binding import SIZES, estimates
from dtk_core.kernels.roles.explaining import TOPIC, explain_roles
from dtk_core.kernels.roles.swapping import swapped
from dtk_core.kernels.roles.verdict import KEPT, role_changes, verdict, who_did_what
from dtk_core.kernels.settings import KernelSettings
from dtk_core.language.spaces import WordSpace
from dtk_core.render.markdown import literal
from dtk_core.render.plots.roles import binding_plot
from dtk_core.render.vector_figures import signed
from dtk_core.scenes.blocks import Block, Button, Columns, Group, Plot, Table, Text, caption, row
from dtk_core.scenes.compare.pair import Side
from dtk_core.scenes.shared.typed_trees import new_tree

_VERBS_LISTED = 4


def who_did_what_block(side: Side, other: Side) -> Block:
    frames, name = who_did_what(side.marked), side.name.lower()
    said = "; ".join(map(str, frames[:_VERBS_LISTED])) + "; …" * (len(frames) > _VERBS_LISTED)
    text = Text(f"**{literal(said)}**" if said else "This tree has no verb, so it has no roles.", narrow=True)
    parts: list[Block] = [Group([text], f"who-{name}", width="content")]
    swap = swapped(side.tree, side.marked)
    if swap is not None and not (side.name == "A" and swap == other.tree):
        label, meaning = "Swap into B" if side.name == "A" else "Swap", literal(f"Makes B “{' '.join(swap.words)}”")
        parts.append(Button(label, new_tree(swap, "_b"), f"swap-{name}", "tertiary", "swap_horiz", meaning))
    return row(*parts, centred=True)


def verdict_scene(space: WordSpace | None, a: MarkedTree, b: MarkedTree, settings: KernelSettings) -> Iterator[Block]:
    found = verdict(role_changes(a, b))
    if list(found) == [KEPT]:
        found = {"the same roles": found[KEPT]}
    parts = (f"**{kind.capitalize()}:** {literal(text)}." for kind, text in found.items())
    yield Text(" ".join(parts) or "Neither has a verb, so there are no roles to compare.")
    if space is not None:
        explanation = explain_roles(a, b, settings, space)
        terms = (
            f"{'−' if share <= -0.0005 else '+'}\xa0{abs(share):.3f}\xa0{part}"
            for part, share in explanation.shares.items()
        )
        yield Text(f"**Roles {signed(explanation.score, 3)}** = {' '.join(terms).removeprefix('+').strip()}")
        weight = math.sqrt(math.prod(meaning.beta for meaning in explanation.meanings))
        if 0 < weight < settings.role_weight / 3:
            yield caption(
                f"Roles count for only {weight:.0%} here, as they do in long sentences and fragments. "
                f"Taken alone, they agree by {signed(explanation.agreement)}, where 1 is fully."
            )


def shares_scene(space: WordSpace, a: MarkedTree, b: MarkedTree, settings: KernelSettings) -> Iterator[Block]:
    explanation = explain_roles(a, b, settings, space)
    rows = [
        [
            part,
            *("all words" if part == TOPIC else words.get(part, "–") for words in explanation.words),
            signed(share, 3),
        ]
        for part, share in explanation.shares.items()
    ]
    weights = " and ".join(f"{meaning.beta:.0%}" for meaning in explanation.meanings)
    shares: list[Block] = [
        Text("**A share for each role**"),
        Table(["Part", "In A", "In B", "Share"], [*rows, ["Roles score", "", "", f"{explanation.score:.3f}"]]),
        caption(
            "A role adds as far as its words are alike in both sentences, and takes away where the agent's words turn "
            f"up as the patient's. A negation in just one sentence takes a part of the whole. Roles make up {weights} "
            "of A and B: less in a long sentence or a fragment."
        ),
    ]
    vectors: list[Block] = [
        Text("**The roles as one vector: Σ role ⊙ words**"),
        Plot(
            partial(binding_plot, SIZES, estimates(*explanation.meanings), explanation.agreement), "role-vectors", 260
        ),
        caption(
            "Here the two papers meet. The ⊙ that packs a tree on the Encode page binds each role to its words. As d "
            f"grows, the two vectors' dot product nears the roles' exact agreement, {signed(explanation.agreement, 3)} "
            "(dashed). Each dot is another seed."
        ),
    ]
    yield Columns([1, 1], [shares, vectors])
