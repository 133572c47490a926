import os
import time
from functools import partial

import pytest

from dtk_core import Encoder, Grammar, builtin_grammar, read_tree
from dtk_core.base.errors import Cancelled
from dtk_core.decoding.attempt import Attempt
from dtk_core.scenes.decode.outcome import decoded
from dtk_core.scenes.examples import EXAMPLES
from pages.work import helper_processes, slow, turns

TREE = read_tree(EXAMPLES["As typed in class, without tags"])


@pytest.fixture(scope="module")
def helpers():
    started = helper_processes.Helpers()
    started.start(1)
    yield started
    started.stop()


@pytest.fixture(autouse=True)
def crowded(helpers, monkeypatch):
    monkeypatch.setattr(helper_processes, "HELPERS", helpers)
    monkeypatch.setattr(turns, "is_crowded", lambda: True)


@pytest.mark.parametrize("base", [builtin_grammar(), Grammar(frozenset())], ids=["built-in rules", "own rules"])
def test_a_helper_decodes_as_the_server_does(base):
    attempt = Attempt(TREE, "cyk+", base | Grammar.from_trees([TREE]), Encoder(d=900))
    decode = partial(decoded, trace=True, progress=slow.give_way)
    process, grammar, there = slow.run_anywhere(lambda: (os.getpid(), attempt.grammar, decode(attempt)))
    assert process != os.getpid()
    assert grammar == attempt.grammar
    assert (there.result, there.payload) == (decode(attempt).result, decode(attempt).payload)


def test_long_work_is_done_once_and_holds_no_turn(monkeypatch, tmp_path):
    log, places, held = tmp_path / "log", turns.Turns(1), []

    def work():
        with log.open("a") as file:
            file.write("begun\n")
        while not log.with_name("go on").exists():
            time.sleep(0.01)
        return os.getpid()

    def while_waiting():
        held.append(places.held)
        log.with_name("go on").touch()

    monkeypatch.setattr(helper_processes, "PATIENCE_SECONDS", 0.2)
    with turns.in_turn(places, "ann", while_waiting):
        assert slow.run_anywhere(work) != os.getpid()
    assert (log.read_text(), held[0]) == ("begun\n", 0)


def test_work_that_is_no_longer_wanted_frees_its_helper(monkeypatch):
    def endless():
        while True:
            slow.give_way()

    def leave():
        raise Cancelled

    with pytest.raises(Cancelled), turns.in_turn(stop_if_unwanted=leave):
        slow.run_anywhere(endless)
    monkeypatch.setattr(helper_processes, "PATIENCE_SECONDS", 60)
    assert slow.run_anywhere(os.getpid) != os.getpid()
