"""The sentences of a worksheet: those given, a pick of them, or new ones like them."""

from collections.abc import Iterable, Sequence
from random import Random

from dtk_core.api.textbook import words_for
from dtk_core.base.errors import InputError
from dtk_core.base.progress import Progress
from dtk_core.charts.no_parse import why_no_parse
from dtk_core.charts.parses import Parses
from dtk_core.charts.sampling import Sampler
from dtk_core.teaching.worksheets.grammars import check_size
from dtk_core.teaching.worksheets.parts import Subject
from dtk_core.teaching.worksheets.settings import CHART_WORDS, SENTENCES, WORDS, SheetSettings
from dtk_core.trees.grammars.cfg import CFG
from dtk_core.trees.tree import Tree

_MADE, _USUAL_LENGTHS, _TRIES = 3, range(4, 9), 30
_ROOMY_TREE = 14
"""A tree of more words must be shrunk to fit the page."""


def subjects_of(
    found: Iterable[tuple[Tree | str, int]], grammar: CFG | None, source: str | None = None
) -> list[Subject]:
    """From sentences or trees with their lines. A tree takes the grammar only if that can build it."""
    subjects = []
    for given, line in found:
        if isinstance(given, Tree):
            own = grammar if grammar and grammar.derives(given) else None
            subjects.append(Subject(given.words, own, given, source=source, line=line))
        elif grammar is None:
            raise InputError("a sentence needs a grammar; or give bracketed trees", source, line)
        else:
            subjects.append(Subject(tuple(words_for(given, grammar)), grammar, source=source, line=line))
    return subjects


def check_subject(subject: Subject) -> None:
    WORDS.check(len(subject.words), subject.source, subject.line)
    if subject.grammar:
        check_size(subject.grammar)
    if subject.grammar and not subject.grammar.words.issuperset(subject.words):
        explanation = why_no_parse(Parses(subject.words, subject.grammar)).explanation
        raise InputError(explanation, subject.source, subject.line)


def for_seed(subjects: Sequence[Subject], seed: int, settings: SheetSettings, progress: Progress) -> list[Subject]:
    random, first, count = Random(seed), subjects[0], settings.count
    if first.grammar and not first.words:
        return _made(first, first.grammar, count or _MADE, random, progress)
    if 0 < count < len(subjects):
        roomy = CHART_WORDS.most if first.grammar or "chart" in settings.exercises else _ROOMY_TREE
        order = random.sample(range(len(subjects)), len(subjects)) if seed else range(len(subjects))
        short_first = sorted(order, key=lambda place: max(len(subjects[place].words), roomy))
        subjects = [subjects[place] for place in sorted(short_first[:count])]
    if len(subjects) > SENTENCES.most:
        cause = f"a worksheet takes up to {SENTENCES.most} sentences, and there are {len(subjects):,}: give a count"
        raise InputError(cause, first.source)
    for subject in subjects:
        check_subject(subject)
    taken = {subject.words for subject in subjects}
    return [like(subject, taken, random, progress) if seed else subject for subject in subjects]


def like(subject: Subject, taken: set[tuple[str, ...]], random: Random, progress: Progress, wanted: int = 0) -> Subject:
    """As long, and with as many readings unless others are `wanted`. A sentence with no parse is meant, and stays."""
    if subject.grammar is None:
        return subject
    readings, length = Parses(subject.words, subject.grammar, progress).count, len(subject.words)
    sampler = Sampler(subject.grammar, length)
    if not readings or length not in sampler.lengths:
        return subject
    parses = _drawn(sampler, length, wanted or readings, taken, random, progress)
    return subject._replace(words=parses.words, tree=subject.tree and parses.best(1)[0].tree)


def _made(blank: Subject, grammar: CFG, count: int, random: Random, progress: Progress) -> list[Subject]:
    """From short and plain to longer and ambiguous."""
    check_size(grammar)
    sampler, taken = Sampler(grammar, CHART_WORDS.most), set[tuple[str, ...]]()
    lengths = [length for length in sampler.lengths if length in _USUAL_LENGTHS] or sampler.lengths
    if not lengths:
        raise InputError(f"the grammar has no sentence of up to {CHART_WORDS.most} words", blank.source)
    wanted = [
        (lengths[(2 * place + 1) * len(lengths) // (2 * count)], 1 + (place > 0 or count == 1))
        for place in range(count)
    ]
    made = (_drawn(sampler, length, readings, taken, random, progress).words for length, readings in wanted)
    return [blank._replace(words=words) for words in dict.fromkeys(made)]


def _drawn(
    sampler: Sampler, length: int, readings: int, taken: set[tuple[str, ...]], random: Random, progress: Progress
) -> Parses:
    """Of some tries: a new sentence, with the nearest number of readings, and few words twice."""
    tries = dict.fromkeys(sampler.sentence(length, random) for _ in range(_TRIES))
    best = min(
        (Parses(words, sampler.grammar, progress) for words in tries),
        key=lambda one: (one.words in taken, abs(one.count - readings), -len(set(one.words))),
    )
    taken.add(best.words)
    return best
