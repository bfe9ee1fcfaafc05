"""Gives each hand one id for as long as it stays in view."""

import itertools
from dataclasses import replace

from janken.hands import Observation, TrackedHand
from janken.vision.arrays import Picture
from janken.vision.detector import CascadeDetector, Detection
from janken.vision.follower import Follower

# A swinging hand blurs and drops out. It is kept this long, and at least this many frames.
REMEMBERED_SECONDS = 0.6
REMEMBERED_FRAMES = 3
FARTHEST_MOVE = 1.6  # hand sizes


class Tracker:
    def __init__(self) -> None:
        self._ids = itertools.count(1)
        self._frames = 0
        self._last_seen: dict[int, tuple[TrackedHand, float, int]] = {}

    def update(self, found: list[Detection], size_wh: tuple[int, int], now: float) -> Observation:
        width, height = size_wh
        self._frames += 1
        self._last_seen = {
            track: (hand, at, frame)
            for track, (hand, at, frame) in self._last_seen.items()
            if now - at <= REMEMBERED_SECONDS or self._frames - frame <= REMEMBERED_FRAMES
        }
        hands = [
            TrackedHand(0, tuple((d.box_xyxy / height).tolist()), tuple(d.probs.tolist()), d.score)
            for d in found
        ]
        tracks = self._nearest_tracks(hands)
        hands = [
            replace(hand, track=tracks.get(i) or next(self._ids)) for i, hand in enumerate(hands)
        ]
        self._last_seen |= {hand.track: (hand, now, self._frames) for hand in hands}
        return Observation(now, tuple(hands), width / height)

    def _nearest_tracks(self, hands: list[TrackedHand]) -> dict[int, int]:
        pairs = sorted(
            (distance + 0.1 * min(self._frames - frame, 3), index, track)
            for index, hand in enumerate(hands)
            for track, (before, _, frame) in self._last_seen.items()
            if (distance := hand.hands_away(before)) < FARTHEST_MOVE
        )
        tracks: dict[int, int] = {}
        for _, index, track in pairs:
            if index not in tracks and track not in tracks.values():
                tracks[index] = track
        return tracks


class HandReader:
    """All the work that the game does on a frame."""

    def __init__(self, detector: CascadeDetector) -> None:
        self.detector = detector
        self._follower, self._tracker = Follower(detector), Tracker()

    def read(self, frame: Picture, captured_at: float) -> Observation:
        size_wh = (frame.shape[1], frame.shape[0])
        return self._tracker.update(self._follower.follow(frame), size_wh, captured_at)
