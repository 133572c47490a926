"""Which changes a site works out ahead. Every other control shows too, and says that it needs the app."""

from collections.abc import Mapping

from dtk_core.api.textbook import words_for
from dtk_core.base.limits import Limit
from dtk_core.kernels.records import RECORDS
from dtk_core.scenes.host import Host
from dtk_core.scenes.parameter import as_text
from dtk_core.scenes.table import PARAMETERS
from dtk_core.teaching.courses.example import Example
from dtk_core.teaching.courses.lessons import Step

WORDS = Limit(60, "words in an example of a site")
NODES = Limit(120, "nodes in a tree that a site compares")
NEEDS_APP = {
    "start": "try a sentence of your own",
    "parse": "change the grammar or the sentence",
    "encode": "type a tree or a fragment of your own",
    "decode": "change the tree or other settings",
    "compare": "change a sentence, a head or the kernels' settings",
}
"""To follow "To"."""
_OF_COMPOSITION = {"phrases", "emphasis"}
_ANY_VALUE = {
    "hide", "method", "fragment", "fragment_root", "node", "toy_place", "chart", "kernel", "nodes", *_OF_COMPOSITION,
}  # fmt: skip
_SOME_VALUES = {
    "reading": tuple(map(str, range(1, 9))),
    "parse_view": ("readings", "normal"),
    "compare_view": ("", "composition", "why"),
    "view": ("trees", "why", "readings"),
}
_SWAP = {"tree_b", "sentence_b", "guess_b", "clean_b", "heads_b", "phrase_b", "method"}


class Reach:
    def __init__(self, step: Step) -> None:
        example = step.example
        _check_size(example)
        # Views with much to click stay at one size, as each click is worked out for each stop.
        is_still = step.page == "compare" or (
            step.page == "encode" and example["inside"] not in ("probe", "noise", "kernel")
        )
        moving = [name for name in step.grid if name in PARAMETERS[step.page] and not is_still]
        self.stops = {name: sorted({*step.grid[name], example[name]}) for name in moving}
        if step.page == "compare":
            self.stops["emphasis"] = list(example.inputs.control("emphasis").options)
        self._values = _SOME_VALUES | {name: tuple(map(as_text, stops)) for name, stops in self.stops.items()}
        if step.page == "decode" and not example.inputs.setup.record.needs_rules:
            # Each what-if of these decoders is a long search, and there are several for every stop.
            self._values["view"] = ("trees", "readings")
        self._swaps = step.page == "compare" and not RECORDS[example["kernel"]].counts_fragments

    def holds(self, changes: Mapping[str, str]) -> bool:
        """Takes how a scene's parameters differ from the step's."""
        if self._swaps and "tree_b" in changes:
            return changes.keys() <= {*_SWAP, "kernel"}
        if changes.keys() & _OF_COMPOSITION:
            return changes.keys() <= {*_OF_COMPOSITION, "compare_view"} and self._holds_each(changes)
        # Each of the many pairs of nodes is worked out once, under no named tab.
        return not (changes.get("compare_view") and "nodes" in changes) and self._holds_each(changes)

    def _holds_each(self, changes: Mapping[str, str]) -> bool:
        return all(name in _ANY_VALUE or text in self._values.get(name, ()) for name, text in changes.items())


def _check_size(example: Example) -> None:
    if example.page == "parse":
        WORDS.check(len(words_for(example["words"], example.cfg)))
    elif example.page == "compare":
        NODES.check(max(example.tree().size, example.tree("_b").size))
        Host().need_model()
    else:
        WORDS.check(example.tree().width)
