"""Tells one player's throw from the fist that they chant with."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from janken.game.ruling import Fault, Throw
from janken.game.swing import Motion, Swing
from janken.hands import HANDS, Hand, TrackedHand

LEAST_FRAMES = 3
LEAST_PUMPS = 2
# A shape is clear when the frames agree on its label. The surer they are, the fewer it takes.
SURE_PROB = 0.85
UNSURE_PROB, UNSURE_SECONDS = 0.78, 0.3
BLUR_SECONDS = 0.22  # a fist in mid-swing can read as paper for nearly this long
EMERGING_PROB = 0.35  # of the other throws, in one frame, for one of them to be on its way
SWINGING_SPEED = 1.1  # hand sizes a second
STILL_SECONDS = 0.3
CHANT_ENDS = -0.65  # from "pon": a shape held until then is the chant's, not a throw
NEARLY_ON_TIME = 0.2  # a throw that was still there this long before "pon" counts
EARLIEST_THROW = -1.2
LANDED_LIFT, LANDED_DRIFT = 0.45, 0.1  # shares of the swing
LEAST_REST, LONGEST_REST = 0.22, 0.5  # seconds that a fist lies still to be rock
ROUNDING = 1e-4  # frame times are fractions that floats cannot hold
_MOST_FRAMES = 400

type Frame = tuple[float, TrackedHand | None]


@dataclass(frozen=True)
class Timing:
    """In seconds; all but `steady` count from "pon"."""

    steady: float = 0.1
    held_wait: float | None = 0.65  # None: only a change of shape counts
    void: float = 1.5
    undo_until: float = 1.4  # a fist that opens before this was no rock


def _is_sure(frames: Sequence[Frame], index: int) -> bool:
    return fmean(hand.probs[index] if hand else 0 for _, hand in frames) >= SURE_PROB


def _is_likely(frames: Sequence[Frame], index: int) -> bool:
    """Among the three throws. That it is a throw at all, its label has said."""
    shares = (hand.probs[index] / (sum(hand.probs[:3]) + 1e-9) if hand else 0 for _, hand in frames)
    return fmean(shares) >= UNSURE_PROB


def _usual_shape(frames: Sequence[Frame]) -> Hand | None:
    shapes = [hand.shape if hand else None for _, hand in frames]
    return next((shape for shape in HANDS if 2 * shapes.count(shape) > len(shapes)), None)


class Referee:
    def __init__(self, timing: Timing) -> None:
        self._timing, self._swing = timing, Swing()
        self._frames: deque[Frame] = deque(maxlen=_MOST_FRAMES)
        self._now = -math.inf
        self._thrown: Throw | None = None  # the latest at the end of a swing
        self._opened_at = -math.inf  # when a fist last opened
        self._was_fist = False
        self._nearly_on_time: Throw | None = None
        self.shape: Hand | None = None  # that is clear as of the latest frame

    def see(self, now: float, hand: TrackedHand | None) -> None:
        self._now = now
        self._frames.append((now, hand))
        self._swing.see(now, hand)
        self.shape = self._clear_for(self._timing.steady, _is_sure) or self._clear_for(
            UNSURE_SECONDS, _is_likely
        )
        if self.shape is Hand.ROCK:
            self._was_fist = True
        elif self.shape and self._was_fist and self._clear_for(UNSURE_SECONDS, _is_sure):
            self._opened_at, self._was_fist = now - UNSURE_SECONDS, False

    @property
    def motion(self) -> Motion:
        return self._swing.motion

    @property
    def has_swung(self) -> bool:
        return len(self.motion.pumps) >= LEAST_PUMPS

    def own_throw(self) -> Throw | None:
        """At the end of the player's own swing."""
        shape = self.shape
        if shape is None or not self.has_swung:
            return None
        if shape is not Hand.ROCK:
            return self._throw(shape) if self._is_past_blur(shape) else None
        return self._throw(shape, is_held=True) if self._has_come_to_rest() else None

    def resting_throw(self, landed_at: float) -> Throw | None:
        """Once another player's swing has ended in a throw, this one's need not have been seen."""
        if self.shape is Hand.ROCK:
            is_down = not self.has_swung or self.motion.lift < LANDED_LIFT
            is_still = self._reach(0.1) < 0.1 * SWINGING_SPEED and not self._is_opening(Hand.ROCK)
            has_rested = is_down and is_still and self._now - landed_at >= LEAST_REST
            return self._throw(Hand.ROCK, is_held=True) if has_rested else None
        return self._throw(self.shape) if self.shape and self._is_past_blur(self.shape) else None

    def led_throw(self, pon_at: float) -> Throw | None:
        """On the game's beat. Call it for every frame, so that it sees a throw that comes early."""
        shape, wait = self.shape, self._timing.held_wait
        if wait is not None and self._now > pon_at + CHANT_ENDS:
            self._thrown = self.own_throw() or self._thrown
        if self._now < pon_at - ROUNDING:
            is_thrown = shape not in (None, Hand.ROCK) and self._has_opened(pon_at, BLUR_SECONDS)
            if shape and is_thrown and self._now > pon_at - NEARLY_ON_TIME:
                self._nearly_on_time = self._throw(shape)
            return None
        if self._nearly_on_time and shape is None and wait is not None:
            return self._nearly_on_time
        if wait is None:
            is_new = shape and shape is not self.shape_before(pon_at, self._timing.steady)
            return self._throw(shape) if shape and is_new else None
        if shape and shape not in (Hand.ROCK, self.shape_before(pon_at + CHANT_ENDS, 0.8)):
            return self._throw(shape) if self._is_past_blur(shape) else None
        if self._now < pon_at + wait - ROUNDING or self._last(0)[0][0] < pon_at - ROUNDING:
            return None
        if shape is None:  # a rock that landed on time stands, though the hand has gone since
            has_gone = not any(hand for _, hand in self._last(STILL_SECONDS))
            return self._thrown if has_gone and self._thrown and self._thrown.is_held else None
        if self._is_moving() or self._is_opening(shape):
            return None
        if shape is Hand.ROCK and self._threw_early(pon_at):
            return None
        return self._throw(shape, is_held=True)

    def changed_throw(self, held: Throw, locked_at: float) -> Throw | None:
        """Another shape, made where the held one was."""
        shape = self.shape
        if shape in (None, held.hand, Hand.ROCK) or not self._clear_for(0.1, _is_sure):
            return None
        assert shape
        then, now = self._last(0, until=locked_at + ROUNDING)[-1][1], self._frames[-1][1]
        is_in_place = then and now and now.hands_away(then) < 1
        return self._throw(shape) if is_in_place else None

    def has_held_still(self, seconds: float) -> bool:
        frames = self._last(seconds)
        if self.shape is None or not frames[0][1] or self._now - frames[0][0] < seconds - ROUNDING:
            return False
        is_swinging = any(self._now - stroke.landed_at < 1.1 for stroke in self.motion.pumps)
        return _usual_shape(frames) is self.shape and not is_swinging and self._reach(seconds) < 0.3

    def shape_before(self, moment: float, seconds: float) -> Hand | None:
        return _usual_shape(self._last(seconds, until=moment))

    def is_out_of_time(self, pon_at: float) -> bool:
        """With a slow camera or network, not before a slow throw has had its three frames."""
        if len(self._frames) < LEAST_FRAMES:
            return False
        has_had_frames = self._frames[-LEAST_FRAMES][0] >= pon_at + (self._timing.held_wait or 0)
        return has_had_frames and self._now >= pon_at + self._timing.void - ROUNDING

    def fault(self, pon_at: float) -> Fault:
        recent = self._last(0.6)
        if self._timing.held_wait is not None and self._threw_early(pon_at):
            return Fault.TOO_EARLY
        if sum(hand is not None for _, hand in recent) < len(recent) / 2:
            return Fault.HAND_LEFT if any(hand for _, hand in self._frames) else Fault.NO_HAND
        if self._timing.held_wait is None:
            return Fault.TOO_SLOW
        latest = recent[-1][1]
        if _usual_shape(recent) is Hand.ROCK and latest and latest.shape not in (None, Hand.ROCK):
            return Fault.TOO_LATE
        return Fault.MOVING if self._is_moving() else Fault.UNCLEAR

    def _last(self, seconds: float, until: float = math.inf) -> list[Frame]:
        """The fewest frames that span this long, and at least three."""
        frames: list[Frame] = []
        for frame in reversed(self._frames):
            if frame[0] < until:
                frames.append(frame)
                if len(frames) >= LEAST_FRAMES and frames[0][0] - frame[0] >= seconds - ROUNDING:
                    break
        return frames[::-1]

    def _clear_for(
        self, seconds: float, is_enough: Callable[[Sequence[Frame], int], bool]
    ) -> Hand | None:
        frames = self._last(seconds)
        first, last = frames[0][1], frames[-1][1]
        if len(frames) < LEAST_FRAMES or not first or not last or first.label != last.label:
            return None
        shape = last.shape
        return shape if shape and is_enough(frames, HANDS.index(shape)) else None

    def _has_opened(self, pon_at: float, seconds: float) -> bool:
        """From the chant's fist, into a shape that has lasted this long."""
        is_steady = self._clear_for(seconds, _is_likely) is self.shape
        return is_steady and self.shape_before(pon_at + CHANT_ENDS, 0.8) is Hand.ROCK

    def _threw_early(self, pon_at: float) -> bool:
        return pon_at + EARLIEST_THROW < self._opened_at < pon_at - UNSURE_SECONDS

    def _is_past_blur(self, shape: Hand) -> bool:
        motion = self.motion
        if not motion.pumps:
            return True
        has_landed = motion.fall and motion.lift < LANDED_LIFT and motion.fall.landed_at < self._now
        return bool(has_landed) or self._clear_for(BLUR_SECONDS, _is_likely) is shape

    def _has_come_to_rest(self) -> bool:
        """For longer than between its pumps, and at the bottom: a pause on top is no rock."""
        motion = self.motion
        if self._is_opening(Hand.ROCK) or motion.drift > LANDED_DRIFT:
            return False
        if not motion.fall or motion.lift > LANDED_LIFT:
            return motion.is_sideways and self._reach(LONGEST_REST) < 0.12
        rest = min(LONGEST_REST, max(LEAST_REST, *(pump.dwell + 0.08 for pump in motion.pumps)))
        return self._now - motion.fall.landed_at >= rest - ROUNDING

    def _is_opening(self, shape: Hand) -> bool:
        frames, own = self._last(STILL_SECONDS), HANDS.index(shape)
        rivals = [sum(hand.probs[:3]) - hand.probs[own] for _, hand in frames if hand]
        before = fmean(rivals[: len(rivals) // 2 or 1])
        return rivals[-1] > min(EMERGING_PROB, before + 0.1)

    def _is_moving(self) -> bool:
        if self.has_swung:  # however gently
            motion = self.motion
            since = self._now - motion.strokes[-1].landed_at
            return motion.drift > LANDED_DRIFT or since < (LEAST_REST if motion.fall else 0.9)
        frames = self._last(STILL_SECONDS)
        return self._reach(STILL_SECONDS) > SWINGING_SPEED * (frames[-1][0] - frames[0][0])

    def _reach(self, seconds: float) -> float:
        """Not the net distance: at the turn of a swing a hand ends where it began."""
        hands = [hand for _, hand in self._last(seconds) if hand]
        if not hands:
            return 0
        xs, ys = zip(*(hand.centre for hand in hands), strict=True)
        return math.hypot(max(xs) - min(xs), max(ys) - min(ys)) / fmean(hand.size for hand in hands)

    def _throw(self, shape: Hand, *, is_held: bool = False) -> Throw:
        shown_at, misses = self._now, 0
        for at, hand in reversed(self._frames):
            misses = 0 if hand and hand.shape is shape else misses + 1
            if misses > 1:
                break
            shown_at = shown_at if misses else at
        return Throw(shape, shown_at, is_held)
