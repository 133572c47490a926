import pytest

from dtk_core import Encoder, decode, read_grammar, read_tree
from dtk_core.encoding.space import VectorSpace

TREE = read_tree("(S (N a) (V (N b) (N c)))")
MANY = {
    "tags": "".join(f"T{number} -> 'w'\n" for number in range(3000)),
    "parents": "".join(f"X{number} -> N N | N V N\n" for number in range(3000)),
}


@pytest.mark.parametrize("kind", MANY)
@pytest.mark.parametrize("decoder", ["cyk", "cyk+", "residual"])
def test_labels_count_against_the_budget(decoder, kind, monkeypatch):
    grammar = read_grammar(f"S -> N V\nV -> N N\nN -> 'w'\n{MANY[kind]}")
    encoded = Encoder(2048, seed=len(decoder + kind)).encode(TREE)
    built, heads = [], VectorSpace.heads
    monkeypatch.setattr(VectorSpace, "heads", lambda space, texts: built.extend(texts) or heads(space, texts))
    result = decode(encoded, decoder, grammar, budget=0.01)
    assert len(built) < 1200
    assert result.budget_spent or result.verified


@pytest.mark.parametrize("decoder", ["cyk+", "residual"])
def test_the_usual_budget_affords_many_labels(decoder):
    grammar = read_grammar(f"S -> N V\nV -> N N\nN -> 'w'\n{MANY['tags']}")
    assert decode(Encoder(2048).encode(TREE), decoder, grammar).tree == TREE
