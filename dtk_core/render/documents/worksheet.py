"""A worksheet or its answer key, to print."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from dtk_core.base.assets import asset_text
from dtk_core.base.settings import Choice
from dtk_core.render.documents.chart_drawing import chart_svg, chart_tikz
from dtk_core.render.documents.templates import chart_macros, filled
from dtk_core.render.svg import xml_text
from dtk_core.render.trees.arcs import arcs_svg
from dtk_core.render.trees.latex import ARCS_PACKAGE, FOREST_PACKAGE, dependency, forest, latex_text
from dtk_core.render.trees.tree_layout import Look, Looks
from dtk_core.render.trees.tree_svg import tree_svg
from dtk_core.teaching.worksheets.parts import Arcs, Chart, Part, Room, Rules, ShownTree, Trees, Variant, Worksheet

PAPER = Choice("paper", "a4", {"a4": "A4", "letter": "Letter"}, "For LaTeX; the HTML fits either.")
_CHARACTERS_IN_A_LINE = 92


def worksheet_html(sheet: Worksheet, key: bool = False) -> str:
    body = "".join(f"<article>\n{variant}\n</article>\n" for variant in _Html().variants(sheet, key))
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{xml_text(_title(sheet, key))}</title>\n<style>{asset_text('documents/worksheet.css')}</style>\n"
        f"{body}</html>\n"
    )


def worksheet_latex(sheet: Worksheet, key: bool = False, paper: str = PAPER.default) -> str:
    body = "\n\\clearpage\\setcounter{page}{1}\n".join(_Latex().variants(sheet, key))
    packages = {FOREST_PACKAGE: r"\begin{forest}" in body, ARCS_PACKAGE: r"\begin{dependency}" in body}
    needed = "\n".join(package for package, is_used in packages.items() if is_used)
    return filled("worksheet.tex", paper=PAPER.check(paper), packages=needed, macros=chart_macros(), body=body)


def _title(sheet: Worksheet, key: bool) -> str:
    return "Answers: " * key + sheet.title


def _looks(shown: ShownTree) -> Looks:
    return {
        index: Look(lines=(shown.notes[index],) if index in shown.notes else (), edge=index in shown.heads)
        for index in {*shown.notes, *shown.heads}
    }


def _columns(rules: Rules) -> int:
    return max(1, min(4, len(rules.lines), _CHARACTERS_IN_A_LINE // max(map(len, rules.lines))))


class _Writer(ABC):
    """The order of a sheet's parts, which is the same in each format."""

    def variants(self, sheet: Worksheet, key: bool) -> Iterator[str]:
        for variant in sheet.variants:
            yield "\n".join([self.header(_title(sheet, key), variant.name, not key), *self._sections(variant, key)])

    def _sections(self, variant: Variant, key: bool) -> Iterator[str]:
        for section in variant.sections:
            # A heading goes into the block after it, so that no page ends on one.
            headings = [self.heading(section.heading)] * bool(section.heading)
            for part in section.opening:
                yield self.together([*headings, self.part(part)])
                headings = []
            for number, sentence, exercises in section.problems:
                headings.append(self.sentence(number, sentence))
                for letter, exercise in zip(ascii_lowercase, exercises, strict=False):
                    parts = [f"({letter}) " * (len(exercises) > 1) + exercise.task]
                    yield self.together(
                        [*headings, *map(self.part, [*parts, *(exercise.answer if key else exercise.question)])]
                    )
                    headings = []

    @abstractmethod
    def header(self, title: str, variant: str, asks_name: bool) -> str: ...

    @abstractmethod
    def heading(self, text: str) -> str: ...

    @abstractmethod
    def sentence(self, number: int, text: str) -> str: ...

    @abstractmethod
    def together(self, pieces: Sequence[str]) -> str: ...

    @abstractmethod
    def part(self, part: Part) -> str: ...


