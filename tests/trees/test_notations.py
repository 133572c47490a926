"""What other tools and treebanks add to the notations. The inputs and their readings are model-labelled."""

import pytest

from dtk_core.base.errors import InputError
from dtk_core.render.trees.latex import forest, latex_text
from dtk_core.trees.reading import looks_like_tree, read_trees, scan_trees

CAT = "(S (NP a cat) (VP sat))"
TOKEN = "{}\t{}\t_\tX\t_\t_\t0\tdep\t_\t_\n"


@pytest.mark.parametrize(
    "text",
    [
        r"(ROOT\n  (S\n    (NP a cat)\n    (VP sat)))\n",
        r'{"parse": "(S\r\n\t(NP a c\u0061t)\r\n\t(VP sat))", "n": 3}',
        r"'(S\n  (NP\n    a\n    cat)\n  (VP sat))'",
        r"[S\n  [NP a cat]\n  [VP sat]]",
        "[S [C ] [NP [D ] a cat] [VP [v] sat [DP [D]]]]",
        "[S [NP a cat] [T [+past]] [VP[+fin, -pl] sat [Particle ]]]",
        "[S [NP [case:nom] a cat] [T [uD, +past]] [VP [uN] sat [3, sg, num=pl]]]",
        "[S [NP [a] [cat]] [Infl] [VP [sat]]]",
        "[S [NP^ a cat] [^VP sat]]",
        "[S [NP ^a cat<1>] [VP ^ sat ->1]]",
        '["S" [NP "a cat"] [VP sat]].',
        f"{CAT} .",
        f"( (CODE <P_1>) (ID TALE,1.1))\n( (CODE {{COM:torn}}) {CAT}\n  (ID TALE,1.2))",
        "(S (WNP-1 0) (C 0) (NP-SBJ *con*) (NP a (CODE <font>) cat) (VP sat *T*-1 (NP-OB1 *) (PP *ICH*-2)))",
        "(S[]\n (NP[AGR=[NUM='sg', PER=3], +def] a cat)\n (VP[SEM=<\\x.sit(x, (y))>, TENSE='past'] sat))",
        "ProbabilisticTree('S', [ProbabilisticTree('NP', ['a', 'cat']) (p=1e-05), Tree('VP', ['sat']) [0.2]]) (p=0.1)",
        "Tree('', [Tree(S[], [Tree('C', []), Tree(NP, ['a', 'cat']), Tree('VP', ['sat'], prob=0.5)])])",
        r"\Tree [ [ a cat ].NP [ sat ].VP ].S",
        r"\Tree [.S [.C ] [.NP a !\qsetw{2cm} {\bf cat} ] !{\qbalance} [.T {} ] [.VP\\sat ] ]",
        r"\Tree [.\node(s){S}; [.NP \edge[roof]; {a~\textcolor{red}{cat}} ] [.VP \hspace{1em} [.sat ] ] ]",
        r"\begin{forest}[S [C] [,phantom] [NP [a] [\underline{cat}]]"
        r" {\draw () to[out=1] (x);} [T []] [VP [sat]]]\end{forest}",
    ],
)
def test_marks_are_neither_words_nor_labels(text):
    scan = scan_trees(text)
    assert (scan.errors, list(map(str, scan.trees))) == ((), [CAT])


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        (r"[T \[+past\] [SYM ^]]", "(T [+past] (SYM ^))"),
        (r"[NP [SYM \] [N x]]", r"(NP (SYM \) (N x))"),
        ('["main clause" [Q "] [NP [I]] [Q "] [V "[sic] go"]]', '(main_clause (Q ") (NP I) (Q ") (V [sic] go))'),
        ("[S [NP [John]] [VP walk [-ed]]]", "(S (NP John) (VP walk -ed))"),
        (r"(NP (SYM \n) (NFP *) (CD 0) (RB *not*) (NP 0) (ID card))",
         r"(NP (SYM \n) (NFP *) (CD 0) (RB *not*) (NP 0) (ID card))"),
        ("(S ($( () (N x) ($( )) ($( -))", "(S ($-LRB- -LRB-) (N x) ($-LRB- -RRB-) ($-LRB- -))"),
        ("(S (NP (NNP (Kota Lama))) (VP (VB (tidur))) (Z (.)))", "(S (NP (NNP Kota Lama)) (VP (VB tidur)) (Z .))"),
        ("(fcl («) (n chuva) (--) (() (v parou) ()) (.))",
         "(fcl (« «) (n chuva) (-- --) (-LRB- -LRB-) (v parou) (-RRB- -RRB-) (. .))"),
        (r"\Tree [.N\1 M\"uller caf\'{e} Fran\c cois Stra\ss e na\"\i{}ve {\v S}ar $\lambda$ ! ]",
         "(N' Müller café François Straße naïve Šar λ !)"),
    ],
)  # fmt: skip
def test_what_only_looks_like_a_mark_stays(text, tree):
    assert list(map(str, read_trees(text))) == [tree]


