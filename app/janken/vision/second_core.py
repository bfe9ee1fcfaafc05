"""Shares a frame's work with a second core, which pays because networks run outside the GIL."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor


class SecondCore:
    """It works from the first item and the caller from the last, so neither waits for long."""

    def __init__(self, *, is_used: bool) -> None:
        self._helper = ThreadPoolExecutor(1, "second_core") if is_used else None

    def begin[Item, Outcome](
        self, job: Callable[[Item], Outcome], items: Sequence[Item]
    ) -> Callable[[], list[Outcome]]:
        """Call what it returns to do the items that are left, and get all outcomes in order."""
        if not self._helper:
            return lambda: list(map(job, items))
        handed = [(item, self._helper.submit(job, item)) for item in items]
        return lambda: [
            job(item) if future.cancel() else future.result() for item, future in reversed(handed)
        ][::-1]

    def map[Item, Outcome](
        self, job: Callable[[Item], Outcome], items: Sequence[Item]
    ) -> list[Outcome]:
        return self.begin(job, items)()
