import os
from itertools import count, islice

import pytest

from conspectus import parallel
from conspectus.errors import ConspectusError, InputError


@pytest.fixture(autouse=True)
def two_workers(monkeypatch):
    monkeypatch.setenv("CONSPECTUS_WORKERS", "2")


def test_a_small_job_stays_in_this_process():
    assert set(parallel.run(lambda _: os.getpid(), range(3), seconds=1)) == {os.getpid()}


def test_a_large_job_runs_elsewhere_in_order_and_reads_only_a_little_ahead():
    items = count()
    results = parallel.run(lambda item: (item, os.getpid()), items, seconds=100)
    numbers, processes = zip(*islice(results, 10), strict=True)
    results.close()
    assert numbers == tuple(range(10))
    assert os.getpid() not in processes
    assert next(items) <= 10 + 2 * parallel.AHEAD


def test_a_worker_that_dies_and_a_wrong_setting_give_messages(monkeypatch):
    with pytest.raises(ConspectusError, match="worker process died"):
        list(parallel.run(os._exit, [1], seconds=100))
    monkeypatch.setenv("CONSPECTUS_WORKERS", "many")
    with pytest.raises(InputError, match="CONSPECTUS_WORKERS"):
        parallel.workers()
