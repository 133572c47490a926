"""Draws the pictures of docs/ideas.md.

python -m tools.draw_ideas
"""

from collections.abc import Sequence
from pathlib import Path

from dtk_core import Encoder, Grammar, decode, read_tree
from dtk_core.render.documents import drawings
from dtk_core.render.svg import Figure, xml_text
from dtk_core.render.trees.tree_svg import tree_svg
from dtk_core.render.vector_figures import rows_figure

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "pictures"
TREE = read_tree("(S (NP (JJ Polar) (NNS bears)) (VP (VBP eat) (NP (NN fish))))")
OTHER = read_tree("(S (NP (JJ Brown) (NNS bears)) (VP (VBP catch) (NP (NN salmon))))")
FRAGMENTS = [read_tree(text) for text in ("(NN fish)", "(S NP VP)", "(VP (VBP eat) NP)")]
_GAP, _CAPTION, _NUMBERS = 36, 30, 10


def side_by_side(figures: Sequence[Figure], captions: Sequence[str], title: str) -> Figure:
    parts, left, height = [], _GAP / 2, max(figure.height for figure in figures)
    for figure, caption in zip(figures, captions, strict=True):
        parts.append(f'<g transform="translate({left})">{figure.svg}</g>')
        place = f'x="{left + figure.width / 2}" y="{height + _CAPTION / 2}"'
        parts.append(f'<text {place} text-anchor="middle" font-size="14">{xml_text(caption)}</text>')
        left += figure.width + _GAP
    return Figure.of("".join(parts), left - _GAP / 2, height + _CAPTION, title)


def pictures() -> dict[str, Figure]:
    encoded = Encoder().encode(TREE)
    trees = [tree_svg(TREE), *(tree_svg(each, align_words=False) for each in FRAGMENTS)]
    captions = ["the tree", *(f"fragment {number}" for number in range(1, len(FRAGMENTS) + 1))]
    result = decode(encoded, "cyk+", Grammar.from_trees([TREE]), m=1, root_variety=False, trace=True)
    return {
        "fragments": side_by_side(trees, captions, "A tree and three of its fragments"),
        "vector": rows_figure([("the vector", encoded.vector[:_NUMBERS])], "The first numbers of the tree's vector"),
        "chart": drawings.chart(drawings.chart_of_decoding(result, TREE.words), "triangle").figure,
        "mark-up": side_by_side(
            [drawings.marked_tree(each).figure for each in (TREE, OTHER)], "AB", "Two marked-up trees"
        ),
    }


if __name__ == "__main__":
    for name, figure in pictures().items():
        (FOLDER / f"{name}.svg").write_text(figure.svg + "\n", encoding="utf-8")
