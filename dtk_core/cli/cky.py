"""`dtk cky`: textbook CKY with the user's own grammar."""

from decimal import Decimal
from itertools import chain
from typing import Annotated, Any

import typer

from dtk_core.api.textbook import cky, words_for
from dtk_core.base.errors import InputError, Notice
from dtk_core.base.text import read_text
from dtk_core.charts.cky_trace import count_text
from dtk_core.charts.lexicon import with_unknown_words
from dtk_core.charts.no_parse import why_no_parse
from dtk_core.charts.parses import BEST, Parses
from dtk_core.charts.readings import Reading
from dtk_core.cli.console import notify, print_json, progress_bar
from dtk_core.cli.inputs import NoClean, load_cfg
from dtk_core.cli.options import setting_option
from dtk_core.trees.grammars.cfg import probability_text


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Plain text, a sentence a line; - is standard input.")],
    grammar: Annotated[
        str, typer.Option(metavar="FILE", help="Rules with their words, or a treebank to count them in.")
    ],
    start: Annotated[
        str | None, typer.Option(help="The start symbol. [default: %start, else the first rule's]")
    ] = None,
    tokenized: Annotated[bool, typer.Option("--tokenized", help="Split the sentences at spaces only.")] = False,
    unknown_words: Annotated[
        bool, typer.Option("--unknown-words", help="Guess the tags of words that the grammar lacks, by their spelling.")
    ] = False,
    best: Annotated[int, setting_option(BEST, "--best")] = BEST.default,
    no_clean: NoClean = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Count each sentence's parses under a grammar, and list the likeliest. Empty lines are skipped."""
    BEST.check(best)
    rules = load_cfg(grammar, start, not no_clean)
    source = read_text(file)
    notify(source.notices)
    lines = [(number, line) for number, line in enumerate(source.text.split("\n"), 1) if line.strip()]
    if not lines:
        raise InputError("there are no words to parse", source.name)
    words = [words_for(line.split() if tokenized else line, rules, unknown_words) for _, line in lines]
    if unknown_words:
        rules = with_unknown_words(rules, chain.from_iterable(words))
    sentences = []
    with progress_bar("Parsing") as progress:
        for done, ((number, _), sentence) in enumerate(zip(lines, words, strict=True), 1):
            try:
                parses = cky(sentence, rules)
                readings = parses.best(best)
            except InputError as error:
                raise type(error)(error.cause, source.name, number) from error
            if not parses.count:
                why = why_no_parse(parses)
                advice = " With --unknown-words, their tags are guessed." * bool(why.unknown and rules.label_counts)
                notify([Notice(f"no parse. {why.explanation}{advice}", source.name, number)])
            if not as_json:
                _print(parses, readings)
            else:
                sentences.append(_summary(parses, readings))
                if parses.inside and not sentences[-1]["inside"]:
                    cause = (
                        f"the inside probability, {probability_text(parses.inside)}, is too small for JSON's numbers"
                    )
                    notify([Notice(cause, source.name, number)])
            progress(done, len(lines))
    if as_json:
        print_json({"sentences": sentences})


def _print(parses: Parses, readings: list[Reading]) -> None:
    inside = "" if parses.inside is None else f", inside probability {probability_text(parses.inside)}"
    print(f"# {' '.join(parses.words)}: {count_text(parses.count)} parse{'s' * (parses.count != 1)}{inside}")
    for tree, probability in readings:
        print(tree if probability is None else f"{tree}\t{probability_text(probability)}")


def _summary(parses: Parses, readings: list[Reading]) -> dict[str, Any]:
    listed = [{"tree": str(tree), "probability": _number(probability)} for tree, probability in readings]
    return {"count": parses.count, "inside": _number(parses.inside), "parses": listed}


def _number(value: Decimal | None) -> float | None:
    return None if value is None else min(float(value), 1e308)
