"""From a score for every span to a tree. A tree's probability grows with e to the total score of its phrases."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from dtk_core.trees.tree import Tree, escape_brackets

# Just over a half, so that rounding cannot let in both of two spans that cross.
_LIKELY = 0.5 + 1e-6
FORCE = 40.0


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
    """The tree of all phrases that are more likely than not, which has the fewest wrong brackets to expect.

    `scores` follows `all_spans`. `labels_of` gives a span's labels, outermost first, for its number.
    """
    starts, ends = all_spans(len(tokens))
    # Each finished node stands at its first word. Narrow spans come first, so a phrase's children are ready.
    nodes = {start: Tree(tags[start], [escape_brackets(token)]) for start, token in enumerate(tokens)}
    for number in np.flatnonzero(phrase_probabilities(scores, len(tokens)) > _LIKELY).tolist():
        children = [nodes.pop(start) for start in range(starts[number], ends[number]) if start in nodes]
        for label in reversed(labels_of(number)):
            children = [Tree(label, children)]
        nodes[int(starts[number])] = children[0]
    return nodes[0]


def rival_scores(scores: np.ndarray, length: int, most: int) -> Iterator[tuple[float, np.ndarray]]:
    """The scores with one phrase forced into the best tree or out of it, each after that change's probability."""
    probabilities = phrase_probabilities(scores, length)
    doubts = np.minimum(probabilities, 1 - probabilities)
    for number in np.argsort(-doubts, kind="stable")[:most].tolist():
        if doubts[number] > 0:
            forced = scores.astype(np.float64)
            forced[number] += -FORCE if probabilities[number] > _LIKELY else FORCE
            yield float(doubts[number]), forced


def phrase_probabilities(scores: np.ndarray, length: int) -> np.ndarray:
    """Inside-outside over trees with any number of children to a node. The whole sentence is always a phrase."""
    scores = scores.astype(np.float64)
    optional = np.logaddexp(0, scores)
    places = {w: slice(span_number(0, w, length), span_number(0, w + 1, length)) for w in range(1, length + 1)}

    # A row of children is a first child and a rest, and the rest is one child or a row. Log weights of first children
    # are kept by start and those of rests by end, so that all the ways to split one width are two plain slices.
    first, rest = np.zeros((2, length + 1, length + 1))
    first[:length, 1] = rest[1:, length - 1] = optional[:length]
    split_shares = {}
    for width in range(2, length + 1):
        count = length - width + 1
        splits = first[:count, 1:width] + rest[width:, count:length]
        row = np.logaddexp.reduce(splits, axis=1)
        split_shares[width] = np.exp(splits - row[:, None])
        first[:count, width] = row + scores[places[width]]
        rest[width:, length - width] = row + optional[places[width]]

    # Now from the top: the probability that each span is a first child, and that it is a rest.
    first, rest = np.zeros((2, length + 1, length + 1))
    first[0, length] = 1
    probabilities = np.exp(scores - optional)
    for width in range(length, 1, -1):
        count = length - width + 1
        as_first, as_rest = first[:count, width], rest[width:, length - width]
        probabilities[places[width]] = as_first + as_rest * probabilities[places[width]]
        flow = (as_first + as_rest)[:, None] * split_shares[width]
        first[:count, 1:width] += flow
        rest[width:, count:length] += flow
    probabilities[-1] = 1
    return probabilities
