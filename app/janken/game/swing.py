"""Reads a swing from the path of one hand: when the fist has landed, and when it next will.

The path is reduced to a depth along the line that the hand swings on, in hand sizes. Depth grows
towards the end at which a throw lands: downwards, or towards the lens.
"""

import itertools
import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from janken.hands import TrackedHand

REMEMBERED_SECONDS = 6.0
LEAST_STROKE = 0.11  # hand sizes,
LEAST_STROKE_HEIGHT = 0.022  # and frame heights
TURN_SHARE, LARGEST_TURN = 0.4, 0.8  # of the last strokes: anything less is a throw's rebound
GAP_SECONDS = 0.15  # out of sight for longer, a moving hand has swung out of the picture
GAP_CONTEXT = 5  # frames on each side, that say whether it was moving
HIDDEN_DEPTH = 0.6
QUICKEST_PUMP, SLOWEST_PUMP, SLOWEST_THROW = 0.14, 1.25, 1.9  # seconds between landings
SLOWEST_FALL = 0.9
LANDING_LAG = 0.02  # a landing is timed from when the hand is nearly down


class _Sample(NamedTuple):
    at: float
    x: float
    y: float
    size: float
    fist: float  # how much more like a fist it is than like an open hand
    is_at_bottom_edge: bool
    follows_gap: bool


class Point(NamedTuple):
    at: float
    depth: float
    fist: float | None  # None where the hand was out of sight


@dataclass(frozen=True)
class Stroke:
    """One fall of the hand."""

    top_at: float
    halfway_at: float
    landed_at: float
    dwell: float  # seconds at the bottom
    top: float
    bottom: float
    is_fist: bool
    was_raised: bool  # a hand that is only being lowered was not


@dataclass(frozen=True)
class Motion:
    pumps: tuple[Stroke, ...] = ()  # the fist's, in rhythm, each followed by a rise
    fall: Stroke | None = None  # under way, or ended with the hand still down
    lift: float = 0.0  # from 0 at the bottom of the swing to 1 at its top
    drift: float = 0.0  # in the last tenth of a second, as a share of the swing
    is_sideways: bool = False  # so that either end may be the one where it lands
    path: Sequence[Point] = ()

    @property
    def strokes(self) -> tuple[Stroke, ...]:
        return (*self.pumps, self.fall) if self.fall else self.pumps

    @property
    def next_landing_at(self) -> float | None:
        """The fall under way will end as the earlier ones did, slowed as its first half was."""
        fall, earlier = self.fall, self.pumps[-2:]
        if not fall or not earlier or fall.halfway_at == math.inf:
            return None
        first_half = fmean(pump.halfway_at - pump.top_at for pump in earlier)
        slowing = (fall.halfway_at - fall.top_at + 0.05) / (first_half + 0.05)
        second_half = fmean(pump.landed_at - pump.halfway_at for pump in earlier)
        return fall.halfway_at + second_half * min(1.5, max(0.9, slowing)) + LANDING_LAG


class Swing:
    def __init__(self) -> None:
        self._samples: deque[_Sample] = deque()
        self._now, self._is_missing = 0.0, True
        self._moved_at = -math.inf
        self._anchor: TrackedHand | None = None
        self._motion: Motion | None = None

    def see(self, now: float, hand: TrackedHand | None) -> None:
        samples = self._samples
        if hand:
            is_gap = self._is_missing and (not samples or now - samples[-1].at > GAP_SECONDS)
            x1, y1, x2, y2 = hand.box_xyxy
            rock, paper, scissors, other = hand.probs
            size, fist = (
                math.sqrt((x2 - x1) * (y2 - y1)) + 1e-3,
                rock - paper - scissors - other / 8,
            )
            samples.append(_Sample(now, *hand.centre, size, fist, y2 > 0.97, is_gap))
            anchor = self._anchor
            if not anchor or hand.hands_away(anchor) + abs(hand.size / anchor.size - 1) > 0.08:
                self._anchor, self._moved_at = hand, now if anchor else -math.inf
        while samples and now - samples[0].at > REMEMBERED_SECONDS:
            samples.popleft()
        self._now, self._is_missing, self._motion = now, hand is None, None

    @property
    def motion(self) -> Motion:
        if self._motion is None:
            is_lively = len(self._samples) > 1 and self._now - self._moved_at < SLOWEST_THROW
            self._motion = self._read() if is_lively else Motion()
        return self._motion

    def _read(self) -> Motion:
        from janken.game.swing_axis import depths_along_swing  # numpy would slow `--help`

        depths, size, is_sideways = depths_along_swing([s[:4] for s in self._samples], self._now)
        path = self._path(depths)
        *pumps, last = _strokes(path, max(LEAST_STROKE, LEAST_STROKE_HEIGHT / size))
        fall = last if last and last.landed_at - last.top_at <= SLOWEST_FALL else None
        chain = _in_rhythm([pump for pump in pumps if pump], fall, self._now)
        reference = fall or (chain[-1] if chain else None)
        if reference is None:
            return Motion(path=path)
        bottom = max(reference.bottom, chain[-1].bottom - 0.3) if chain else reference.bottom
        span = bottom - reference.top
        lately = depths[-max(2, sum(sample.at >= self._now - 0.101 for sample in self._samples)) :]
        lift = min(1.0, max(0.0, (bottom - path[-1].depth) / span))
        return Motion(chain, fall, lift, (max(lately) - min(lately)) / span, is_sideways, path)

    def _path(self, depths: list[float]) -> list[Point]:
        """With a turning point wherever the hand has swung out of sight."""
        samples = list(self._samples)
        points = [Point(s.at, depth, s.fist) for s, depth in zip(samples, depths, strict=True)]
        gaps = [index for index, sample in enumerate(samples) if sample.follows_gap]
        if self._is_missing and self._now - samples[-1].at > GAP_SECONDS:
            gaps.append(len(samples))
        for index in reversed(gaps):
            about = depths[max(0, index - GAP_CONTEXT) : index + GAP_CONTEXT]
            if max(about) - min(about) < LEAST_STROKE:
                continue  # a resting hand that the detector lost for a moment
            sides = slice(max(0, index - 1), index + 1)
            before = samples[index - 1].at if index else samples[0].at - GAP_SECONDS
            after = samples[index].at if index < len(samples) else self._now
            if all(sample.is_at_bottom_edge for sample in samples[sides]) and (
                fmean(depths[sides]) > fmean(about) + LEAST_STROKE / 2
            ):
                depth = max(depths[sides]) + HIDDEN_DEPTH
            else:
                depth = min(depths[sides]) - HIDDEN_DEPTH
            points.insert(index, Point((before + after) / 2, depth, None))
        return points


