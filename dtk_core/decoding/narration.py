"""Each decoder's pseudocode and wording, for the chart player."""

from dataclasses import replace

from dtk_core.base.wording import counted
from dtk_core.charts.narration import Narration
from dtk_core.decoding.settings import SearchSettings

_OPENING = (
    "The decoder has only the words and {d} numbers. Each cell will hold the best trees over the words beneath it."
)
_PLACE = "its score of {score} ranks {rank} among the {kind}s here"
_EVIDENCE = "its evidence is {ruleScore}, where a true node has 1 and a false one 0"


def narrate_cyk(settings: SearchSettings) -> Narration:
    order = "largest dot product with t" if settings.as_printed else "vector nearest to t"
    pseudocode = {
        "begin": "take the words and the vector t",
        "span": "for each span, shortest first:",
        "tags": "one word? score every tag against t",
        "join": "at each split, pair a left tree B with a right tree C",
        "filter": "drop A → B C if the rule scores under the threshold",
        "score": "score each new tree against t",
        "unary": "try rules A → B on top of these",
        "keep": f"keep the best {settings.m}{_other_roots(settings)}",
        "answer": f"return the top cell's {f'tree with the {order}' if settings.rerank else 'best tree'}",
    }
    reasons = {
        "filtered": "Dropped: its rule scores {ruleScore}, under the threshold of {threshold}.",
        "close": "Noise alone could explain that gap.",
        "variety": "Kept although outranked: its root differs from the best tree's, and may be needed.",
        "pruned": f"Dropped: {_PLACE}, and a cell keeps m = {settings.m}.",
        "kept": f"Kept: {_PLACE}.",
    }
    key = ("Labels that start with @ are helpers that make the tree binary.",)
    return Narration(pseudocode, _OPENING, reasons, key, ("rule in vector?", "score"))


def narrate_cyk_plus(settings: SearchSettings) -> Narration:
    cyk, beam = narrate_cyk(settings), settings.incomplete_items
    pseudocode = {
        "join": "completer: extend a left item B… • with a right tree C",
        "filter": "drop rules that score under the threshold",
        "score": "score finished rules as trees, the rest as incomplete items",
        "unary": "self-filler: try A → B, and start items B •",
        "keep": f"keep {counted(settings.m, 'tree')}{_other_roots(settings)}; keep {counted(beam, 'incomplete item')}"
        ", or all over a single word",
    }
    reasons = {
        "pruned dotted": f"Dropped: {_PLACE}, and a cell over several words keeps {beam}.",
        "kept dotted": f"Kept: {_PLACE}. The dot marks how far its rule has come.",
    }
    return replace(
        cyk,
        pseudocode={**cyk.pseudocode, **pseudocode},
        reasons={**cyk.reasons, **reasons},
        key=("• marks a rule that is begun and not finished.",),
        dotted=True,
    )


def narrate_residual(settings: SearchSettings) -> Narration:
    pseudocode = {
        "begin": "residual r = t − the nodes found so far",
        "span": "for all spans, shown one by one:",
        "tags": "one word? propose tags that resemble r",
        "join": "propose parents over neighbouring nodes, if they resemble r",
        "unary": "propose parents over single nodes",
        "weigh": "refit every node to t: its evidence nears 1 if true, 0 if false",
        "keep": "keep the nodes that make the best tree",
        "answer": "encode that tree; unless it equals t, repeat",
    }
    reasons = {
        "unscored": "Added without evidence of its own, to make the tree whole.",
        "kept": f"In this pass's tree: {_EVIDENCE}.",
        "pruned": f"Left out for a better tree, although {_EVIDENCE}.",
        "filtered": f"Dropped: {_EVIDENCE}.",
    }
    key = ("Here the score is evidence: about 1 for a true node, and 0 for a false one.",)
    return Narration(
        pseudocode, _OPENING, reasons, key, ("evidence", "gain"), "ruleScore", ("weigh", "keep"), passes=True
    )


def narrate_pcfg(settings: SearchSettings) -> Narration:
    pseudocode = {
        "begin": "take the last pass's tree; the first pass has none, and ignores t",
        "span": "for each span, shortest first:",
        "tags": "one word? take its likely tags",
        "join": "build the trees that the grammar finds likely",
        "unary": "try rules A → B on top of these",
        "weigh": "score = log probability + how much nearer the tree comes to t",
        "keep": "keep the trees that make the best parse",
        "answer": "if that parse is new, repeat with it",
    }
    numbers = "its log probability is {ruleScore}, and its score with the vector {score}"
    reasons = {
        "unscored": "Part of the best parse so far.",
        "kept": f"In this pass's parse: {numbers}.",
        "pruned": f"Left out for a better parse: {numbers}.",
    }
    key = ("A score is the tree's log probability, plus what the vector adds or takes away.",)
    return Narration(
        pseudocode, _OPENING, reasons, key, ("log probability", "score"), "score", ("weigh", "keep"), passes=True
    )


def _other_roots(settings: SearchSettings) -> str:
    return f", and {settings.m} with other roots" if settings.root_variety else ""