@pytest.mark.parametrize("text", ["(S (NP (PRP I)) (VP (VBD)))", "(S (NP (N (dog))) (VP (V barks)))"])
def test_a_missing_word_is_not_taken_for_a_bracketed_leaf(text):
    with pytest.raises(InputError, match="has no word under it"):
        read_trees(text)


def test_an_empty_node_is_reported():
    (notice,) = scan_trees("\n[CP [C ] [TP dogs bark]]").notices
    assert (notice.line, notice.text[-3:]) == (2, ": C")


@pytest.mark.parametrize(
    ("text", "words", "notices"),
    [
        ("(S (da Las el) (nc aves ave) (sn.e *0*) (Fp . .))\n(S (v Van ir))", "Las aves . Van", 1),
        ("(S (d The the) (n dog dog) (v ran run) (r home home))", "The dog ran home", 1),
        ("(S (NP the dog) (VP ran home))", "the dog ran home", 0),
        ("(S (NP the dog) (INTJ bye bye))", "the dog bye bye", 0),
        ("(S (N dog) (V ran) (P . .))", "dog ran . .", 0),
        ("# lemmas: no\n(S (NP the dog) (P . .))", "the dog . .", 1),
        ("# lemmas: yes\n(S (nc aves ave) (v van ir))", "aves van", 2),
    ],
)
def test_a_lemma_is_taken_only_on_evidence(text, words, notices):
    scan = scan_trees(text)
    assert (" ".join(word for tree in scan.trees for word in tree.words), len(scan.notices)) == (words, notices)


@pytest.mark.parametrize(
    "text",
    [
        "# text = ( a )\n" + "".join(TOKEN.format(*pair) for pair in enumerate("(a)", 1)),
        TOKEN.format("1-2", "du") + TOKEN.format(1, "de") + TOKEN.format(2, "le"),
        (TOKEN.format(1, "Go") + TOKEN.format(2, "on")).replace("\t", "  "),
        "doc 0 0 We PRP (TOP(S(NP*) -\ndoc 0 1 go VBP (VP*))) -\n",
    ],
)
@pytest.mark.parametrize("command", ["trees", "parse"])
def test_trees_in_columns_are_refused_by_name(text, command, dtk):
    outcome = dtk(command, "-", stdin=text)
    assert (outcome.status, outcome.out) == (2, "")
    assert "this is CoNLL" in outcome.err or (command == "trees" and "both have HEAD 0" in outcome.err)
    assert looks_like_tree(text)


@pytest.mark.parametrize("tree", [CAT, "(ROOT\n (S\n  (NP a)))", "[S [NP a] [VP b]]", "Tree('S', ['a'])"])
def test_a_tree_is_not_parsed_as_english(tree, dtk):
    assert "line 2: this is already a tree" in dtk("parse", "-", stdin=f"(AP) A cat sat.\n{tree}").err


def test_exported_latex_holds_only_what_pdflatex_prints_as_it_stands():
    assert latex_text("λ▸\x07é--,,") == r"$\lambda$$\triangleright$ é-\/-,\/,"
    assert r"\providecommand{\anychar}" in forest(read_trees("(N 猫)")[0])
