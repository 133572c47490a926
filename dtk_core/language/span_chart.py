"""From a score for every span to the best tree."""

from collections.abc import Callable, Sequence

import numpy as np

from dtk_core.trees.tree import Tree, escape_brackets


def all_spans(length: int) -> tuple[np.ndarray, np.ndarray]:
    """The starts and ends of a sentence's spans, narrowest first and then from the left."""
    widths, starts = np.nonzero(np.tri(length, dtype=bool)[::-1])
    return starts, starts + widths + 1


def span_number(start: int, end: int, length: int) -> int:
    """A span's place in `all_spans`."""
    narrower = end - start - 1
    return narrower * length - narrower * (narrower - 1) // 2 + start


def best_tree(
    tokens: Sequence[str], tags: Sequence[str], scores: np.ndarray, labels_of: Callable[[int], Sequence[str]]
) -> Tree:
    """The tree whose phrases have the highest total score. The whole sentence is always a phrase.

    `scores` follows `all_spans`. `labels_of` gives a span's labels, outermost first, for its number.
    """
    length = len(tokens)
    splits = _best_splits(np.maximum(scores, 0), length)
    spans = [(0, length)]
    for start, end in spans:
        if end - start > 1:
            middle = start + int(splits[end - start][start])
            spans += [(start, middle), (middle, end)]
    # A span that is no phrase hands its parts up to the one above, which is how nodes get more than two children.
    parts: dict[tuple[int, int], list[Tree]] = {}
    for start, end in reversed(spans):
        if end - start == 1:
            nodes = [Tree(tags[start], [escape_brackets(tokens[start])])]
        else:
            middle = start + int(splits[end - start][start])
            nodes = parts[start, middle] + parts[middle, end]
        number = span_number(start, end, length)
        if scores[number] > 0 or end - start == length:
            for label in reversed(labels_of(number)):
                nodes = [Tree(label, nodes)]
        parts[start, end] = nodes
    return parts[0, length][0]


def _best_splits(gains: np.ndarray, length: int) -> dict[int, np.ndarray]:
    """CKY, a width at a time. For each width and start, how many words the best left part has."""
    # The same totals twice, laid out so that all left parts of a width, and all right parts, are plain slices.
    by_start = np.zeros((length + 1, length + 1), np.float32)
    by_end = np.zeros_like(by_start)
    splits = {}
    for width in range(1, length + 1):
        count = length - width + 1
        total, gains = gains[:count], gains[count:]
        if width > 1:
            options = by_start[:count, 1:width] + by_end[width:, count:length]
            splits[width] = options.argmax(axis=1) + 1
            total = total + options.max(axis=1)
        by_start[:count, width] = by_end[width:, length - width] = total
    return splits
