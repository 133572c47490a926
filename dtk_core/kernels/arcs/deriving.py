"""Dependencies from a phrase-structure tree: our head rules give the arcs, and labels and places name them.

The names are those of Universal Dependencies. Unlike there, "be" heads its predicate.
"""

from __future__ import annotations

from dtk_core.kernels.head_rules import CLAUSES, CONJUNCTIONS, NOUNS, PREPOSITIONAL, PUNCTUATION, VERBS
from dtk_core.kernels.marked import Arcs, MarkedTree, categories_of
from dtk_core.language.labels import is_textbook_label, is_trace, penn_label
from dtk_core.trees.dependencies.labels import TAGS
from dtk_core.trees.dependencies.tokens import ROOT, Token, dependents


def _table(text: str) -> dict[str, str]:
    return {key: row.split()[0] for row in text.split(";") for key in row.split()[1:]}


_UNIVERSAL_TAGS = _table(
    f"NOUN NN NNS NP NML; PROPN NNP NNPS; VERB {VERBS}; AUX MD; ADJ JJ JJR JJS; ADV RB RBR RBS WRB; NUM CD; INTJ UH; "
    f"DET DT PDT WDT; PRON PRP PRP$ WP WP$ EX; ADP IN RP; PART TO POS; CCONJ CC; SYM SYM $ #; "
    f"PUNCT {' '.join(PUNCTUATION)}"
)
_BY_LABEL_ALONE = _table(
    f"punct {' '.join(PUNCTUATION)}; det DT WDT; det:predet PDT; nmod:poss PRP$ WP$; case POS; aux MD; "
    "compound:prt RP PRT; advmod RB RBR RBS ADVP WRB WHADVP WHADJP; nummod CD QP; discourse UH INTJ; expl EX; "
    "parataxis PRN; cc CC CONJP"
)
_VERBS, _CLAUSES = frozenset(VERBS.split()), frozenset(CLAUSES.split())
_NOMINAL = frozenset([*NOUNS.split(), "NP", "WHNP", "NAC", "QP", "PRP", "WP"])
_FINITE = frozenset({"VBD", "VBP", "VBZ", "MD"})
_AUXILIARIES = frozenset({"be", "have", "do", "get"})
_MODALS = frozenset({"will", "would", "can", "could", "shall", "should", "may", "might", "must", "to"})
_TIMES = frozenset(
    "time day night morning afternoon evening week weekend month year today tonight yesterday tomorrow "  # noqa: SIM905
    "monday tuesday wednesday thursday friday saturday sunday".split()
)
_ASKERS = frozenset({"who", "whom", "what", "which", "that"})
_CLEFT = ("it", "be")
_CLAUSE, _ASKED = "clause", "asked"
"""Names that wait until the verb's other dependents are known."""


def derive_arcs(tree: MarkedTree) -> Arcs:
    return _Deriver(tree).arcs()


