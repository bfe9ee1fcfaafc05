"""Holding a shape still stands in for pressing a key."""

from janken.hands import HANDS, Hand, Observation, TrackedHand

HOLD_SECONDS = 0.9
FORGIVEN_SECONDS = 0.25  # a misread this short does not empty the ring


def nearest_throw(seen: Observation) -> TrackedHand | None:
    throwing = [hand for hand in seen.hands if hand.label in HANDS]
    return max(throwing, key=lambda hand: hand.size, default=None)


class Hold:
    def __init__(self, wanted: tuple[Hand, ...], stale: Hand | None = None) -> None:
        """`stale` is a shape left over from before, which counts only once it has been let go."""
        self.shape = stale
        self.progress = 0.0
        self.track: int | None = None
        self._wanted, self._stale = wanted, stale
        self._since = self._seen_at = 0.0
        self._misses = 0

    @property
    def is_stale(self) -> bool:
        return self._stale is not None

    def see(self, seen: Observation) -> Hand | None:
        """The shape, each time that it has been held for long enough."""
        now = seen.captured_at
        hand = nearest_throw(seen)
        shape = Hand(hand.label) if hand else None
        if shape is not self.shape:
            self._misses += 1
            if self.shape and (self._misses < 2 or now - self._seen_at <= FORGIVEN_SECONDS):
                return None
            self.shape, self._since, self._stale = shape, now, None
        self._seen_at, self._misses, self.track = now, 0, hand.track if hand else None
        counts = shape in self._wanted and shape is not self._stale
        self.progress = min(1.0, (now - self._since) / HOLD_SECONDS) if counts else 0.0
        if self.progress < 1:
            return None
        self._since, self.progress = now, 0.0
        return shape
