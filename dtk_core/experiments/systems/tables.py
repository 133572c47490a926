"""The tables of an error analysis, for one system or several."""

from collections import Counter
from collections.abc import Mapping, Sequence

from dtk_core.base.wording import counted
from dtk_core.experiments.reconstruction.breakdown import NO_PARSE
from dtk_core.experiments.review.labels import NO_LABEL
from dtk_core.experiments.review.notes import Note
from dtk_core.experiments.review.sampling import Sampling, tag_shares, tagged_among
from dtk_core.experiments.review.table import Cell, Table, count, percent, points, signed
from dtk_core.experiments.systems.comparison import SystemComparison
from dtk_core.experiments.systems.paired_test import METHOD, Difference
from dtk_core.trees.scoring.scores import Score

_CONFUSED_LABELS = 12
OTHER_LABELS, UNPAIRED = "(other)", "(none)"
Rows = list[Sequence[Cell]]


def results_table(comparison: SystemComparison) -> Table:
    first, labels = comparison.rates[0], comparison.labels
    measures, sentences = first.titles, counted(len(first.counts["exact"]), "sentence")
    data: list[Sequence[object]] = [("system", "rate", "value", "low", "high", "p")]
    for title, rates in zip(comparison.names, comparison.rates, strict=True):
        data += [(title, it, *(100 * x for x in (rates.value(it), *rates.interval(it))), None) for it in measures]
    if len(labels) == 1:
        lone = [
            (title, percent(first.value(name)), "{:.1%} to {:.1%}".format(*first.interval(name)))
            for name, title in measures.items()
        ]
        return Table("results", "Results", (sentences, "Rate", "95% interval"), lone, first.convention, data)
    rows: Rows = [
        (title, *("{} ({} to {})".format(*map(points, (rates.value(it), *rates.interval(it)))) for it in measures))
        for title, rates in zip(comparison.titles, comparison.rates, strict=True)
    ]
    for label, gaps in zip(labels[1:], comparison.differences, strict=True):
        name = f"{label} − {labels[0]}"
        rows += [(name, *(gap_text(gaps[it]) for it in measures)), ("p", *(p_text(gaps[it].p) for it in measures))]
        data += [(name, it, *(100 * x for x in (gaps[it].value, *gaps[it].interval)), gaps[it].p) for it in measures]
    left_out = 0 if comparison.is_recounted else comparison.unshared
    remarks = [
        "Percentages, with 95% intervals.",
        METHOD,
        "No p is corrected for the number of systems." * (len(labels) > 2),
        f"Left out, as some system lacks them: {counted(left_out, 'sentence')}." * bool(left_out),
        "Binary trees are scored without their helper nodes." * any(it.is_debinarized for it in comparison.systems),
        max((rates.convention for rates in comparison.rates), key=len),
    ]
    return Table("results", "Results", (sentences, *measures.values()), rows, " ".join(filter(None, remarks)), data)


def gap_text(gap: Difference) -> str:
    return "{} ({} to {})".format(*map(signed, (gap.value, *gap.interval)))


