"""Trees and grammars as text that reads back unchanged. `str(tree)` is the one-line form."""

from collections.abc import Mapping

from dtk_core.trees.grammars.grammar import ANY_WORD, Grammar, Rule
from dtk_core.trees.grammars.rule_tokens import can_stand_bare
from dtk_core.trees.tree import Tree, escape_brackets

WORD_PLACEHOLDER = "'word'"


def indented(tree: Tree, width: int = 72) -> str:
    """A node stays on one line if it fits in `width` characters; otherwise each child gets a line."""
    lines: list[str] = []
    pending: list[tuple[Tree | str, int, int]] = [(tree, 0, 0)]
    while pending:
        part, depth, closers = pending.pop()
        margin = "  " * depth
        if isinstance(part, str):
            lines.append(margin + escape_brackets(part) + ")" * closers)
        elif part.is_preterminal or _fits(part, width - len(margin)):
            lines.append(margin + str(part) + ")" * closers)
        else:
            lines.append(f"{margin}({escape_brackets(part.label)}")
            pending.append((part.children[-1], depth + 1, closers + 1))
            pending.extend((child, depth + 1, 0) for child in reversed(part.children[:-1]))
    return "\n".join(lines)


def grammar_text(grammar: Grammar, counts: Mapping[Rule, int] | None = None) -> str:
    """One rule a line, phrase rules first. With `counts`, each rule's count follows it in a comment."""
    tags = (Rule(tag, (ANY_WORD,)) for tag in grammar.tags)
    return "".join(
        _rule_text(rule) + (f"  ## {counts.get(rule, 0)}\n" if counts else "\n")
        for rule in (*grammar.phrase_rules, *tags)
    )


def _fits(node: Tree, room: int) -> bool:
    for part in node.walk():
        room -= len(part) + 1 if isinstance(part, str) else len(part.label) + 3
        if room < -1:
            return False
    return True


def _rule_text(rule: Rule) -> str:
    if rule.children == (rule.parent,) and not any(map(str.isalnum, rule.parent)):
        return f"{_symbol(rule.parent)} -> ({escape_brackets(rule.parent)})"  # . -> . would make it a tag
    children = (WORD_PLACEHOLDER if child == ANY_WORD else _symbol(child) for child in rule.children)
    return f"{_symbol(rule.parent)} -> {' '.join(children)}"


def _symbol(label: str) -> str:
    return label if can_stand_bare(label) else f"({escape_brackets(label)})"