class _Deriver:
    def __init__(self, tree: MarkedTree) -> None:
        self.tree, self.words = tree, tree.lexicals
        self.tags, self.written_tags = [""] * len(self.words), [""] * len(self.words)
        self.heads, self.relations = [ROOT] * len(self.words), ["root"] * len(self.words)
        self.labels = [penn_label(node.label) for node in tree.nodes]
        for index, node in enumerate(tree.nodes):
            below = categories_of(self.labels[index], [tree.nodes[child] for child in node.children])
            for child, label in zip(node.children, below, strict=True):
                self.labels[child] = label
        self.head_word: dict[int, int] = {}

    def arcs(self) -> Arcs:
        for index, node in reversed(list(enumerate(self.tree.nodes))):
            if node.kind == "phrase":
                self._attach_children(index)
            elif node.head:
                self.head_word[index] = node.head.position
                self._note_tag(node.head.position, self.labels[index], node.label if node.kind == "tag" else "")
        self._pass_over_traces()
        for step in (self._part_objects, self._name_arguments, self._name_clauses, self._name_passive):
            for word, below in enumerate(dependents(self.heads)[:ROOT]):
                if below:
                    step(word, below)
        tokens = (
            Token(form, self._universal_tag(word.position), head, relation, word.lemma, tag or "_")
            for form, word, head, relation, tag in zip(
                self.tree.words, self.words, self.heads, self.relations, self.written_tags, strict=True
            )
        )
        return Arcs(tuple(tokens), tuple(self.words), derived=True)

    def _note_tag(self, word: int, tag: str, written: str) -> None:
        if tag == "VP" or (tag == "VB" and written.upper() != "VB"):
            # A plain V does not say its form. VBD passes both as a finite verb and as a participle.
            is_gerund = self.tree.words[word].lower().endswith("ing") and not self.words[word].lemma.endswith("ing")
            tag = "VBG" if is_gerund else "VBD"
        self.tags[word] = tag
        self.written_tags[word] = written.upper() if is_textbook_label(written) else penn_label(written)

    def _pass_over_traces(self) -> None:
        """A trace takes no part, and what hangs from it goes to the word that has moved."""
        for word, (form, tag) in enumerate(zip(self.tree.words, self.written_tags, strict=True)):
            if self.heads[word] != ROOT and is_trace(form, tag):
                self.heads = [self.heads[word] if head == word else head for head in self.heads]
                self.relations[word], self.tags[word] = "dep", "-NONE-"

    def _universal_tag(self, word: int) -> str:
        tag, relation = self.tags[word], self.relations[word]
        if relation.startswith("aux") or (tag, relation) in (("IN", "mark"), ("TO", "case")):
            return {"mark": "SCONJ", "case": "ADP"}.get(relation, "AUX")
        return self.written_tags[word] if self.written_tags[word] in TAGS else _UNIVERSAL_TAGS.get(tag, "X")

    def _attach_children(self, index: int) -> None:
        children = self.tree.nodes[index].children
        labels, words = [self.labels[child] for child in children], [self.head_word[child] for child in children]
        head = self._main_child(index, labels, [self.words[word].lemma for word in words])
        if self.labels[index] == "QP" and labels[head] in ("NP", "NML"):
            self.labels[index] = "NP"  # In X-bar trees, "every dog" is a QP.
        self.head_word[index] = words[head]
        for place, word in enumerate(words):
            if place != head:
                relation = self._relation(self.labels[index], labels, place, head, children[place])
                joins_next = relation == "cc" and place + 1 < len(words)
                self.heads[word], self.relations[word] = words[place + 1 if joins_next else head], relation

    def _main_child(self, index: int, labels: list[str], lemmas: list[str]) -> int:
        """The head rules go by labels alone, and so cannot tell an auxiliary from a content verb."""
        head = self.tree.nodes[index].head_child or 0
        verbs = [place for place, label in enumerate(labels) if label in _VERBS]
        if self.labels[index] == labels[head] == "VP":
            # As in "asked us [to come]".
            content = (place for place in verbs if place < head and lemmas[place] not in _AUXILIARIES | _MODALS)
            return next(content, head)
        for later in verbs:
            # A verb group that the parser left flat.
            if later > head and head in verbs and lemmas[head] in _AUXILIARIES:
                head = later
        return head

    def _relation(self, phrase: str, labels: list[str], place: int, head: int, node: int) -> str:
        label, before = labels[place], place < head
        joined = not before and labels[place - 1] in (*CONJUNCTIONS, ",") and CONJUNCTIONS.intersection(labels[head:])
        if joined and (label[:1] == labels[head][:1] or label not in _BY_LABEL_ALONE):
            return "conj"
        if label in _BY_LABEL_ALONE:
            return _BY_LABEL_ALONE[label]
        if label in ("IN", "TO") or (phrase in PREPOSITIONAL and before):
            return "mark" if phrase in _CLAUSES or phrase == "VP" or labels[head] in _CLAUSES else "case"
        if phrase in _NOMINAL or phrase in PREPOSITIONAL:
            return self._relation_to_noun(labels, place, before, node)
        if label in _VERBS:
            return "aux" if before else "xcomp"
        if label in PREPOSITIONAL:
            return "obl"
        if label in _CLAUSES or label == "VP":
            alone = phrase == "S" and not {"NP", ",", "CC"}.intersection(labels[:head])
            return _CLAUSE if not before else "csubj" if alone else "advcl"
        if self.tags[self.head_word[node]] == "EX":
            return "expl"
        if label == "WHNP" or (
            label == "NP" and phrase == "SBAR" and self.words[self.head_word[node]].lemma in _ASKERS
        ):
            return _ASKED
        if label in _NOMINAL and (phrase == "VP" or phrase in _CLAUSES):
            inverted = phrase in ("SQ", "SINV") and not _NOMINAL.intersection(labels[:place])
            return "nsubj" if inverted or before else "obj"
        return "xcomp" if label in ("ADJP", "JJ") and not before else "obl" if label in _NOMINAL else "dep"

    def _relation_to_noun(self, labels: list[str], place: int, before: bool, node: int) -> str:
        label, below = labels[place], self.tree.nodes[node].children
        if below and self.labels[below[-1]] == "POS":
            return "nmod:poss"
        if label in PREPOSITIONAL:
            return "nmod"
        if label in _CLAUSES or label in ("VP", "RRC"):
            return "acl:relcl" if label == "SBAR" else "acl"
        if label not in _NOMINAL:
            return "amod"
        return "compound" if before else "nmod:unmarked" if labels[place - 1] == "NP" == label else "appos"

    def _named(self, below: list[int], *relations: str) -> list[int]:
        return [word for word in below if self.relations[word] in relations]

    def _part_objects(self, noun: int, below: list[int]) -> None:
        """The parser tends to join the two objects of "gave the dog a bone" into one phrase."""
        if self.relations[noun] == "obj":
            for other in self._named(below, "nmod:unmarked"):
                self.heads[other], self.relations[other] = self.heads[noun], "obj"

    def _name_arguments(self, verb: int, below: list[int]) -> None:
        subjects, objects = self._named(below, "nsubj"), self._named(below, "obj")
        times = [word for word in objects[1:] + subjects[:-1] if self.words[word].lemma in _TIMES]
        times += [word for word in objects[:1] if self.words[word].lemma in _TIMES and self.words[word].lemma != "time"]
        subjects, objects = ([word for word in words if word not in times] for words in (subjects, objects))
        for word in times + subjects[:-1] + objects[2:]:
            self.relations[word] = "obl:unmarked"
        if len(objects) > 1:
            self.relations[objects[0]] = "iobj"
        for word in self._named(below, _ASKED):
            self.relations[word] = "nsubj" if not subjects else "obl" if objects else "obj"

    def _name_clauses(self, verb: int, below: list[int]) -> None:
        for clause in self._named(below, _CLAUSE):
            inside = [word for word, head in enumerate(self.heads) if head == clause]
            openers = {self.words[word].lemma for word in inside if self.tags[word] in ("IN", "WRB")} - {"that"}
            finite = any(self.tags[word] in _FINITE for word in (clause, *self._named(inside, "aux")))
            if is_textbook_label(self.written_tags[clause]):
                # A plain V does not say its form, but a finite clause has a subject and no "to".
                finite = bool(self._named(inside, "nsubj")) and all(self.words[word].lemma != "to" for word in inside)
            subjects, objects = self._named(below, "nsubj"), self._named(below, "obj")
            if openers:
                self.relations[clause] = "advcl"
            elif finite and objects and subjects and (self.words[subjects[0]].lemma, self.words[verb].lemma) == _CLEFT:
                self.heads[clause], self.relations[clause] = objects[0], "acl:relcl"
                self.relations[subjects[0]] = "expl"
            elif finite:
                self.relations[clause] = "ccomp"
            else:
                self.relations[clause] = "xcomp"
                # In "wanted him to go", the one who goes is the object of the wanting.
                for subject in () if objects else self._named(inside, "nsubj"):
                    self.heads[subject], self.relations[subject] = verb, "obj"

    def _name_passive(self, verb: int, below: list[int]) -> None:
        auxiliaries = self._named(below, "aux")
        if self.tags[verb] in ("VBN", "VBD") and auxiliaries and self.words[auxiliaries[-1]].lemma in ("be", "get"):
            for word in (auxiliaries[-1], *self._named(below, "nsubj")):
                self.relations[word] += ":pass"
