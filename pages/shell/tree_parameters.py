"""The link parameters of a tree input."""

from collections.abc import Mapping

from dtk_core.trees.cleaning import clean_tree
from dtk_core.trees.tree import Tree
from pages.shell.state import flag_param, text_param


class TreeParameters:
    def __init__(self, suffix: str) -> None:
        self.text = text_param(f"tree{suffix}")
        self.sentence = text_param(f"sentence{suffix}")
        self.outdated: dict[str, object] = {} if suffix else {"fragment_root": ""}
        """What names a node by its position, and so must not outlive its tree."""
        self.guess = flag_param(f"guess{suffix}")
        self.editing = flag_param(f"edit{suffix}", label="Edit tree")
        self.clean = flag_param(
            f"clean{suffix}", True, "Clean treebank marks",
            "Removes an outer ROOT, traces such as \\*T\\*, and function tags such as the -SBJ of NP-SBJ.",
        )  # fmt: skip


TREE_INPUTS = {suffix: TreeParameters(suffix) for suffix in ("", "_b")}
"""By the suffix of their names."""


def tree_values(tree: Tree, suffix: str = "") -> dict[str, object]:
    """The values that give an input exactly this tree, even one with labels that cleaning would change."""
    names = TREE_INPUTS[suffix]
    return {names.text.name: tree, names.clean.name: not clean_tree(tree)[1], **names.outdated}


def completed(values: Mapping[str, object]) -> Mapping[str, object]:
    """A new tree or sentence also clears what described the one before it."""
    for suffix, names in TREE_INPUTS.items():
        if names.text.name in values or names.sentence.name in values:
            stale = {
                names.text.name: "",
                names.sentence.name: "",
                names.guess.name: False,
                "step": "",
                **names.outdated,
            }
            values = {**stale, **({} if suffix else {"vector": ""}), **values}
    return values
