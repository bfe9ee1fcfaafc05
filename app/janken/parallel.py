"""Work on many files, on every core. Pillow, OpenCV and onnxruntime all release the GIL."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

AHEAD_PER_CORE = 4


def cores() -> int:
    """Those that this process may use."""
    return os.process_cpu_count() or 1


def map_in_order[Item, Result](
    work: Callable[[Item], Result], items: Iterable[Item]
) -> Iterator[Result]:
    """Like `map`. It runs only a little ahead, so memory stays flat and Ctrl-C acts at once."""
    threads = cores()
    pool, waiting = ThreadPoolExecutor(threads), deque[Future[Result]]()
    try:
        for item in items:
            waiting.append(pool.submit(work, item))
            if len(waiting) > AHEAD_PER_CORE * threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
