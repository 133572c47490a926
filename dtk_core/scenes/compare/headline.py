"""One explanation of the pair, by the kernel that is chosen."""

from collections.abc import Iterator

from dtk_core.kernels.explain.explanation import Explanation
from dtk_core.kernels.explain.phrase_pairs import SPTK, PhrasePair, totals
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.roles.verdict import NEGATED, SWAPPED, role_changes, verdict
from dtk_core.language.spaces import WordSpace
from dtk_core.render.markdown import literal
from dtk_core.scenes.blocks import Block, Group, Text, caption
from dtk_core.scenes.compare.composition import found_pairs, words_under
from dtk_core.scenes.compare.pair import Pair
from dtk_core.scenes.compare.roles import verdict_scene

_WORDS_NAMED = 5
_PAIRS_SEARCHED = 200


def headline_block(pair: Pair, kernel: str) -> Block:
    settings = pair.kernels[kernel]
    if not settings.record.counts_fragments:
        return _framed(*pair.blocks(verdict_scene, *pair.marked, settings))
    explanation = pair.explained(settings)
    said = _on_phrases(pair) if settings.record.composes else _on_words(explanation)
    score = f"**{settings.record.title} {explanation.score.normalised:.3f}.**"
    return _framed(Text(f"{score} {said}"), *pair.blocks(_what_it_misses, *pair.marked, settings.record.title))


def _framed(*blocks: Block) -> Block:
    return Group(blocks, "compare-verdict", "xxsmall", border=True)


def _on_words(explanation: Explanation) -> str:
    left, right = explanation.left.nodes, explanation.right.nodes
    found = [
        (x.lemma, y.lemma, each.sigma)
        for each in explanation.ranked(_PAIRS_SEARCHED, "word")
        if (x := left[each.x].head) and (y := right[each.y].head) and any(map(str.isalnum, x.lemma))
    ]
    if not explanation.settings.needs_space:
        shared = ", ".join(list(dict.fromkeys(f"“{literal(word)}”" for word, _, _ in found))[:_WORDS_NAMED])
        words = f"words match only where they are the same, such as {shared}" if shared else "they share no word"
        return f"It counts the fragments that the trees share. Phrases match by their labels, and {words}."
    similar = (f", as “{literal(x)}” and “{literal(y)}” do by **{sigma:.2f}**" for x, y, sigma in found if x != y)
    return (
        f"Similar words match in part{next(similar, ', though no two do here')}. "
        "Phrases still match by their labels alone, whatever they mean."
    )


def _on_phrases(pair: Pair) -> str:
    settings, found = pair.kernels["csptk"], found_pairs(pair)
    phrases = found.most_telling
    if phrases is None:
        return "The trees have no kind of phrase in common, so heads and modifiers change nothing."
    scores = pair.worked_out(totals, *pair.marked, settings)
    effect = _effect(f"{scores[SPTK]:.3f}", f"{scores[settings.composition]:.3f}")
    if not (phrases.differs or phrases.obstacle):
        return f"The phrases that line up have the same heads and modifiers, so they match fully. {effect}"
    a, b = (literal(words_under(tree, index)) for tree, index in zip(found.trees, phrases[:2], strict=True))
    by_labels = "match fully (1.00)" if phrases.matches[SPTK] else "do not match"
    return f"By their labels alone, “{a}” and “{b}” {by_labels}. {_by_words(phrases, settings.composition)} {effect}"


def _effect(before: str, after: str) -> str:
    change = f"leave the score at {after}" if before == after else f"move the score from {before} to {after}"
    return f"In all, heads and modifiers {change}."


def _by_words(phrases: PhrasePair, operator: str) -> str:
    words = f"By head and modifier, **{literal(phrases.left.lemma_pair)}** and **{literal(phrases.right.lemma_pair)}**"
    if phrases.obstacle:
        return f"{words} match by **0**, because {literal(phrases.obstacle[0].lower() + phrases.obstacle[1:])}"
    return f"{words} match by **{phrases.matches[operator]:.2f}**."


def _what_it_misses(space: WordSpace | None, a: MarkedTree, b: MarkedTree, title: str) -> Iterator[Block]:
    found = verdict(role_changes(a, b))
    if SWAPPED in found:
        yield caption(
            f"{title} hardly notices that {literal(found[SWAPPED])}, as it adds up matches wherever they stand. "
            "Choose Roles to see who did what."
        )
    elif NEGATED in found:
        yield caption(
            f"{title} hardly notices the negation of {literal(found[NEGATED])}. Choose Roles, which counts it."
        )
