"""Holding a shape still stands in for pressing a key."""

from janken.hands import Hand, Observation, TrackedHand

HOLD_SECONDS = 0.9
FORGIVEN_SECONDS = 0.25  # a misread this short does not empty the ring
# In frame heights. Anyone whose hand is smaller is in the background, unless a group is playing.
NEAR_SIZE, GROUP_SIZE = 0.14, 0.045
LOWEST_RAISED = 0.88


def nearest_raised(seen: Observation, least_size: float = NEAR_SIZE) -> TrackedHand | None:
    """Whatever its shape, so that it keeps the hands behind it from working the menu."""
    raised = [h for h in seen.hands if h.size >= least_size and h.centre[1] <= LOWEST_RAISED]
    return max(raised, key=lambda hand: hand.size, default=None)


class Hold:
    def __init__(
        self,
        wanted: tuple[Hand, ...],
        stale: Hand | None = None,
        seconds: float = HOLD_SECONDS,
        least_size: float = NEAR_SIZE,
    ) -> None:
        """`stale` is a shape left over from before, which counts only once it has been let go."""
        self.shape = stale
        self.progress = 0.0
        self.track: int | None = None
        self._wanted, self._stale = wanted, stale
        self._seconds, self._least_size = seconds, least_size
        self._since = self._seen_at = 0.0
        self._misses = 0

    @property
    def is_stale(self) -> bool:
        return self._stale is not None

    def see(self, seen: Observation) -> Hand | None:
        """The shape, each time that it has been held for long enough."""
        now = seen.captured_at
        hand = nearest_raised(seen, self._least_size)
        shape = hand.shape if hand else None
        if shape is not self.shape:
            self._misses += 1
            if self.shape and (self._misses < 2 or now - self._seen_at <= FORGIVEN_SECONDS):
                return None
            self.shape, self._since, self._stale = shape, now, None
        self._seen_at, self._misses, self.track = now, 0, hand.track if hand else None
        counts = shape in self._wanted and shape is not self._stale
        self.progress = min(1.0, (now - self._since) / self._seconds) if counts else 0.0
        if self.progress < 1:
            return None
        self._since, self.progress = now, 0.0
        return shape
