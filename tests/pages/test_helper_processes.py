import pickle
from dataclasses import replace
from functools import partial

import pytest

from dtk_core import Encoder, Grammar, SearchSettings, builtin_grammar, read_tree
from dtk_core.base.progress import ignore_progress
from pages.widgets.examples import EXAMPLES
from pages.work import decoding_runs, helper_processes

TREE = read_tree(EXAMPLES["As typed in class, without tags"])
REQUEST = decoding_runs.Request(TREE, Encoder(d=900), "cyk+", Grammar.from_trees([TREE]), SearchSettings())
WORK = partial(decoding_runs._run, REQUEST, True)


@pytest.mark.parametrize("base", [builtin_grammar(), Grammar(frozenset())])
def test_a_decoding_is_the_same_after_the_trip_to_a_helper_and_back(monkeypatch, base):
    def sent(value):
        return pickle.loads(pickle.dumps(value))

    request = replace(REQUEST, grammar=base | REQUEST.grammar)
    monkeypatch.setattr(decoding_runs, "is_crowded", lambda: True)
    monkeypatch.setattr(decoding_runs, "run_on_helper", lambda work: sent(sent(work)(ignore_progress)))
    back, here = decoding_runs._run_somewhere(request, True), decoding_runs._run(request, True, ignore_progress)
    assert (back.result, back.payload) == (here.result, here.payload)


def test_a_helper_hands_back_work_that_runs_long(monkeypatch):
    monkeypatch.setattr(helper_processes, "HELPER_SECONDS", -1)
    assert helper_processes._within_time(WORK) is None
