"""Running one function on many items: in this process for a small job, and on every core for a large one."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from conspectus.errors import ConspectusError, InputError

Item = TypeVar("Item")
Result = TypeVar("Result")

WORTHWHILE_SECONDS = 5.0  # A worker takes about a second to start and load its models.
AHEAD = 2  # Items under way for each worker, which bounds the memory of a job of any length.
IDLE_SECONDS = 20  # After this, a worker ends by itself, so that a killed job leaves none behind.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"), "1")


def run(function: Callable[[Item], Result], items: Iterable[Item], *, seconds: float) -> Iterator[Result]:
    """Yield the function's result for each item, in order. `seconds` is a guess at the whole job's time on one core."""
    with started(function, items, seconds=seconds) as results:
        yield from results


@contextmanager
def started(
    function: Callable[[Item], Result], items: Iterable[Item], *, seconds: float, ahead: int = AHEAD
) -> Iterator[Iterator[Result]]:
    """Give what `run` yields, with the first items already under way, so that the caller may do other work first."""
    count = workers() if seconds >= WORTHWHILE_SECONDS else 1
    if count == 1:
        yield map(function, items)
        return
    with _executor(count) as executor:
        futures = (executor.submit(function, item) for item in items)
        yield _in_order(deque(islice(futures, ahead * count)), futures)


def _in_order(waiting: deque[Future[Result]], following: Iterator[Future[Result]]) -> Iterator[Result]:
    while waiting:
        result = waiting.popleft().result()
        waiting.extend(islice(following, 1))
        yield result


def workers() -> int:
    """Return how many processes a large job uses: CONSPECTUS_WORKERS, or else one for each core."""
    import loky

    given = os.environ.get("CONSPECTUS_WORKERS", "").strip()
    if given and not (given.isdecimal() and int(given) > 0):
        raise InputError(f"CONSPECTUS_WORKERS is {given!r}. Set it to a number of processes, such as 4.")
    return int(given or loky.cpu_count())


@contextmanager
def _executor(count: int) -> Iterator[Executor]:
    """Give a pool of loky's, whose workers, unlike the standard library's, do not run the user's script again."""
    import loky

    executor = loky.ProcessPoolExecutor(count, timeout=IDLE_SECONDS, env=ONE_THREAD)
    try:
        yield executor
    except BrokenExecutor as error:
        raise ConspectusError("A worker process died, perhaps for lack of memory. Lower CONSPECTUS_WORKERS.") from error
    finally:
        executor.shutdown(kill_workers=True)
