"""An evaluation as rows, for CSV."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple

from dtk_core.decoding.diagnosis import Cause
from dtk_core.experiments.reconstruction.plan import Plan, Sentence, Setup
from dtk_core.experiments.reconstruction.results import Result, unfinished_note
from dtk_core.experiments.reconstruction.saved import ResultAt, count_done
from dtk_core.experiments.reconstruction.summary import MEASURES, Summary
from dtk_core.experiments.review.notes import Note

Row = Sequence[object]


def varying_settings(setups: Sequence[Setup]) -> list[str]:
    rows = [setup.values for setup in setups]
    return [name for name in rows[0] if any(row[name] != rows[0][name] for row in rows)]


def summary_table(setups: Sequence[Setup], summaries: Sequence[Summary], planned: int) -> tuple[list[str], list[Row]]:
    """A row for each run, of which each has `planned` sentences."""
    rates = [f"{measure}{end}" for measure in MEASURES for end in ("", "_low", "_high")]
    header = [*setups[0].values, "sentences", *rates, "median_seconds", *(cause.value for cause in Cause), "unfinished"]
    rows: list[Row] = []
    for setup, summary in zip(setups, summaries, strict=True):
        numbers = [
            round(number, 4) for measure in MEASURES for number in (summary.rate(measure), *summary.interval(measure))
        ]
        causes = [summary.causes[cause] for cause in Cause]
        done = summary.score.sentences
        unfinished = unfinished_note(done, planned)
        rows.append([*setup.values.values(), done, *numbers, summary.median_seconds, *causes, unfinished])
    return header, rows


def sentence_table(plan: Plan, result_at: ResultAt, notes: Mapping[int, Note]) -> tuple[list[str], Iterator[Row]]:
    """A row for each sentence of each run."""
    header = [
        *plan.setups[0].values, "number", "source", "line", "sentence", "words", "exact", "f1", "verified", "seconds",
        "visible_error", "cause", "cell_start", "cell_end", "rule", "explanation", "score", "threshold", "rank",
        "beaten_by", "tags", "note", "tree", "wrong_tree", "errors", "unfinished", "cosine", "mean_cosine",
    ]  # fmt: skip
    unfinished = unfinished_note(count_done(plan, result_at), plan.size, "decodings")

    def rows() -> Iterator[Row]:
        for run, setup in enumerate(plan.setups):
            for index, sentence in enumerate(plan.sentences):
                if result := result_at(run, index):
                    words, note = sentence.tree.words, notes.get(index, Note()).about(result.found_text(sentence))
                    yield [
                        *setup.values.values(), index + 1, sentence.source, sentence.line, " ".join(words), len(words),
                        result.exact, round(result.score.f1, 4), result.verified, result.seconds, result.visible,
                        *(astuple(result.diagnosis) if result.diagnosis else [None] * 9),
                        ", ".join(note.all_tags), note.all_text, sentence.text, result.found,
                        " ".join(result.errors or ()), unfinished, sentence.cosine, sentence.mean_cosine,
                    ]  # fmt: skip

    return header, rows()


def parser_table(
    sentences: Sequence[Sentence], results: Mapping[int, Result], notes: Mapping[int, Note]
) -> tuple[list[str], list[Row]]:
    """A row for each sentence of a parser's run."""
    header = [
        "number",
        "source",
        "line",
        "sentence",
        "words",
        "exact",
        "f1",
        "errors",
        "tags",
        "note",
        "tree",
        "wrong_tree",
        "unfinished",
    ]
    rows: list[Row] = []
    for index, result in sorted(results.items()):
        sentence, note = sentences[index], notes.get(index, Note()).about(result.found_text(sentences[index]))
        rows.append([
            index + 1, sentence.source, sentence.line, sentence.wording, sentence.width, result.exact,
            round(result.score.f1, 4), " ".join(result.errors or ()), ", ".join(note.all_tags), note.all_text,
            sentence.text, result.found, unfinished_note(len(results), len(sentences)),
        ])  # fmt: skip
    return header, rows