class _Html(_Writer):
    def header(self, title: str, variant: str, asks_name: bool) -> str:
        name = f"<span>Name: {'_' * 30}</span>" * asks_name
        return f"<header><h1>{xml_text(title)} <small>{variant}</small></h1>{name}</header>"

    def heading(self, text: str) -> str:
        return f"<h2>{xml_text(text)}</h2>"

    def sentence(self, number: int, text: str) -> str:
        return f"<h3>{number}. <i>{xml_text(text)}</i></h3>"

    def together(self, pieces: Sequence[str]) -> str:
        return f'<div class="exercise">{"".join(pieces)}</div>'

    def part(self, part: Part) -> str:
        match part:
            case Rules(title, lines):
                items = "".join(f"<li>{xml_text(line)}</li>" for line in lines)
                return (
                    f'<div class="rules">{self.part(title)}<ul style="columns:40mm {_columns(part)}">{items}</ul></div>'
                )
            case Chart(chart, layout, lines):
                return f"<figure>{chart_svg(chart, layout, lines).svg}</figure>"
            case Trees(trees):
                figures = (
                    f"<figure>{tree_svg(one.shown, _looks(one)).svg}<figcaption>{one.caption}</figcaption></figure>"
                    for one in trees
                )
                return f'<div class="trees">{"".join(figures)}</div>'
            case Arcs(tokens, drawn):
                return f"<figure>{arcs_svg(tokens, with_arcs=drawn).svg}</figure>"
            case Room(millimetres):
                return f'<div style="height:{millimetres}mm"></div>'
        return f"<p>{xml_text(part)}</p>"


class _Latex(_Writer):
    def header(self, title: str, variant: str, asks_name: bool) -> str:
        name = r"\hfill\mbox{Name: \rule{55mm}{.4pt}}" * asks_name
        return rf"{{\Large\bfseries {latex_text(title)}}}\quad {variant}{name}\par"

    def heading(self, text: str) -> str:
        return rf"\medskip{{\large\bfseries {latex_text(text)}}}"

    def sentence(self, number: int, text: str) -> str:
        return rf"\medskip{{\large\textbf{{{number}.}} \textit{{{latex_text(text)}}}}}"

    def together(self, pieces: Sequence[str]) -> str:
        return "\\begin{together}\n" + "\n\n".join(pieces) + "\n\\end{together}\n"

    def part(self, part: Part) -> str:
        match part:
            case Rules(title, lines):
                rules = "\\\\{}%\n".join(latex_text(line).replace("'", r"\textquotesingle{}") for line in lines)
                if (columns := min(_columns(part), 3)) > 1:
                    rules = f"\\begin{{multicols}}{{{columns}}}\n{rules}\n\\end{{multicols}}"
                return f"{latex_text(title)}\\par{{\\small\\setlength{{\\multicolsep}}{{4pt}}\n{rules}\\par}}"
            case Chart(chart, layout, lines):
                return self._centred([chart_tikz(chart, layout, lines)])
            case Trees(trees):
                pictures = (self._bare(forest(one.shown, _looks(one))) for one in trees)
                return self._centred([
                    rf"\begin{{tabular}}{{@{{}}c@{{}}}}{{\small {picture}}}\\{{\small {one.caption}}}\end{{tabular}}"
                    for picture, one in zip(pictures, trees, strict=True)
                ])  # fmt: skip
            case Arcs(tokens, drawn):
                return self._centred([self._bare(dependency(tokens, drawn))])
            case Room(millimetres):
                return rf"\rule{{0pt}}{{{millimetres}mm}}"
        return latex_text(part)

    @staticmethod
    def _bare(picture: str) -> str:
        """Without the lines that the preamble makes needless."""
        return picture[picture.index("\n\\begin") + 1 :].rstrip()

    @staticmethod
    def _centred(pictures: Sequence[str]) -> str:
        share = 1 if len(pictures) == 1 else 0.47
        return "{\\centering\n" + "\\quad\n".join(f"\\fitted{{{share}}}{{%\n{each}}}" for each in pictures) + "\\par}"
