import pickle
from dataclasses import replace

import pytest

from dtk_core import Encoder, Grammar, InputError, SearchSettings, read_tree
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.decoders import RECORDS
from dtk_core.decoding.setup import SEARCH_SETTINGS, SETTINGS, Setup
from dtk_core.experiments.reconstruction.plan import make_plan

TREE = read_tree("(S (NP (DT The) (NN kettle)) (VP (VBD whistled)))")
GRAMMAR = Grammar.from_trees([TREE])


def test_the_table_holds_every_value_of_a_setup():
    assert Setup("residual").values == {name: declaration.default for name, declaration in SETTINGS.items()}


def test_every_search_setting_is_read_by_some_decoder():
    assert {name for record in RECORDS.values() for name in record.settings} == set(SEARCH_SETTINGS)


def test_an_attempt_is_a_setup_with_a_sentence():
    setup = Setup("cyk+", Encoder(512), SearchSettings(p=3), 0.1)
    attempt = Attempt(TREE, "cyk+", GRAMMAR, Encoder(512), SearchSettings(p=3), 0.1)
    assert attempt == Attempt.of(setup, TREE, GRAMMAR) == pickle.loads(pickle.dumps(attempt))
    assert attempt.setup == setup
    assert attempt.but(d=64) == replace(attempt, encoder=Encoder(64)) != attempt


def test_a_vector_alone_is_decoded_with_its_own_encoder():
    attempt = Attempt.of(Setup("cyk+"), Encoder(1024, seed=3).encode(TREE), GRAMMAR)
    assert (attempt.gold, attempt.encoder.seed, attempt.run().tree) == (None, 3, TREE)
    with pytest.raises(InputError, match="comes without one"):
        attempt.expected  # noqa: B018


def test_a_switch_overrules_a_setting():
    assert Setup("cyk+").heeds("incomplete_beam")
    assert not Setup("cyk+").but(as_printed=True).heeds("incomplete_beam")
    assert (Setup("residual").heeds("p"), Setup("residual").heeds("d")) == (False, True)


def test_journals_of_format_1_still_match_their_plans():
    assert make_plan([TREE], [Setup("cyk+")], GRAMMAR).fingerprint == "7442e01965cf143f02f1736cffaa810d"