def _strokes(path: list[Point], least: float) -> list[Stroke | None]:
    """Every finished fall, and then the one that the hand has not yet risen from, or None."""
    strokes: list[Stroke | None] = []
    start = top = bottom = 0  # the bottom before this top, the top, and the deepest point since
    is_falling, last_fall = False, 0.0

    def turn(length: float) -> float:
        return max(least, min(LARGEST_TURN, TURN_SHARE * length))

    for index, (_, depth, _) in enumerate(path):
        height, deepest = path[top].depth, path[bottom].depth
        if not is_falling:
            if depth < height:
                top = index
            elif depth - height >= turn(min(last_fall, deepest - height)):
                is_falling, bottom = True, index
        elif depth > deepest:
            bottom = index
        elif deepest - depth >= turn(min(last_fall, deepest - height)):
            strokes.append(_stroke(path, start, top, index + 1, deepest, least))
            is_falling, last_fall, start, top = False, deepest - height, bottom, index
    if not is_falling:
        return [*strokes, None]
    expected = strokes[-1].bottom if strokes and strokes[-1] else None
    return [*strokes, _stroke(path, start, top, len(path), path[bottom].depth, least, expected)]


def _stroke(
    path: list[Point],
    start: int,
    top: int,
    end: int,
    bottom: float,
    least: float,
    expected_bottom: float | None = None,
) -> Stroke:
    fall, height = path[top:end], path[top].depth
    span = bottom - height
    landed_at = next(point.at for point in fall if point.depth >= bottom - 0.05 * span)
    left_at = max(point.at for point in fall if point.depth >= bottom - 0.08 * span)
    top_at = max(p.at for p in fall if p.at <= landed_at and p.depth <= height + 0.15 * span)
    level = (height + max(bottom, expected_bottom or bottom)) / 2
    halfway_at = next(
        (
            b.at
            if a.fist is None
            else a.at + (b.at - a.at) * (level - a.depth) / (b.depth - a.depth)
            for a, b in itertools.pairwise(fall)
            if a.depth < level <= b.depth
        ),
        math.inf,
    )
    is_fist = sum(point.fist or 0 for point in path[start:end] if point.at >= top_at - 0.25) > 0
    before = [point.depth for point in path[start:top] if top_at - point.at < SLOWEST_PUMP]
    was_raised = fall[0].fist is None or max(before, default=height) - height >= least
    return Stroke(
        top_at, halfway_at, landed_at, left_at - landed_at, height, bottom, is_fist, was_raised
    )


def _in_rhythm(pumps: list[Stroke], fall: Stroke | None, now: float) -> tuple[Stroke, ...]:
    """The latest unbroken run of a fist's pumps."""
    if pumps and not pumps[-1].is_fist and not fall:  # a throw that rebounded, or one misread
        pumps = pumps[:-1]
    later = fall.landed_at if fall else now
    if not pumps or later - pumps[-1].landed_at > SLOWEST_THROW:
        return ()
    chain = [pumps[-1]]
    for pump in reversed(pumps[:-1]):
        beat = chain[0].landed_at - pump.landed_at
        following = chain[1].landed_at - chain[0].landed_at if len(chain) > 1 else beat
        if not QUICKEST_PUMP <= beat <= min(SLOWEST_PUMP, 2.4 * following):
            break
        chain.insert(0, pump)
    while chain and (not chain[0].is_fist or chain[0].landed_at - chain[0].top_at > SLOWEST_FALL):
        del chain[0]
    return tuple(chain) if sum(pump.is_fist for pump in chain) >= len(chain) - 1 else ()
