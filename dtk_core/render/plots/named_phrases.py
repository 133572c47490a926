"""Phrases in named dimensions: a bar for the head, one for the modifier, and one for their product."""

from collections.abc import Sequence

from dtk_core.kernels.phrases import NamedPhrase
from dtk_core.render.palette import colour
from dtk_core.render.svg import Figure, shortened, text_width, xml_text

DIMENSIONS_SHOWN = 5
_FONT, _ROW, _BAR, _SIGN, _GAP, _TOP = 12, 19, 50, 10, 18, 40
_BLOCK = 3 * _BAR + 2 * _SIGN
_LONGEST_WORD = 9


def named_phrases(phrases: Sequence[NamedPhrase], titles: Sequence[str], subspace: int) -> Figure:
    """The rows are each phrase's strongest dimensions. A product is orange where it lies in the support subspace."""
    rows = list(dict.fromkeys(place for phrase in phrases for place in phrase.strongest(DIMENSIONS_SHOWN)))
    names = [phrases[0].names[place] for place in rows]
    left = max((text_width(name, _FONT) for name in names), default=0) + 10
    parts = [_text(left - 8, _TOP + row * _ROW + 12, name, "end") for row, name in enumerate(names)]
    longest_word = max(vector[rows].max(initial=0) for phrase in phrases for vector in (phrase.head, phrase.modifier))
    longest_product = max(phrase.product[rows].max(initial=0) for phrase in phrases)
    for number, (phrase, title) in enumerate(zip(phrases, titles, strict=True)):
        start, is_kept = left + number * (_BLOCK + _GAP), phrase.support(subspace)
        parts.append(f'<g font-weight="bold">{_text(start + _BLOCK / 2, 13, title)}</g>')
        columns = zip((*phrase.words, "product"), (phrase.head, phrase.modifier, phrase.product), strict=True)
        for column, (word, values) in enumerate(columns):
            x, is_product = start + column * (_BAR + _SIGN), column == 2
            parts.append(_text(x + _BAR / 2, _TOP - 7, shortened(word, _LONGEST_WORD), most=_BAR))
            parts += [_text(x - _SIGN / 2, _TOP - 7, " ×="[column])] if column else []
            for row, place in enumerate(rows):
                tone = "blue" if not is_product else "orange" if is_kept[place] else "grey"
                share = values[place] / ((longest_product if is_product else longest_word) or 1)
                parts.append(_bar(x, _TOP + row * _ROW, share, tone))
    width, height = left + len(phrases) * (_BLOCK + _GAP) - _GAP + 2, _TOP + len(rows) * _ROW
    title = f"{' and '.join(titles)} in the dimensions {', '.join(names)}"
    return Figure.of(f'<g font-size="{_FONT}">{"".join(parts)}</g>', width, height, title)


def _text(x: float, y: float, text: str, anchor: str = "middle", most: float = _BLOCK) -> str:
    squeezed = f' textLength="{most}" lengthAdjust="spacingAndGlyphs"' if text_width(text, _FONT) > 1.1 * most else ""
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}"{squeezed}>{xml_text(text)}</text>'


def _bar(x: float, y: float, share: float, tone: str) -> str:
    place = f'x="{x:.0f}" y="{y + 2:.0f}" height="{_ROW - 5}" rx="2"'
    track = f'<rect class="solid grey" fill="{colour("grey")}" fill-opacity="0.14" {place} width="{_BAR}"/>'
    return f'{track}<rect class="solid {tone}" fill="{colour(tone)}" {place} width="{share * _BAR:.1f}"/>'
