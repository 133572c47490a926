"""More training trees from the ones we have: the kinds of sentence that people type and GUM seldom holds."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence

from dtk_core.language.lemmas import lemmatize
from dtk_core.trees.tree import Tree
from parser_training.conventions import is_flat, kids, leaves, rewritten, word

_DO = {"VBD": "did", "VBZ": "does", "VBP": "do"}
_SAYING = [("VBD", "said")] * 5 + [("VBZ", "says")] * 3 + [("VBD", "added"), ("VBZ", "explains"), ("VBD", "wrote")]
_SWAPPED = ("NP", "PP", "ADJP", "ADVP", "SBAR", "VP")
_COMMA, _STOP, _QUESTION_MARK = word(",", ","), word(".", "."), word(".", "?")
_OPEN, _CLOSE = word("``", "“"), word("''", "”")


def without_stop(tree: Tree) -> Tree:
    return Tree(tree.label, tree.children[:-1]) if tree.width > 1 and tree.child_labels[-1] == "." else tree


def capitalized(tree: Tree) -> Tree:
    first, *rest = tree.words
    return tree.with_words([first[:1].upper() + first[1:], *rest])


def _uncapitalized(tree: Tree) -> Tree:
    first, *rest = tree.words
    keeps_capital = leaves(tree)[0].label.startswith("NNP") or first.isupper() != (first == "A")
    return tree if keeps_capital else tree.with_words([first.lower(), *rest])


class Variants:
    def __init__(self, trees: Sequence[Tree], chance: random.Random) -> None:
        self.chance = chance
        self.phrases: dict[tuple[str, ...], list[Tree]] = defaultdict(list)
        self.clauses: list[tuple[Tree, Tree]] = []
        self.speakers: list[Tree] = []
        for node in (node for tree in trees for node in tree.nodes()):
            for child in kids(node):
                if child.label in _SWAPPED and child.width <= 10:
                    self.phrases[_kind(node.label, child)].append(_uncapitalized(child))
            if node.label == "S" and node.child_labels in (("NP", "VP"), ("NP", "VP", ".")) and node.width <= 18:
                subject, predicate = kids(node)[:2]
                if predicate.child_labels[0] in (*_DO, "MD") and "CC" not in predicate.child_labels:
                    self.clauses.append((_uncapitalized(subject), predicate))
            if node.label == "NP" and (node.child_labels == ("NNP", "NNP") or _is_name_with_apposition(node)):
                self.speakers.append(node)

    def swapped(self, tree: Tree, rate: float, nouns_only: bool = False) -> Tree:
        """Some phrases give way to others of their kind."""

        def swap(label: str, children: list[Tree]) -> list[Tree]:
            for position, child in enumerate(children):
                others = self.phrases.get(_kind(label, child))
                allowed = not nouns_only or (child.label == "NP" and is_flat(child) and not _is_amount(child))
                if others and allowed and child.width <= 8 and self.chance.random() < rate:
                    children[position] = self.chance.choice(others)
            return [Tree(label, children)]

        return capitalized(rewritten(_uncapitalized(tree), swap))

    def renumbered(self, tree: Tree) -> Tree:
        def number(text: str) -> str:
            is_plain = text.replace(".", "").isdigit() and len(text) != 4
            return f"{self.chance.uniform(1, 99):.{self.chance.choice([0, 0, 1, 2])}f}" if is_plain else text

        return tree.with_words(map(number, tree.words))

    def question(self) -> Tree:
        subject, predicate = self.chance.choice([pair for pair in self._some_clauses() if pair[1].width < 14])
        verb, *rest = kids(predicate)
        kind = self.chance.random()
        if kind < 0.15 and verb.label != "VBP":
            asking = Tree("WHNP", [word("WP", self.chance.choice(["who", "what"]))])
            return capitalized(Tree("SBARQ", [asking, Tree("SQ", [predicate]), _QUESTION_MARK]))
        lemma = lemmatize(verb.words[0], verb.label).text
        is_auxiliary = verb.label == "MD" or lemma == "be" or "VP" in predicate.child_labels
        if not is_auxiliary:
            verb, rest = word(verb.label, _DO[verb.label]), [Tree("VP", [word("VB", lemma), *rest])]
        if verb.words[0][0] in "'’" or verb.words[0] in ("ca", "wo") or "RB" in predicate.child_labels:
            return self.question()
        if kind < 0.45:
            return capitalized(Tree("SQ", [verb, subject, *rest, _QUESTION_MARK]))
        asking = Tree("WHADVP", [word("WRB", self.chance.choice(["why", "when", "where", "how"]))])
        if kind > 0.65 and rest and rest[-1].child_labels[1:2] == ("NP",) and rest[-1].label == "VP":
            main, _, *others = kids(rest[-1])
            asking, rest = Tree("WHNP", [word("WP", "what")]), [*rest[:-1], Tree("VP", [main, *others])]
        return capitalized(Tree("SBARQ", [asking, Tree("SQ", [verb, subject, *rest]), _QUESTION_MARK]))

    def imperative(self) -> Tree:
        action = self.chance.choice(self.phrases["VP", "VP", "VB"])
        if self.chance.random() < 0.12:
            action = Tree("VP", [word("VB", "do"), word("RB", "n't"), action])
        please = [Tree("INTJ", [word("UH", "please")])] * (self.chance.random() < 0.12)
        return capitalized(Tree("S", [*please, action, word(".", self.chance.choice("...!"))]))

    def headline(self) -> Tree:
        """A clause in the present tense, without articles."""
        import lemminflect

        subject, predicate = next(
            (subject, predicate)
            for subject, predicate in self._some_clauses()
            if leaves(subject)[-1].label.startswith("NN") and predicate.child_labels[0] != "MD"
        )
        verb, *rest = kids(predicate)
        lemma = lemmatize(verb.words[0], verb.label).text
        if lemma == "be" and rest and rest[0].child_labels[0] == "VBN":
            predicate = rest[0]
        elif verb.label == "VBD" and lemma != "be":
            plural = leaves(kids(subject)[0] if not is_flat(subject) else subject)[-1].label.endswith("S")
            present = word("VBP", lemma) if plural else word("VBZ", lemminflect.getInflection(lemma, "VBZ")[0])
            predicate = Tree("VP", [present, *rest])

        def drop_articles(label: str, children: list[Tree]) -> list[Tree]:
            kept = [c for c in children if not (c.is_preterminal and c.words[0].lower() in ("a", "an", "the"))]
            return [Tree(label, kept or children)]

        return capitalized(rewritten(Tree("S", [subject, predicate]), drop_articles))

    def quotation(self) -> Tree:
        """Speech before its speaker: “…,” she said, and “…,” said her lawyer."""
        speech = [capitalized(Tree("S", self.chance.choice(self.clauses))), _COMMA]
        speaker, saying = self.chance.choice(self.speakers), Tree("VP", [word(*self.chance.choice(_SAYING))])
        kind = self.chance.random()
        if kind < 0.45:
            return Tree("SINV", [_OPEN, *speech, _CLOSE, saying, speaker, _STOP])
        if speaker.width > 2 or self.chance.random() < 0.4:
            speaker = Tree("NP", [word("PRP", self.chance.choice(["he", "she"]))])
        return Tree("S", [*([_OPEN, *speech, _CLOSE] if kind < 0.75 else speech), speaker, saying, _STOP])

    def report(self, clause: Tree) -> Tree:
        """Speech after its speaker, with no "that"."""
        speaker = self.chance.choice([name for name in self.chance.sample(self.speakers, 40) if name.width == 2])
        said = Tree("SBAR", [_uncapitalized(without_stop(clause))])
        return Tree("S", [speaker, Tree("VP", [word(*self.chance.choice(_SAYING[:8])), said]), _STOP])

    def _some_clauses(self) -> Iterator[tuple[Tree, Tree]]:
        return iter(self.chance.sample(self.clauses, 60))


def _kind(parent: str, node: Tree) -> tuple[str, ...]:
    """Phrases of one kind can stand in for each other: same place, and same head tag or first word."""
    if node.is_preterminal:
        return ()
    if node.label in ("PP", "SBAR"):
        return parent, node.label, node.words[0].lower()
    if node.label == "VP":
        return parent, node.label, node.child_labels[0]
    head = node
    while head.label == "NP" and head.child_labels[0] == "NP" and kids(head)[0].child_labels[-1] != "POS":
        head = kids(head)[0]
    if parent == "NP":
        return parent, node.label, *node.child_labels[-2:]
    return "S" if parent in ("SQ", "SINV") else parent, node.label, head.child_labels[-1]


def _is_amount(node: Tree) -> bool:
    return not {"CD", "$"}.isdisjoint(node.child_labels)


def _is_name_with_apposition(node: Tree) -> bool:
    if node.child_labels != ("NP", ",", "NP") or node.width > 16:
        return False
    name, _, role = kids(node)
    return set(name.child_labels) == {"NNP"} and leaves(role)[0].label in ("DT", "NN", "JJ")
