"""Yours: the trees, sentences and grammars that a visitor has typed or edited, on any page, the latest first."""

from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from dtk_core.render.markdown import literal
from dtk_core.scenes.examples import EXAMPLES, FIRST_RULES, GRAMMARS, PAIRS
from dtk_core.scenes.host import Host
from dtk_core.scenes.shared.typed_trees import TYPED_CHARACTERS, read_typed

ENTRIES_KEPT = 20
_CHARACTERS_SHOWN = 48
_OURS = {*EXAMPLES.values(), *chain(*PAIRS.values()), *(each["grammar"] for each in GRAMMARS.values()), FIRST_RULES}


class Entry(NamedTuple):
    words: str
    """A tree's words, or a grammar's first line. Empty for a tree that cannot be read."""
    text: str
    sentence: str
    """What was typed, where the tree is the parser's guess or there is none yet."""


def yours(host: Host, kind: str) -> dict[str, Entry]:
    """By a title for a menu."""
    titled = {}
    for place, entry in enumerate(map(Entry._make, host.yours(kind)), 1):
        name = entry.words or entry.text or entry.sentence
        titled[literal(f"Yours {place}: {name[:_CHARACTERS_SHOWN]}{'…' * (len(name) > _CHARACTERS_SHOWN)}")] = entry
    return titled


def with_typed(
    lists: Callable[[str], list[list[str]]], texts: Mapping[str, str], changed: Collection[str]
) -> Iterator[tuple[str, list[Entry]]]:
    """Each kind's new list, after a change that the visitor has made to these parameters."""
    for name in ("tree", "tree_b", "cfg", "rules"):
        text, suffix = texts.get(name, ""), name.removeprefix("tree")
        if name not in changed or text in _OURS or len(text) > TYPED_CHARACTERS.most * 2:
            continue
        if name.startswith("tree"):
            kind, is_edit = "trees", texts.get(f"edit{suffix}") == "1"
            tree = read_typed(text, texts.get(f"clean{suffix}") != "0").tree
            is_drafted = texts.get(f"guess{suffix}") == "1" or not text
            entry = Entry(" ".join(tree.words) if tree else "", text, texts.get(f"sentence{suffix}", "") * is_drafted)
        else:
            kind, is_edit, entry = "grammars", True, Entry(text.strip().partition("\n")[0], text, "")
        if entry.text.strip() or entry.sentence:
            earlier = [Entry(*each) for each in lists(kind)]
            rest = earlier[1:] if earlier and is_edit and _is_step_from(earlier[0], entry, kind) else earlier
            rest = [each for each in rest if each[1:] not in (entry[1:], ("", entry.sentence))]
            yield kind, [entry, *rest][:ENTRIES_KEPT]


def _is_step_from(latest: Entry, entry: Entry, kind: str) -> bool:
    """An edit takes the place of the text that it goes on from, so that small steps crowd out nothing."""
    if not (latest.text and latest.words):
        return bool(latest.text)
    if kind == "trees":
        return latest.words == entry.words
    lines = set(latest.text.splitlines())
    return len(lines.difference(entry.text.splitlines())) <= 1 and (len(lines) > 1 or latest.text in entry.text)
