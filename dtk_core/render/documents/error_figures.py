"""An error analysis as files for a paper: every table and plot, one sentence's trees, and a LaTeX page of them all."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import starmap
from typing import NamedTuple

from dtk_core.base.errors import InputError
from dtk_core.experiments.reconstruction.results import unfinished_note
from dtk_core.experiments.review.notes import Note
from dtk_core.experiments.review.sampling import Sampling
from dtk_core.experiments.review.table import Table
from dtk_core.experiments.systems import tables
from dtk_core.experiments.systems.comparison import SystemComparison
from dtk_core.render.documents.templates import filled
from dtk_core.render.plots.cosines import cosine_figures
from dtk_core.render.plots.errors import confusion_plot, kinds_plot, length_plot
from dtk_core.render.sketch import FONT_SIZE, Sketch
from dtk_core.render.svg import Figure, text_width, xml_text
from dtk_core.render.trees.case import ArcsPanel, MarkedTrees, SentenceView
from dtk_core.render.trees.latex import ARCS_PACKAGE, FOREST_PACKAGE, headed, latex_text
from dtk_core.trees.tree import shown_brackets

_GOOD_LENGTH, _WIDEST_ROW, _GAP, _CAPTION = 8, 1400, 24, 22
_PRINTED_ROWS = 45
"""A longer table would not fit on a page."""
_OPENINGS = {"tex": "% An error analysis.\n", "svg": "<!-- An error analysis. -->\n"}
"""By these a command knows which files it may replace."""


class Section(NamedTuple):
    table: Table
    plot: Sketch | None = None
    needs_table: bool = True
    """False where the plot shows every number itself."""


def sections(comparison: SystemComparison, notes: Mapping[str, Note], sampling: Sampling) -> list[Section]:
    """Those that have anything to show. `notes` go by the gold tree's text."""
    numbers = range(len(comparison.systems))
    confusions = [tables.confusion_table(comparison, number) for number in numbers]
    found = [
        Section(tables.results_table(comparison)),
        *starmap(Section, cosine_figures(comparison)),
        Section(tables.kinds_table(comparison), kinds_plot(comparison)),
        Section(tables.length_table(comparison), length_plot(comparison)),
        *(Section(tables.sample_table(comparison, number, notes, sampling)) for number in numbers),
        Section(tables.tags_table(comparison, notes)),
        Section(tables.causes_table(comparison)),
        *(Section(table, confusion_plot(table), needs_table=False) for table in confusions),
        Section(tables.label_table(comparison)),
    ]
    unfinished = unfinished_remark(comparison)
    for plot in (each.plot for each in found if each.plot and unfinished):
        plot.add_footnote(unfinished)
    return [each._replace(table=replace(each.table, unfinished=unfinished)) for each in found if each.table.rows]


def table_latex(table: Table) -> str:
    def line(cells: Sequence[object]) -> str:
        return "  " + " & ".join(f"{{{latex_text(str(cell))}}}" for cell in cells) + r" \\"

    rows, more = table.rows[:_PRINTED_ROWS], [line(["…"])] * (len(table.rows) > _PRINTED_ROWS)
    body = [r"  \toprule", line(table.header), r"  \midrule", *map(line, rows), *more, r"  \bottomrule"]
    if table.unfinished:
        body.append(rf"  \multicolumn{{{len(table.header)}}}{{l}}{{{latex_text(table.unfinished)}}}")
    opening = rf"\begin{{tabular}}{{l{'r' * (len(table.header) - 1)}}}"
    return headed([opening, *body, r"\end{tabular}"], r"\usepackage{booktabs}")


def trees_figure(marked: MarkedTrees) -> Figure:
    """Side by side where they are narrow, and otherwise one over the other."""
    figures, parts = [panel.figure for panel in marked.panels], []
    is_row, x, y, right, bottom = _is_row(marked), 0.0, 0.0, text_width(marked.legend, FONT_SIZE) + 16, 0.0
    for panel, figure in zip(marked.panels, figures, strict=True):
        parts.append(f'<text x="{x + 8}" y="{y + 16}" font-weight="600">{xml_text(panel.side)}</text>')
        parts.append(f'<g transform="translate({x} {y + _CAPTION})">{figure.svg}</g>')
        width = max(figure.width, text_width(panel.side, FONT_SIZE) + 16)
        right, bottom = max(right, x + width), max(bottom, y + _CAPTION + figure.height)
        x, y = (x + width + _GAP, y) if is_row else (x, bottom)
    parts.append(f'<text x="8" y="{bottom + 14}">{xml_text(marked.legend)}</text>')
    title = f"Trees: {', '.join(panel.side for panel in marked.panels)}"
    return Figure.of(f'<g font-size="{FONT_SIZE}">{"".join(parts)}</g>', right, bottom + _CAPTION, title)


