"""Why a sentence has no parse."""

from dataclasses import dataclass
from difflib import get_close_matches

from dtk_core.charts.empty_rules import without_gaps
from dtk_core.charts.parses import Parses
from dtk_core.charts.readings import readings
from dtk_core.trees.grammars.cfg import Production
from dtk_core.trees.grammars.rule_expansion import Symbol
from dtk_core.trees.tree import Span, shown_brackets

_NAMED = 6


@dataclass(frozen=True)
class NoParse:
    explanation: str
    unknown: tuple[str, ...] = ()
    respelt: tuple[str, ...] = ()
    """The sentence in words that the lexicon has, where only capitals or punctuation are in the way."""
    pieces: tuple[Span, ...] = ()
    """The fewest trees that cover the words side by side."""
    joining_rule: Production | None = None


def why_no_parse(parses: Parses) -> NoParse:
    pieces = _pieces(parses)
    if unknown := tuple(dict.fromkeys(word for word in parses.words if word not in parses.grammar.words)):
        return _unknown_words(parses, unknown, pieces)
    starting = {piece.start: piece for piece in pieces}
    symbols, named, position = [], [], 0
    while position < len(parses.words):
        piece = starting.get(position)
        end = piece.end if piece else position + 1
        symbols.append(Symbol(piece.node.label) if piece else Symbol(parses.words[position], True))
        named.append(f"{f'{piece.node.label} ' if piece else ''}“{' '.join(parses.words[position:end])}”")
        position = end
    rule = Production(parses.grammar.start, tuple(symbols))
    if len(pieces) == len(symbols) == 1:
        label = pieces[0].node.label
        text = f"The words make {label}, but not {rule.parent}. Start from {label}, or add the rule {rule}."
    else:
        listed = ", ".join(named[:_NAMED]) + (f" and {len(named) - _NAMED} more" if len(named) > _NAMED else "")
        text = f"The largest pieces are {listed}. No rule joins them; {rule} would."
    return NoParse(shown_brackets(text), pieces=pieces, joining_rule=rule)


def _unknown_words(parses: Parses, unknown: tuple[str, ...], pieces: tuple[Span, ...]) -> NoParse:
    lexicon = parses.grammar.words
    by_case = {word.casefold(): word for word in sorted(lexicon)}
    named = []
    for word in unknown[:_NAMED]:
        near = get_close_matches(word.casefold(), by_case, 1, 0.8)
        named.append(f"“{word}”" + (f" (it has “{by_case[near[0]]}”)" if near else ""))
    rest = f" and {len(unknown) - _NAMED} more" if len(unknown) > _NAMED else ""
    kept = [word for word in parses.words if word in lexicon or any(map(str.isalnum, word))]
    respelt = tuple(word if word in lexicon else by_case.get(word.casefold(), word) for word in kept)
    is_mended = lexicon.issuperset(respelt)
    return NoParse(
        f"The grammar lacks {shown_brackets(', '.join(named))}{rest}.", unknown, respelt if is_mended else (), pieces
    )


def _pieces(parses: Parses) -> tuple[Span, ...]:
    length, rules, chart = len(parses.words), parses.rules, parses.bests
    wanted = {
        child.text
        for rule in parses.grammar.productions
        if rule.parent == parses.grammar.start
        for child in rule.children
    }

    def label_over(start: int, end: int) -> str | None:
        """One that the start symbol's rules use, if there is one; else the likeliest that no unary rule put there."""
        cell, plain = chart.cells[start, end], chart.before_unary[start, end]
        labels = [label for label in cell if label not in rules.stands_for]
        return max(labels, key=lambda label: (label in wanted, label in plain, cell[label]), default=None)

    covers: dict[int, tuple[int, tuple[tuple[str, int, int], ...]]] = {length: (0, ())}
    for start in reversed(range(length)):
        options = [
            (covers[end][0] + 1, ((label, start, end), *covers[end][1]))
            for end in range(length, start, -1)
            if (label := label_over(start, end))
        ]
        covers[start] = min([*options, (covers[start + 1][0] + 1, covers[start + 1][1])], key=lambda option: option[0])
    return tuple(
        Span(
            without_gaps(next(readings(parses.words, rules, chart, label, start, end)).tree, parses.grammar), start, end
        )
        for label, start, end in covers[0][1]
    )
