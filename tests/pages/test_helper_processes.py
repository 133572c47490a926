import pickle
from functools import partial

from dtk_core import Encoder, Grammar, SearchSettings, read_tree
from dtk_core.base.progress import ignore_progress
from pages.widgets import decoding_runs, helper_processes
from pages.widgets.examples import FIRST_EXAMPLE

TREE = read_tree(FIRST_EXAMPLE)
REQUEST = decoding_runs.Request(TREE, Encoder(d=900), "cyk+", Grammar.from_trees([TREE]), SearchSettings())
WORK = partial(decoding_runs._run, REQUEST, True)


def test_a_decoding_is_the_same_after_the_trip_to_a_helper_and_back():
    there = helper_processes._within_time(pickle.loads(pickle.dumps(WORK)))
    back, here = pickle.loads(pickle.dumps(there)), WORK(ignore_progress)
    assert (back.result, back.payload) == (here.result, here.payload)


def test_a_helper_hands_back_work_that_runs_long(monkeypatch):
    monkeypatch.setattr(helper_processes, "HELPER_SECONDS", -1)
    assert helper_processes._within_time(WORK) is None