def p_text(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


def kinds_table(comparison: SystemComparison) -> Table:
    systems, labels, main = comparison.systems, comparison.labels, comparison.systems[0].rates.main_title
    costs = [system.costs for system in systems]
    errors = [
        Counter({kind.description: it for kind, it in system.summary.errors.items()})
        + Counter({NO_PARSE: system.unparsed})
        for system in systems
    ]
    kinds = sorted({kind for each in costs for kind in each}, key=lambda it: (-sum(c.get(it, 0) for c in costs), it))
    header = [*_each(labels, "Errors"), *_each(labels, f"Cost in {main}" if len(systems) == 1 else "Cost")]
    rows: list[list[Cell]] = [
        [kind, *(count(each[kind]) for each in errors), *(points(each.get(kind, 0)) for each in costs)]
        for kind in kinds
    ]
    caption = f"A kind's cost is the points of {main} that its errors lose. The costs add up to 100 less {main}."
    if len(systems) == 1:
        header.append("Sentences")
        rows = [[*row, count(len(systems[0].losses[kind]))] for kind, row in zip(kinds, rows, strict=True)]
    else:
        header += ["Gain" + f", {label}" * (len(systems) > 2) for label in labels[1:]]
        for kind, row in zip(kinds, rows, strict=True):
            row += [signed(costs[0].get(kind, 0) - each.get(kind, 0)) for each in costs[1:]]
        caption += f" A gain is the cost for {labels[0]} less the other's, and the gains add up to the difference."
    caption += f" That {main} is not quite the one under Results, whose caption says why." * comparison.is_recounted
    return Table("error-kinds", "Kinds of error", ("Kind of error", *header), rows, caption)


def length_table(comparison: SystemComparison) -> Table:
    systems, first = comparison.systems, comparison.systems[0].rates
    columns = (
        [(first, name) for name in first.titles] if len(systems) == 1 else [(it.rates, first.main) for it in systems]
    )
    titles = list(first.titles.values()) if len(systems) == 1 else _each(comparison.labels, first.main_title)
    rows: Rows = [
        (band, count(len(indexes)), *(percent(rates.value(name, indexes)) for rates, name in columns))
        for band, indexes in systems[0].by_length.items()
    ]
    return Table("by-length", f"{first.main_title} by length", ("Length", "Sentences", *titles), rows)


def label_table(comparison: SystemComparison) -> Table:
    first = comparison.systems[0]
    what = "Relation" if first.has_arcs else "Label"
    rows: Rows = []
    for label in dict.fromkeys(label for system in comparison.systems for label in system.by_label):
        scores = [system.by_label.get(label, Score()) for system in comparison.systems]
        gold = scores[0].gold_brackets
        if len(scores) > 1:
            cells = [_rates(score)[-1] for score in scores]
        else:
            cells = [count(scores[0].found_brackets), *_rates(scores[0])]
        rows.append((label, count(gold), *cells, *(count(gold - it.matched_brackets) for it in scores)))
    own = (first.side, "Precision", "Recall", "F1") if len(comparison.systems) == 1 else _each(comparison.labels, "F1")
    header = (what, "Gold", *own, *_each(comparison.labels, "Missed"))
    caption = "An arc is right if both its head and its relation are." * first.has_arcs
    return Table(f"by-{what.lower()}", f"Errors by {what.lower()}", header, rows, caption)


def confusion_table(comparison: SystemComparison, number: int) -> Table:
    """Every system's has the same labels: the gold trees' commonest."""
    system = comparison.systems[number]
    common = [label for label, it in system.by_label.items() if it.gold_brackets][:_CONFUSED_LABELS]
    cells = Counter[tuple[str, ...]]()
    for pair, times in system.confusions.items():
        cells[tuple(it if it in common else UNPAIRED if it == NO_LABEL else OTHER_LABELS for it in pair)] += times
    shown = [*common, *[OTHER_LABELS] * any(OTHER_LABELS in pair for pair in cells), UNPAIRED]
    rows: Rows = [(gold, *(count(cells[gold, found]) for found in shown)) for gold in shown]
    what, joined = ("relation", "arc between those words") if system.has_arcs else ("label", "bracket over those words")
    caption = f"Rows are gold {what}s, and columns the system's. {UNPAIRED} means that this side has no {joined}."
    return Table(*_of_system("confusion", f"Confusion of {what}s", comparison, number), ("Gold", *shown), rows, caption)


def causes_table(comparison: SystemComparison) -> Table:
    causes = [system.summary.causes for system in comparison.systems]
    rows: Rows = [
        (it.description, *(count(each[it]) for each in causes)) for it, _ in sum(causes, Counter()).most_common()
    ]
    return Table("causes", "Why the decoder failed", ("Cause", *_each(comparison.labels, "Sentences")), rows)


def sample_table(comparison: SystemComparison, number: int, notes: Mapping[str, Note], sampling: Sampling) -> Table:
    run = comparison.runs[number]
    own, sample = run.notes_by_index(notes), sampling.draw(run)
    shares, tagged = tag_shares(sample, own), len(tagged_among(sample, own))
    rows = [(it.tag, count(it.failures), percent(it.share), "{:.1%} to {:.1%}".format(*it.interval)) for it in shares]
    data = [
        ("error tag", "in the sample", "tagged", "share", "low", "high"),
        *((it.tag, it.failures, tagged, *(100 * each for each in (it.share, *it.interval))) for it in shares),
    ]
    caption = f"From a random sample of {len(sample):,} of {counted(run.summary.failures, 'failure')}"
    caption += f" (seed {sampling.seed})."
    caption += f" Unfinished: the shares are of the {tagged:,} tagged so far." * (tagged < len(sample))
    caption += " Systems that give the same tree share its tags." * (len(comparison.runs) > 1)
    header = ("Error tag", "In the sample", "Share of failures", "95% interval")
    return Table(
        *_of_system("sample", "Error tags in a random sample", comparison, number), header, rows, caption, data
    )


def tags_table(comparison: SystemComparison, notes: Mapping[str, Note]) -> Table:
    noted = [system.notes_by_index(notes).values() for system in comparison.systems]
    columns = [Counter(tag for note in each for tag in note.tree_tags) for each in noted]
    header = _each(comparison.labels, "Trees")
    if on_sentences := Counter(tag for note in noted[0] for tag in note.tags):
        columns, header = [*columns, on_sentences], [*header, "On the sentence"]
    rows: Rows = [(tag, *(count(each[tag]) for each in columns)) for tag, _ in sum(columns, Counter()).most_common()]
    caption = "These count all that you tagged, in the random sample or not."
    return Table("tags", "All your error tags", ("Error tag", *header), rows, caption)


def unscored_table(unscored: Sequence[tuple[str, str]]) -> Table:
    return Table("not-scored", f"With other words than the gold tree: {len(unscored):,}", ("Place", "Why"), unscored)


def _each(labels: Sequence[str], title: str) -> list[str]:
    return [title] if len(labels) == 1 else [f"{title}, {label}" for label in labels]


def _of_system(name: str, title: str, comparison: SystemComparison, number: int) -> tuple[str, str]:
    if len(comparison.systems) == 1:
        return name, title
    return f"{name}-{number + 1}", f"{title}, {comparison.titles[number]}"


def _rates(score: Score) -> list[Cell]:
    wholes = (score.found_brackets, score.gold_brackets, score.found_brackets + score.gold_brackets)
    rates = (score.precision, score.recall, score.f1)
    return [percent(rate if whole else None) for rate, whole in zip(rates, wholes, strict=True)]
