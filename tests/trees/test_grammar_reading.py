from dataclasses import astuple

import nltk
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtk_core.base.errors import InputError
from dtk_core.trees.grammar_reading import builtin_grammar, read_grammar, scan_grammar
from dtk_core.trees.grammars.grammar import ANY_WORD, Grammar, Rule
from dtk_core.trees.grammars.rule_parsing import parse_rules
from dtk_core.trees.notations.writing import grammar_text
from dtk_core.trees.reading import read_tree, read_trees
from tests.strategies import AWKWARD_LABELS, trees

TREES = "(S (NP (PRP$ my) (N cat)) (, ,) (VP (V sat)))\n(S (VP (V go)))"
RULES = "S -> NP , VP | VP\nNP -> PRP$ N\nVP -> V\n"


@pytest.mark.parametrize(
    "text",
    [
        TREES,
        RULES,
        RULES.replace(" -> ", "->").replace(" | ", "|"),
        RULES.replace("->", "→").replace("\n", "\r\n"),
        "\ufeff" + RULES.replace("->", "-->"),
        RULES.replace(" | ", "\n   | "),
        RULES.replace(" | ", " |\n   "),
        RULES.replace(", VP", ", \\\n VP"),
        f"# a note (S -> X)\n%start S\n{RULES}".replace("V\n", "V  # the verb alone\n"),
        f"N -> 'cat' | \"o'clock\"\nV -> 'sat'|'go'\n, -> ','\nPRP$ -> 'my'\n{RULES}",
        f"N -> cat | Tom\nV -> sat | go\n, -> ,\n{RULES}",
        RULES.replace(" |", " [0.75] |").replace("\n", " [1.0]\n"),
        f"Grammar with 4 productions (start state = S)\n{RULES}",
        f'grammar = nltk.CFG.fromstring("""\n{RULES}""")',
        "[S -> NP , VP, S -> VP, NP -> PRP$ N, VP -> V, , -> ',', N -> 'cat', N -> ']']",
        "[S -> NP , VP [0.5],\n S -> VP [0.5],\n NP -> PRP$ N [1.0], VP -> V [1.0], , -> ',' [1.0]]",
        "['S -> NP , VP', 'S -> VP', 'NP -> PRP$ N', 'VP -> V', \"N -> 'cat'\"]",
        "S -> NP , VP | VP; NP -> PRP$ N; VP -> V;",
        "S -> NP , VP | VP.\nNP -> PRP$ N.\nVP -> V.",
        "S -> (NP ,) VP\nNP -> PRP$ N\nVP -> V",
        f"{RULES}N -> cat, Tom, ...\nV -> {{sat, go}}\nPRP$ -> 'my', 'your'",
        *(
            "".join(f"{lead.format(number)}{line}\n" for number, line in enumerate(RULES.splitlines(), 1))
            for lead in (
                "{}. ",
                "({}) ",
                "{})",
                "R{}: ",
                "{}\t",
                "{}a. ",
                "- ",
                "0.{} ",
                "[0.{}] ",
                "{}. 0.5 ",
                "1.{} ",
            )
        ),
    ],
)
def test_ways_to_write_one_grammar(text):
    assert read_grammar(text) == Grammar.from_trees(read_trees(TREES))


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("(D) N (PP)", "N | D N | N PP | D N PP"),
        ("(D)N( PP )", "N | D N | N PP | D N PP"),
        ("[D] N PP?", "N | D N | N PP | D N PP"),
        ("((Adv) A) N", "N | A N | Adv A N"),
        ("V ({NP/CP})", "V | V NP | V CP"),
        ("V {NP, P NP} | V (A | B)", "V NP | V P NP | V | V A | V B"),
        ("V ('to') V", "V V | V 'to' V"),
        ("(D) (N)", "D | N | D N"),
        ("X (PP) | N", "X PP | N"),
        ("A* N", "N | A N | A A N | A A A N | A A A A N"),
        ("(A+) N", "N | A N | A A N | A A A N | A A A A N"),
        ("(A B)+", "A B | A B A B | A B A B A B | A B A B A B A B"),
        ("( N ) | N + N", "-LRB- N -RRB- | N + N"),
        ("0 X 1 | 0 1", "'0' X '1' | '0' '1'"),
    ],
)
def test_shorthand_is_written_out(short, long):
    assert read_grammar(f"X -> {short}\nW -> 'w'") == read_grammar(f"X -> {long}\nW -> 'w'")


def test_a_label_that_cannot_stand_bare_is_not_optional():
    assert read_grammar("X -> (A|B) (#) N").phrase_rules == (Rule("X", ("A|B", "#", "N")),)


def test_a_definite_clause_grammar():
    grammar = read_grammar("s --> np, vp.\nnp --> [the], n; [it].\nn --> [dog].\nvp --> [ran].")
    assert grammar == read_grammar("s -> np vp\nnp -> 'the' n | 'it'\nn -> 'dog'\nvp -> 'ran'")