def trees_latex(marked: MarkedTrees) -> str:
    """Each tree is boxed, since a table's own & and \\\\ would otherwise reach into it."""
    parts = []
    for panel in marked.panels:
        drawing = "\n".join(line for line in panel.latex.splitlines()[1:] if not line.startswith(r"\providecommand"))
        heading = rf"\hbox{{\strut\textbf{{{latex_text(panel.side)}}}}}"
        parts.append(f"\\vtop{{{heading}\\hbox{{%\n{drawing}}}}}%")
    if _is_row(marked):
        body = [r"\hbox{%", "\n\\qquad\n".join(parts), "}%"]
    else:
        body = ["\n\\medskip\n".join(f"\\hbox{{{part}\n}}%" for part in parts)]
    lines = [r"\adjustbox{max totalsize={\linewidth}{0.8\textheight}}{\vbox{%", *body]
    lines.append(rf"\medskip\hbox{{\small {latex_text(marked.legend)}}}}}}}")
    package = ARCS_PACKAGE if isinstance(marked.panels[0], ArcsPanel) else FOREST_PACKAGE
    return headed(lines, package + r" \usepackage{adjustbox}")


def sentence_to_draw(comparison: SystemComparison) -> int:
    """A short one in which the systems differ, or else in which there is an error to see."""
    last, gaps = comparison.systems[-1], comparison.changes.gaps

    def rank(index: int) -> tuple[object, ...]:
        lacks_tree = not all(system.found_text(index) for system in comparison.systems)
        is_right = last.rates.value(last.rates.main, [index]) == 1 and not gaps[index]
        return lacks_tree, is_right, not gaps[index], abs(last.sentences[index].width - _GOOD_LENGTH)

    return min(last.results, key=rank)


def figure_files(
    comparison: SystemComparison, notes: Mapping[str, Note], sampling: Sampling, index: int | None = None
) -> dict[str, bytes]:
    """By name. `index` is that of the sentence whose trees are drawn."""
    index = sentence_to_draw(comparison) if index is None else index
    if index not in comparison.systems[0].results:
        raise InputError(f"there is no sentence {index + 1:,} among those that every system has")
    found, marked = (
        sections(comparison, notes, sampling),
        SentenceView(comparison.systems, index, comparison.labels).marked(),
    )
    texts = {"trees.svg": trees_figure(marked).svg, "trees.tex": trees_latex(marked)}
    for table, plot, _ in found:
        texts[f"{table.name}.tex"] = table_latex(table)
        if plot:
            texts |= {f"{table.name}-plot.svg": plot.figure.svg, f"{table.name}-plot.tex": plot.latex}
    texts = {name: _OPENINGS[name[-3:]] + text for name, text in texts.items()}
    texts["page.tex"] = _page(comparison, found, index)
    files = {name: text.encode("utf-8", "replace") for name, text in texts.items()}
    return files | {f"{table.name}.csv": table.csv for table, _, _ in found}


def zipped(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def unfinished_remark(comparison: SystemComparison) -> str:
    return next(filter(None, (unfinished_note(len(run.results), len(run.sentences)) for run in comparison.runs)), "")


def _is_row(marked: MarkedTrees) -> bool:
    return sum(panel.figure.width + _GAP for panel in marked.panels) <= _WIDEST_ROW


def _page(comparison: SystemComparison, found: Sequence[Section], index: int) -> str:
    def shown(kind: str, file: str, *caption: str) -> str:
        return rf"\shown{{{kind}}}{{{file}}}{{{latex_text(' '.join(filter(None, caption)))}}}"

    main, rest = [], []
    for table, plot, needs_table in found:
        as_table = shown("table", table.name, f"{table.title}.", table.caption)
        as_plot = shown("figure", f"{table.name}-plot", f"{table.title}.", table.caption * (not needs_table))
        if table.name.startswith(("results", "sample")):
            main.append(as_table)
        elif table.name == "error-kinds":
            main.append(as_plot)
            rest.append(as_table)
        else:
            rest.append(as_plot if plot else as_table)
    wording = shown_brackets(comparison.systems[0].sentences[index].wording)
    main.append(shown("figure", "trees", f"Sentence {index + 1:,}: “{wording}”"))
    about = ". ".join(filter(None, [unfinished_remark(comparison), "; ".join(comparison.titles)]))
    return filled("errors.tex", about=latex_text(about), body="\n".join([*main, *rest]))
