"""A text of sentences, one a line, or of trees in any notation."""

from dtk_core.base.errors import InputError, Notice
from dtk_core.trees.reading import looks_like_tree, scan_trees
from dtk_core.trees.tree import Tree


def find_sentences(
    text: str, source: str | None, clean: bool = True
) -> tuple[list[tuple[Tree | str, int]], list[Notice]]:
    """Each with its line. Among trees, other text is skipped with a notice."""
    if not text.strip():
        raise InputError("there is no sentence and no tree", source)
    if not looks_like_tree(text):
        return [(line.strip(), number) for number, line in enumerate(text.split("\n"), 1) if line.strip()], []
    scan = scan_trees(text, source, clean)
    if scan.errors:
        raise scan.errors[0]
    cleaning = [Notice(str(scan.cleaning), source)] if scan.cleaning else []
    return [(placed.tree, placed.line) for placed in scan.found], [*scan.notices, *cleaning]