@pytest.mark.parametrize(
    "form",
    ["{} 0.25", "{}\t.25", "{} (0.25)", "{}[0.25]", "{} [p=0.25]", "{} 25%", "{} : 1/4",
     "{}, 0.25", "{} 0,25", "{} <2.5e-1>", "0.25 {}", "(0.25) {}", "3. 0.25 {}"],
)  # fmt: skip
def test_rules_keep_their_probabilities_words_and_lines(form):
    written = parse_rules("\n".join(["%start NP", *map(form.format, ["NP -> (D) N", "N -> 'dog'", "CD -> 3"])]))
    assert (written.start, written.errors) == ("NP", ())
    assert [astuple(rule) for rule in written.rules] == [
        ("NP", (("N", False),), 0.125, 2),
        ("NP", (("D", False), ("N", False)), 0.125, 2),
        ("N", (("dog", True),), 0.25, 3),
        ("CD", (("3", False),), 0.25, 4),
    ]


def test_the_penn_treebanks_punctuation_tags():
    grammar = read_grammar("QP -> # CD\n# -> '#'\nS -> `` QP '' -LRB- : '' .\n-LRB-->'-LRB-'\n'' -> \"''\"\n. -> .")
    assert Rule("QP", ("#", "CD")) in grammar.rules
    assert Rule("S", ("``", "QP", "''", "-LRB-", ":", "''", ".")) in grammar.rules
    assert set(grammar.tags) == {"#", "CD", "``", "''", "-LRB-", ":", "."}
    assert grammar.phrase_labels == ("QP", "S")


def test_words_beside_phrases_and_guessed_roles():
    scan = scan_grammar("PP -> 'of' NP | with NP")
    assert scan.grammar.phrase_rules == (Rule("PP", (ANY_WORD, "NP")),)
    assert [notice.text.split(": ")[1] for notice in scan.notices] == ["NP", "with"]


@pytest.mark.parametrize(
    ("line", "cause", "column"),
    [
        ("NP VP", "an arrow", 1),
        ("NP ->", "empty", 6),
        ("NP -> N || V", "empty", 10),
        ("A -> B C -> D", "second", 10),
        ("NP -> (D N", "no partner", 7),
        ("NP -> D N, PRO", "comma", 10),
        ("NP -> N[NUM=?n]", "variables", 7),
    ],
)
def test_a_broken_rule_is_placed_and_the_rest_survive(line, cause, column):
    scan = scan_grammar(f"S -> NP VP\n{line}\nVP -> V", "g.cfg")
    (error,) = scan.errors
    assert cause in error.cause
    assert (error.source, error.line, error.column) == ("g.cfg", 2, column)
    assert len(scan.grammar.phrase_rules) == 2


@pytest.mark.parametrize("text", ["", "just words", "# S -> A\n", "S -> S"])
def test_no_grammar(text):
    with pytest.raises(InputError):
        read_grammar(text)


def test_an_arrow_as_a_word_does_not_make_a_treebank_a_rule_list():
    assert read_grammar("(S\n  (SYM ->)\n  (N a))").tags == ("N", "SYM")


@given(
    trees(
        (
            *AWKWARD_LABELS,
            "#",
            "''",
            "'a'",
            "|",
            "->",
            "%",
            "ε",
            "[1]",
            "np",
            ",",
            "-",
            "x#y",
            "A*",
            "0.5",
            "3",
            "a,",
            "{",
            "B.",
            ";",
            "1.",
            "R1:",
            "$,",
            "a[b]",
            "*",
        ),
        max_words=6,
    )
)
def test_writing_then_reading_changes_nothing(tree):
    grammar = Grammar.from_trees([tree, read_tree("(N a)")])
    assert read_grammar(grammar_text(grammar)) == grammar


@given(trees())
def test_reads_what_nltk_prints(tree):
    tree = read_tree(f"(TOPMOST {tree} (N a))")
    printed = str(nltk.CFG(nltk.Nonterminal(tree.label), tree.to_nltk().productions()))
    assert read_grammar(printed) == Grammar.from_trees([tree])


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*"SAa'\"|#()[]{},*;.0\\\n ", " -> ", "\nB -> ", "'w'", " "]), max_size=16))
def test_any_text_gives_a_grammar_or_an_error(pieces):
    scan = scan_grammar("S -> " + "".join(pieces))
    assert scan.errors or read_grammar(grammar_text(scan.grammar)) == scan.grammar


def test_builtin_grammar_covers_its_source(shared_data):
    source = Grammar.from_trees(read_trees((shared_data / "gum" / "dev.ptb").read_text("utf-8")))
    assert source.rules <= builtin_grammar().rules
