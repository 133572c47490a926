"""An error analysis as one HTML file, which needs no script, no server and no network."""

from collections.abc import Mapping, Sequence

from dtk_core.experiments.review.notes import Note, tree_key
from dtk_core.experiments.review.sampling import Sampling
from dtk_core.experiments.review.table import Table
from dtk_core.experiments.systems.comparison import SystemComparison
from dtk_core.render.documents.error_figures import sections, unfinished_remark
from dtk_core.render.svg import xml_text
from dtk_core.render.trees.case import GOLD, SentenceView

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
    title: str,
    about: Sequence[str],
    comparison: SystemComparison,
    notes: Mapping[str, Note],
    sampling: Sampling,
    unscored: Table,
) -> str:
    """The figures, then the sentences with tags or notes, then the other failures."""
    systems = comparison.systems
    with_notes = {index for system in systems for index in system.notes_by_index(notes)}
    failures = {index for system in systems for index, result in system.results.items() if not result.exact}
    noted, failed = sorted(with_notes), sorted(failures - with_notes)
    drawn = set((noted + failed)[:DRAWN_SENTENCES])
    if unfinished := unfinished_remark(comparison):
        title, about = f"{unfinished}. {title}", ["The figures count only the sentences that were done.", *about]
    parts = [f"<h1>{xml_text(title)}</h1>", *(f"<p>{xml_text(line)}</p>" for line in about), "<h2>Figures</h2>"]
    for table, plot, needs_table in sections(comparison, notes, sampling):
        shown = (plot.figure.svg if plot else "") + _table(table) * needs_table
        parts.append(f'<h3>{xml_text(table.title)}</h3><div class="tables">{shown}</div>')
        parts.append(f"<p><small>{xml_text(table.caption)}</small></p>")
    if unscored.rows:
        parts.append(f'<h2>{unscored.title}</h2><div class="text">{_table(unscored)}</div>')
    for heading, indexes in (("With tags or notes", noted), ("Other failures" if noted else "Failures", failed)):
        if indexes:
            parts.append(f"<h2>{heading}: {len(indexes):,}</h2>")
            parts += [_sentence(comparison, index, notes, index in drawn) for index in indexes]
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{xml_text(title)}</title><style>{_STYLE}</style>\n" + "\n".join(parts) + "\n</html>\n"
    )


def _table(table: Table) -> str:
    rows = [("th", table.header), *(("td", row) for row in table.rows)]
    cells = ("".join(f"<{tag}>{xml_text(str(cell))}</{tag}>" for cell in row) for tag, row in rows)
    return f"<table><tr>{'</tr><tr>'.join(cells)}</tr></table>"


def _sentence(comparison: SystemComparison, index: int, notes: Mapping[str, Note], is_drawn: bool) -> str:
    sentence, view = comparison.systems[0].sentences[index], SentenceView(comparison.systems, index, comparison.labels)
    found = [system.found_text(index) for system in comparison.systems]
    note = notes.get(sentence.text, Note()).about(*found)
    parts = [f"<summary>{index + 1}. {xml_text(sentence.wording)}{_tags(note.all_tags)}</summary>"]
    written = [("On the sentence", note.tags, note.text)] * bool(note.tags or note.text)
    for label, tree in zip(view.labels, found, strict=True):
        own = (each for each in note.on_trees if each.tree == tree_key(tree))
        written += [(f"{label} tree" + f", {it.error}" * bool(it.error), it.tags, it.text) for it in own]
    parts += [
        f"<blockquote><b>{xml_text(on)}</b>{_tags(tags)} {xml_text(text)}</blockquote>" for on, tags, text in written
    ]
    lines = (f"<li><b>{xml_text(view.heading(line))}:</b> {xml_text(line.text)}</li>" for line in view.lines)
    parts.append(f"<ul>{''.join(lines)}</ul>")
    sides = zip([GOLD, *view.labels], [view.cases[0].expected, *(case.found for case in view.cases)], strict=True)
    bodies, legend = [(side, f"<code>{xml_text(str(tree))}</code>") for side, tree in sides if tree], ""
    if is_drawn:
        panels, legend = view.marked()
        bodies = [(panel.side, panel.figure.svg) for panel in panels]
    trees = "".join(f"<figure><figcaption>{xml_text(side)}</figcaption>{body}</figure>" for side, body in bodies)
    parts.append(f'<div class="trees">{trees}</div><small>{xml_text(legend)}</small>')
    return f"<details{' open' * bool(note)}>{''.join(parts)}</details>"


def _tags(tags: Sequence[str]) -> str:
    return "".join(f"<mark>{xml_text(tag)}</mark>" for tag in tags)
