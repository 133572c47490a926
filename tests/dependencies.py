from hypothesis import strategies as st

from dtk_core.trees.dependencies.tokens import ROOT, Token


def conllu(rows):
    """From "form lemma UPOS head relation [features]; …"."""
    lines = []
    for number, row in enumerate(rows.split(";"), 1):
        form, lemma, tag, head, relation, features, *_ = *row.split(), "_"
        lines.append("\t".join([str(number), form, lemma, tag, "_", features, head, relation, "_", "_"]))
    return "\n".join(lines) + "\n\n"


DOG_BIT_MAN = conllu(
    "The the DET 2 det; dog dog NOUN 3 nsubj; bit bite VERB 0 root; the the DET 5 det; man man NOUN 3 obj"
)


@st.composite
def token_lists(draw, max_words=8):
    """Any dependency tree, crossing arcs included."""
    order = draw(st.permutations(range(draw(st.integers(1, max_words)))))
    heads = {place: draw(st.sampled_from(order[:rank])) if rank else ROOT for rank, place in enumerate(order)}
    forms = st.sampled_from(["dog", "cat", "see", "zzz", "(", "10 000", "that", "not"])
    tags = st.sampled_from(["NOUN", "VERB", "PRON", "PUNCT"])
    relations = st.sampled_from("nsubj nsubj:pass obj iobj obl case conj cop acl:relcl xcomp advmod punct".split())  # noqa: SIM905
    return tuple(
        Token(draw(forms), draw(tags), head, draw(st.sampled_from(["root", "Pred"]) if head == ROOT else relations))
        for _, head in sorted(heads.items())
    )
