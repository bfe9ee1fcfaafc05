import threading

import pytest

from janken.vision.second_core import SecondCore


@pytest.mark.parametrize("is_used", [False, True])
@pytest.mark.parametrize("count", [0, 1, 2, 200])
def test_each_item_is_done_once_and_given_back_in_order(is_used, count):
    done = []

    def job(item):
        done.append(item)
        return -item

    assert SecondCore(is_used=is_used).map(job, range(count)) == [-n for n in range(count)]
    assert sorted(done) == list(range(count))


def test_two_items_are_worked_on_at_once():
    meeting = threading.Barrier(2, timeout=10)
    assert sorted(SecondCore(is_used=True).map(lambda _: meeting.wait(), "ab")) == [0, 1]


def test_a_long_job_holds_up_no_other():
    core, release = SecondCore(is_used=True), threading.Event()
    finish = core.begin(release.wait, [10])
    assert core.map(abs, [-1, -2]) == [1, 2]
    release.set()
    assert finish() == [True]


def test_a_failure_on_the_second_core_reaches_the_caller():
    has_begun = threading.Event()

    def job(item):
        has_begun.set()
        return 1 / item

    finish = SecondCore(is_used=True).begin(job, [0])
    assert has_begun.wait(10)
    with pytest.raises(ZeroDivisionError):
        finish()


def test_the_thread_ends_with_its_owner():
    """A booth makes a new tracker for every visitor."""
    before, core = set(threading.enumerate()), SecondCore(is_used=True)
    core.map(abs, [1, 2])
    (helper,) = set(threading.enumerate()) - before
    del core
    helper.join(10)
    assert not helper.is_alive()
