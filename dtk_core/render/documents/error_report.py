"""A run's error analysis as one HTML file, which needs no script, no server and no network."""

from collections.abc import Mapping, Sequence

from dtk_core.experiments.parser_errors.scoring import Unscored
from dtk_core.experiments.reconstruction.results import Note, unfinished_note
from dtk_core.experiments.review.figure_tables import Table, breakdown_tables, measures_table
from dtk_core.experiments.review.findings import Findings
from dtk_core.render.svg import xml_text
from dtk_core.render.trees.case import case_figures, verdict_lines

DRAWN_SENTENCES = 300
"""Each pair of trees takes about 25 kB. Later sentences have their brackets in place of drawings."""
_STYLE = """
body { max-width: 80rem; margin: 2rem auto; padding: 0 1rem; font: 15px/1.45 system-ui, sans-serif; color: #1c2430; }
.tables, .trees { display: flex; flex-wrap: wrap; gap: 1rem 2.5rem; align-items: start; }
table { border-collapse: collapse; } th, td { padding: .2rem .6rem; border-bottom: 1px solid #d5dae2; }
th, td { text-align: right; } :is(th, td):first-child, .text :is(th, td) { text-align: left; }
details { padding: .4rem 0; border-bottom: 1px solid #d5dae2; } summary { cursor: pointer; }
figure { margin: 0; max-width: 100%; } figcaption { font-weight: 600; } svg { max-width: 100%; height: auto; }
mark { margin-left: .4rem; padding: 0 .5rem; border-radius: 1rem; background: #d1e6f1; }
blockquote { margin: .5rem 0; padding-left: .8rem; border-left: 3px solid #0072b2; white-space: pre-wrap; }
small { color: #525c6b; } code { overflow-wrap: anywhere; }
"""


def error_report(
    title: str, about: Sequence[str], findings: Findings, notes: Mapping[int, Note], unscored: Sequence[Unscored] = ()
) -> str:
    """The figures, then the sentences with tags or notes, then the other failures."""
    noted = sorted(index for index in notes if index in findings.results)
    failed = [index for index, result in sorted(findings.results.items()) if not result.exact and index not in notes]
    drawn = set((noted + failed)[:DRAWN_SENTENCES])
    if unfinished := unfinished_note(len(findings.results), len(findings.sentences)):
        title, about = f"{unfinished}. {title}", ["The figures count only the sentences that were done.", *about]
    parts = [f"<h1>{xml_text(title)}</h1>", *(f"<p>{xml_text(line)}</p>" for line in about)]
    tables = [measures_table(findings), *breakdown_tables(findings, notes)]
    parts.append(f'<h2>Figures</h2><div class="tables">{"".join(map(_table, tables))}</div>')
    if unscored:
        listing = _table(Table(("Place", "Why"), [(each.place, each.reason) for each in unscored]))
        parts.append(f'<h2>Not scored: {len(unscored):,}</h2><div class="text">{listing}</div>')
    for heading, indexes in (("With tags or notes", noted), ("Other failures" if noted else "Failures", failed)):
        if indexes:
            parts.append(f"<h2>{heading}: {len(indexes):,}</h2>")
            parts += [_sentence(findings, index, notes.get(index), index in drawn) for index in indexes]
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{xml_text(title)}</title><style>{_STYLE}</style>\n" + "\n".join(parts) + "\n</html>\n"
    )


def _table(table: Table) -> str:
    rows = [("th", table.header), *(("td", row) for row in table.rows)]
    cells = ("".join(f"<{tag}>{xml_text(cell)}</{tag}>" for cell in row) for tag, row in rows)
    return f"<table><tr>{'</tr><tr>'.join(cells)}</tr></table>"


def _sentence(findings: Findings, index: int, note: Note | None, is_drawn: bool) -> str:
    case = findings.case(index)
    tags = "".join(f"<mark>{xml_text(tag)}</mark>" for tag in note.tags) if note else ""
    lines = verdict_lines(findings.results[index], case)
    parts = [f"<summary>{index + 1}. {xml_text(findings.sentences[index].wording)}{tags}</summary>"]
    parts += [f"<blockquote>{xml_text(note.text)}</blockquote>"] if note and note.text else []
    parts.append("<ul>" + "".join(f"<li><b>{xml_text(a)}:</b> {xml_text(b)}</li>" for a, b, _ in lines) + "</ul>")
    bodies, legend = [f"<code>{xml_text(str(tree))}</code>" for tree in case[:2] if tree], ""
    if is_drawn:
        figures, legend = case_figures(case, findings.sides)
        bodies = [figure.svg for figure in figures]
    sides = zip(findings.sides, bodies, strict=False)
    trees = "".join(f"<figure><figcaption>{side}</figcaption>{body}</figure>" for side, body in sides)
    parts.append(f'<div class="trees">{trees}</div><small>{xml_text(legend)}</small>')
    return f"<details{' open' * bool(note)}>{''.join(parts)}</details>"
