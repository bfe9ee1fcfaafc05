"""Which of the hands in view belongs to a player."""

from collections import Counter
from dataclasses import replace

from janken.hands import Observation, TrackedHand

LEFT, RIGHT = 0, 1
BYSTANDER_FRAMES = 3  # a hand seen this often beside the player's is someone else's
HANDOVER_SECONDS = 0.35
HANDOVER_REACH = 2.5  # hand sizes
LEAST_PLAYING = 0.25


class PlayerHand:
    """Through the chant the nearest, liveliest fist is the player's. From "pon" on it stays so."""

    def __init__(self) -> None:
        self.tracks: list[int] = []  # more than one when the tracker lost it and found it again
        self._evidence: dict[int, float] = {}
        self._playing: dict[int, float] = {}  # how much of late it made any throw
        self._last: dict[int, tuple[TrackedHand, float]] = {}
        self._together: Counter[tuple[int, int]] = Counter()
        self._previous_frame_at = -1.0

    def see(self, seen: Observation, *, may_change: bool) -> None:
        for hand in seen.hands:
            self._weigh(hand, seen.captured_at)
            self._together.update((hand.track, other.track) for other in seen.hands)
        if may_change or not self.tracks:
            playing = [track for track, share in self._playing.items() if share > LEAST_PLAYING]
            best = max(playing, key=self._evidence.__getitem__, default=None)
            if best is not None and best not in self.tracks:
                self.tracks = [best]
        if self.tracks and self.among(seen) is None:
            self._hand_over(seen, anywhere=may_change)
        self._previous_frame_at = seen.captured_at

    def among(self, seen: Observation) -> TrackedHand | None:
        return next((hand for hand in seen.hands if hand.track in self.tracks), None)

    def _weigh(self, hand: TrackedHand, now: float) -> None:
        rock, *_, other = hand.probs
        before, _ = self._last.get(hand.track, (hand, now))
        swing = min(hand.hands_away(before) * 5, 1)
        weight = hand.size**0.5 * (1 - other) * (0.4 + rock + swing)
        self._evidence[hand.track] = self._evidence.get(hand.track, 0) + weight
        self._playing[hand.track] = 0.9 * self._playing.get(hand.track, 1 - other) + 0.1 * (
            1 - other
        )
        self._last[hand.track] = hand, now

    def _hand_over(self, seen: Observation, anywhere: bool) -> None:
        """A hand that turns up just as the player's goes, or just where it went, is the same."""
        lost, lost_at = max((self._last[track] for track in self.tracks), key=lambda last: last[1])
        just_lost = self._previous_frame_at - lost_at <= HANDOVER_SECONDS
        heirs = [
            hand
            for hand in seen.hands
            if sum(self._together[track, hand.track] for track in self.tracks) < BYSTANDER_FRAMES
            and (anywhere or just_lost or hand.hands_away(lost) < HANDOVER_REACH)
        ]
        if heirs:
            heir = min(heirs, key=lost.hands_away).track
            self._evidence[heir] += self._evidence[lost.track]
            self.tracks.append(heir)


class Sides:
    """Shares hands out between two players. A hand keeps the side that it was first seen on."""

    def __init__(self) -> None:
        self._side_of: dict[int, int] = {}
        self._last: dict[int, tuple[TrackedHand, float]] = {}

    def split(self, seen: Observation) -> list[Observation]:
        present = {hand.track for hand in seen.hands}
        self._last = {
            track: (hand, at)
            for track, (hand, at) in self._last.items()
            if track in present or seen.captured_at - at < 1.0
        }
        self._side_of = {track: self._side_of[track] for track in self._last}
        lost = [hand for track, (hand, _) in self._last.items() if track not in present]
        for hand in seen.hands:
            if hand.track not in self._side_of:
                self._side_of[hand.track] = self._first_side(hand, lost, seen.frame_width)
            self._last[hand.track] = hand, seen.captured_at
        return [
            replace(seen, hands=tuple(h for h in seen.hands if self._side_of[h.track] == side))
            for side in (LEFT, RIGHT)
        ]

    def _first_side(self, hand: TrackedHand, lost: list[TrackedHand], frame_width: float) -> int:
        nearest = min(lost, key=hand.hands_away, default=None)
        if nearest and hand.hands_away(nearest) < 1:
            return self._side_of[nearest.track]
        return LEFT if hand.centre[0] > frame_width / 2 else RIGHT  # the screen is a mirror
