"""What composition changes: each pair of phrases under each operator, the totals, and what two phrases mean."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from html import escape

from dtk_core.base.wording import counted
from dtk_core.kernels.explain.phrase_pairs import SPTK, PhrasePair, PhrasePairs, phrase_pairs, totals, with_emphasis
from dtk_core.kernels.marked import MarkedTree, Node
from dtk_core.kernels.phrases import NamedPhrase
from dtk_core.kernels.settings import COMPOSITIONS, KernelSettings
from dtk_core.language.spaces import TableSpace, WordSpace, named_space
from dtk_core.render.markdown import literal
from dtk_core.render.plots.named_phrases import named_phrases
from dtk_core.render.svg import shortened
from dtk_core.scenes.blocks import Block, Columns, Folded, Group, Html, Pick, Picture, Text, caption
from dtk_core.scenes.compare.pair import Pair

_TITLES = {SPTK: "SPTK", **{name: name.capitalize() for name in COMPOSITIONS}}
_TITLES |= {"support": "Support (paper)", "additive": "Sum", "multiplicative": "Product"}
_OPERATORS = "\n".join(f"- **{_TITLES[name]}**: {meaning}." for name, meaning in COMPOSITIONS.items())
_LONGEST_TITLE, _WORDS_QUOTED, _NAMES_READ = 28, 6, 3
_NO_GAIN = (
    "The paper reports that CSPTK follows people's ratings of sentences better than SPTK. Here that does not "
    "reproduce: the two do equally well."
)


def found_pairs(pair: Pair) -> PhrasePairs:
    return pair.worked_out(phrase_pairs, *pair.marked, pair.kernels["csptk"])


def chosen_phrases(pair: Pair) -> PhrasePair | None:
    found, named = found_pairs(pair), pair.inputs["phrases"]
    return next((each for each in found.pairs if str(each.x) == named), found.most_telling)


def phrases_pick(phrases: PhrasePair) -> Pick:
    return {"phrases": phrases.x}


def words_under(tree: MarkedTree, index: int) -> str:
    words = tree.text_under(index).strip(" .").split()
    return " ".join(words if len(words) <= _WORDS_QUOTED else (*words[: _WORDS_QUOTED - 1], "…"))


def composition_block(pair: Pair) -> Block:
    found, chosen = found_pairs(pair), chosen_phrases(pair)
    return Columns([7, 5], [[Group(_operators(pair, found, chosen), "compare-calculation", "xsmall")], [
        Group(_meanings(pair, found, chosen), "compare-meanings", "xsmall")
    ]])  # fmt: skip


def _operators(pair: Pair, found: PhrasePairs, chosen: PhrasePair | None) -> Iterator[Block]:
    settings, emphasis = pair.kernels["csptk"], pair.inputs["emphasis"]
    shifted = with_emphasis(settings, emphasis)
    rows = [_phrase_row(each, found, each == chosen) for each in found.pairs]
    for title, each in (("Whole sentences", settings), (f"With words’ weight ÷ {emphasis:,}", shifted)):
        rows.append(_row(f"<b>{title}</b>", pair.worked_out(totals, *pair.marked, each), "dtk-total", 3))
    head = "".join(f'<th scope="col">{title}</th>' for title in _TITLES.values())
    corner = '<th scope="col">How well two phrases match</th>'
    table = f'<table class="dtk-table dtk-operators"><tr>{corner}{head}</tr>{"".join(rows)}</table>'
    yield Html(f'<div class="dtk-scroll" tabindex="0">{table}</div>')

    shares = [pair.explained(each).shares_by_kind()["phrase"] for each in (settings, shifted)]
    before, after = ("under 1%" if 0 < share < 0.01 else f"{share:.0%}" for share in shares)
    if shares[0] < 0.25:
        yield Text(
            f"The total moves so little because phrases bring **{before}** of it: words and tags bring the "
            f"rest, and those match alike in every column. In the last row, phrases bring **{after}**."
        )
    else:
        yield Text(f"Phrases bring **{before}** of the total, and **{after}** in the last row.")
    slider = pair.inputs.control("emphasis", label="Shift the weight from words to phrases")
    yield replace(slider, options={stop: f"÷ {stop:,}" for stop in slider.options})
    more = f" The table leaves out {counted(found.left_out, 'pair')}, which the totals count." if found.left_out else ""
    yield caption(
        "SPTK sees only a phrase's label. Each later column is CSPTK with one operator, which is a way to compose head "
        f"and modifier. All columns have CSPTK's settings, so SPTK's total is not its score above.{more} {_NO_GAIN}"
    )
    yield Folded("What each operator does", [Text(_OPERATORS)])


def _phrase_row(phrases: PhrasePair, found: PhrasePairs, is_chosen: bool) -> str:
    lines = (
        f"{escape(node.label)} <b>{escape(node.lemma_pair)}</b> <small>{escape(words_under(tree, index))}</small>"
        for tree, index, node in zip(found.trees, phrases[:2], (phrases.left, phrases.right), strict=True)
    )
    why = f"<br><small>CSPTK counts these as 0. {escape(phrases.obstacle)}</small>" if phrases.obstacle else ""
    return _row("<br>".join(lines) + why, phrases.matches, "dtk-chosen" * is_chosen + " dtk-blocked" * bool(why), 2)


def _row(title: str, values: Mapping[str, float], looks: str, digits: int) -> str:
    cells = "".join(
        f'<td><span style="--match:{value:.0%}">{value:.{digits}f}</span></td>' for value in values.values()
    )
    return f'<tr class="{looks}"><th scope="row">{title}</th>{cells}</tr>'


def _meanings(pair: Pair, found: PhrasePairs, chosen: PhrasePair | None) -> Iterator[Block]:
    if chosen is None:
        yield caption("The two trees have no kind of phrase in common, so there is nothing to compose.")
        return
    titles = {str(each.x): f"{each.left.lemma_pair} and {each.right.lemma_pair}" for each in found.pairs}
    yield pair.inputs.control("phrases", "menu", value=str(chosen.x), options=titles)
    if isinstance(pair.space, TableSpace):
        yield caption("A phrase's meaning is drawn with the built-in word vectors. Choose those under Settings.")
    else:
        yield from pair.blocks(_meaning_blocks, chosen.left, chosen.right, pair.kernels["csptk"])


def _meaning_blocks(space: WordSpace, left: Node, right: Node, settings: KernelSettings) -> Iterator[Block]:
    named, phrases, titles = named_space(), [], []
    for side, node in zip("AB", (left, right), strict=True):
        if node.head and node.modifier and not named.vectors([node.head[:2], node.modifier[:2]]).unknown:
            phrases.append(NamedPhrase.of((node.head.lemma, node.modifier.lemma), named))
            titles.append(f"{side}: {shortened(node.lemma_pair, _LONGEST_TITLE)}")
        else:
            yield Text(f"{side}'s phrase, {literal(node.lemma_pair)}, does not have two known words to compose.")
    if not phrases:
        return
    readings = (
        f"**({literal(', '.join(phrase.words))})** reads as *{', '.join(phrase.meaning(_NAMES_READ)) or 'nothing'}*."
        for phrase in phrases
    )
    yield Text("  \n".join(dict.fromkeys(readings)))
    yield Picture(named_phrases(phrases, titles, settings.subspace), "compare-named", "phrase-meanings", zoom=1.15)
    hint = "" if space.dimension_names else " To score with these dimensions too, choose them under Settings."
    yield caption(
        "Each row is a dimension that is named by a word, and a blue bar is a word's likeness to it. A product is "
        f"large only where head and modifier agree. The largest {settings.subspace:,} of {named.dimension:,}, in "
        f"orange, are the phrase's support subspace.{hint}"
    )
