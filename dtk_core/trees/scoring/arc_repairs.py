"""The errors of a dependency tree, word by word. As in the CoNLL 2018 shared task, a wrong subtype costs nothing."""

from collections.abc import Iterator

from dtk_core.trees.dependencies.tokens import ROOT, Token, Tokens, universal
from dtk_core.trees.scoring.error_kinds import ErrorKind, Repair


def arc_repairs(gold: Tokens, found: Tokens) -> Iterator[Repair]:
    def head_of(token: Token) -> str:
        if token.head == ROOT:
            return "the root"
        form = gold[token.head].form
        return f"“{form}”" + f" (word {token.head + 1})" * (sum(each.form == form for each in gold) > 1)

    for at, (wanted, given) in enumerate(zip(gold, found, strict=True)):
        word = f"“{wanted.form}”"
        if wanted.head != given.head:
            edit = f"attach {word} to {head_of(wanted)} as {wanted.relation}, not to {head_of(given)}"
            yield Repair(ErrorKind.HEAD, at, at + 1, edit, 1)
        elif wanted.relation != given.relation:
            is_wrong = universal(wanted.relation) != universal(given.relation)
            edit = f"label the arc to {word} {wanted.relation}, not {given.relation}"
            yield Repair(ErrorKind.RELATION if is_wrong else ErrorKind.SUBTYPE, at, at + 1, edit, int(is_wrong))
        if wanted.shown_tag != given.shown_tag:
            yield Repair(ErrorKind.TAG, at, at + 1, f"tag {word} as {wanted.shown_tag}, not {given.shown_tag}")
