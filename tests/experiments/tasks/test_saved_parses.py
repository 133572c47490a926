import pytest

from dtk_core.base.errors import InputError
from dtk_core.experiments.tasks.sentences import PARSES_FORMAT, SentenceStore

TEXT = "I can't (yet)."


def stored(tmp_path, tree):
    path = tmp_path / "parses.json"
    path.write_text(PARSES_FORMAT.dumps({"parses": {TEXT: tree}}), "utf-8")
    store = SentenceStore()
    store.load_parses(path)
    return store


@pytest.mark.parametrize("tree", ["(S I ca n't -LRB- yet -RRB- .)", "(S (NP I) (VP can't -LRB- yet -RRB-) .)"])
def test_any_tree_that_spells_its_sentence_is_used(tmp_path, tree):
    assert str(stored(tmp_path, tree).sentence(TEXT).tree) == tree


@pytest.mark.parametrize(
    ("tree", "cause"),
    [("(S (NP I", "is damaged"), ("", "is damaged"), ("(S I can -LRB- yet -RRB- .)", "has other words")],
)
def test_a_bad_entry_is_blamed_on_its_file(tmp_path, tree, cause):
    with pytest.raises(InputError, match=rf"parses.json: the parse of .I can't \(yet\).. {cause}"):
        stored(tmp_path, tree)
