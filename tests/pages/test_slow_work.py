import threading
from contextlib import suppress

import pytest

from dtk_core.base.errors import Cancelled, InputError, LimitError
from pages.shell import slots
from pages.shell.state import Visit
from pages.work import jobs, slow
from pages.work import turns as turn_taking
from pages.work.turns import Turns, give_way, in_turn

PATIENCE = 60


def wait_until(condition):
    pause = threading.Event()
    assert any(condition() or pause.wait(0.01) for _ in range(100 * PATIENCE))


def queue_up(turns, visitor, work):
    def take_part():
        with in_turn(turns, visitor):
            work()

    waiting = turns.waiting
    thread = threading.Thread(target=take_part, daemon=True)
    thread.start()
    wait_until(lambda: turns.waiting > waiting or not thread.is_alive())
    return thread


def test_turns_go_in_order_of_arrival():
    turns, served = Turns(1), []
    with in_turn(turns, "first"):
        threads = [queue_up(turns, name, lambda name=name: served.append(name)) for name in "abcde"]
    for thread in threads:
        thread.join(PATIENCE)
    assert served == list("abcde")


def test_one_visitor_cannot_take_every_place():
    turns, served = Turns(2), []
    with in_turn(turns, "eager"):
        again = queue_up(turns, "eager", lambda: served.append("eager"))
        queue_up(turns, "other", lambda: served.append("other")).join(PATIENCE)
        assert served == ["other"]
    again.join(PATIENCE)
    assert served == ["other", "eager"]


def test_long_work_lets_short_work_pass(monkeypatch):
    monkeypatch.setattr(turn_taking, "TURN_SECONDS", -1)
    turns, served = Turns(1), []
    with in_turn(turns, "long"):
        queue_up(turns, "short", lambda: served.append("short"))
        give_way()
        assert served == ["short"]


def test_large_work_waits_for_room_without_holding_up_small_work(monkeypatch):
    room, turns, served = Turns(1), Turns(1), []
    monkeypatch.setattr(turn_taking, "_LARGE_WORK", room)
    room.take("another", lambda: None)
    with in_turn(turns, "first"):
        large = queue_up(turns, "large", lambda: slow.run_large(served.append, "large"))
        small = queue_up(turns, "small", lambda: served.append("small"))
    small.join(PATIENCE)
    assert served == ["small"]
    room.give_back("another")
    large.join(PATIENCE)
    assert (served, room.held) == (["small", "large"], 0)


def test_a_visitor_who_leaves_the_queue_holds_nothing():
    def leave():
        raise Cancelled

    turns = Turns(1)
    turns.take("first", leave)
    with pytest.raises(Cancelled):
        turns.take("leaver", leave)
    turns.give_back("first")
    turns.take("next", leave)
    assert turns.waiting == 0


def test_a_cache_is_bounded_and_outlives_the_run_that_defined_it():
    computed = []

    def run_page(number):
        @slow.shared(2)
        def square(number):
            computed.append(number)
            return number**2

        return square(number)

    assert [run_page(number) for number in (1, 2, 1, 3, 1, 2)] == [1, 4, 1, 9, 1, 4]
    assert computed == [1, 2, 3, 2]


@pytest.mark.parametrize("first_leaves", [False, True])
def test_a_class_on_one_link_shares_one_search(monkeypatch, first_leaves):
    room, turns, searches, served = Turns(1), Turns(1), [], []
    monkeypatch.setattr(turn_taking, "_LARGE_WORK", room)
    monkeypatch.setattr(slow, "_caches", {})

    def search():
        searches.append(turns.held)
        if first_leaves and len(searches) == 1:
            raise Cancelled
        return "tree"

    found = slow.shared(2)(lambda: slow.run_large(search))

    def visit():
        with suppress(Cancelled):
            served.append(found())

    room.take("another", lambda: None)
    with in_turn(turns, "first"):
        threads = [queue_up(turns, name, visit) for name in "abcd"]
    wait_until(lambda: not (turns.held or turns.waiting))
    room.give_back("another")
    for thread in threads:
        thread.join(PATIENCE)
    assert (searches, served) == ([1] * (1 + first_leaves), ["tree"] * (4 - first_leaves))


@pytest.fixture
def start(monkeypatch):
    """Starts a job as the named visitor."""
    started = []
    monkeypatch.setattr(slots, "visit", Visit)
    monkeypatch.setattr(turn_taking, "TURN_SECONDS", 0)

    def start_as(visitor, work, name="run", **options):
        started.append(slow.start(name, "Working", work, visitor=visitor, **options))
        return started[-1]

    yield start_as
    for job in started:
        job.cancel()
    assert all(job.wait(PATIENCE) for job in started)


def endless(job):
    job.items.append("finished early")
    while True:
        job.progress(job.done + 1, 10**12)


def test_a_cancelled_job_keeps_what_finished(start):
    job = start("ann", endless)
    wait_until(lambda: job.done > 2)
    assert job.seconds_left > 0
    job.cancel()
    assert job.wait(PATIENCE)
    assert (job.state, job.items) == ("cancelled", ["finished early"])


def test_an_endless_job_does_not_hold_up_another_visitor(start):
    hog = start("ann", endless)
    wait_until(lambda: hog.done)
    quick = start("bob", lambda job: 42)
    assert quick.wait(PATIENCE)
    assert (quick.state, quick.result, hog.state) == ("done", 42, "running")


def test_jobs_are_bounded_and_a_new_run_replaces_its_namesake(start, monkeypatch):
    monkeypatch.setattr(jobs, "VISITOR_JOBS", jobs.Limit(2, "runs for one visitor"))
    first, _ = start("ann", endless, "one"), start("ann", endless, "two")
    with pytest.raises(LimitError, match="one visitor"):
        start("ann", endless, "three")
    start("ann", endless, "one")
    assert first.wait(PATIENCE)
    monkeypatch.setattr(jobs, "SERVER_JOBS", jobs.Limit(2, "runs on this server"))
    with pytest.raises(LimitError, match="this server"):
        start("bob", endless)


def test_only_a_job_that_is_tied_to_its_tab_ends_with_it(start, monkeypatch):
    monkeypatch.setattr(jobs, "ABANDONED_SECONDS", 0)
    monkeypatch.setattr(jobs, "_is_connected", lambda visitor: False)
    lasting, tied = start("ann", endless), start("bob", endless, ends_with_tab=True)
    assert tied.wait(PATIENCE)
    wait_until(lambda: lasting.done > 2)
    assert (tied.state, lasting.state) == ("cancelled", "running")


@pytest.mark.parametrize(
    ("fault", "message"), [(InputError("bad row"), "bad row"), (KeyError("x"), "because of a bug")]
)
def test_a_failed_job_has_a_message(start, fault, message):
    def fail(job):
        raise fault

    job = start("ann", fail)
    assert job.wait(PATIENCE)
    assert job.state == "failed"
    assert message in str(job.error)
