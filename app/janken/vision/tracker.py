"""Finds the hands in video, and gives each one id for as long as it stays in view.

The refiner follows known hands in every frame. The YOLO sweeps the whole frame now and then, and
at once when there is no hand to follow, one has just been lost, or one has changed its shape.
"""

import itertools
import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from janken.hands import Observation, TrackedHand
from janken.vision.arbitration import Arbitration
from janken.vision.arrays import Picture
from janken.vision.boxes import SAME_HAND_IOU, are_one_hand, nms, overlaps
from janken.vision.crossing import holds_two_hands, sort_out_crossings
from janken.vision.detection import UNIFORM, Detection, boxes_of, decide
from janken.vision.detector import MOST_HANDS, CascadeDetector
from janken.vision.scenery import Scenery
from janken.vision.second_core import SecondCore
from janken.vision.stillness import Stillness
from janken.vision.track import Track

SWEEP_SECONDS = 0.201  # so that a new hand is found within 200 ms
DOZING_SECONDS = 0.6  # between sweeps for small hands in an empty room, which cost ten times more
IDLE_FPS, STILL_FPS = 15, 5  # enough for a mirror, and enough to notice that somebody has come
FAR_ZOOMS = (3, 1)  # of a sweep for small hands too, the slowest first
FAINT_OBJECTNESS = 0.12
UNSEEN_DECAY = 0.5  # what is left of a hand's objectness after a sweep that does not see it
# A swinging hand blurs, or leaves the picture. It is kept this long, and at least this many frames.
REMEMBERED_SECONDS = 0.9
REMEMBERED_FRAMES = 3
SEARCHED_SECONDS = 0.7  # for this long after a loss, every frame is searched
MOST_SEARCHES = 3
UNSURE_SECONDS = 0.8  # the longest that a box is followed under the threshold
FARTHEST_MOVE = 1.8  # hand sizes
PLAIN_SCORE = 0.88  # a box so sure is a hand, however still it has been

type Sweep = Callable[[], list[list[Detection]]]  # gives the proposals at each zoom


class Tracker:
    """All the work that the game does on a frame."""

    def __init__(
        self, detector: CascadeDetector, *, far: bool = False, idles: bool = False
    ) -> None:
        """With `far` it also finds small hands. With `idles` it saves work in an empty room."""
        self.detector = detector
        self._is_far, self._idles = far, idles
        self._arbitration = Arbitration(detector)
        self._scenery, self._stillness = Scenery(), Stillness()
        self._second_core = SecondCore(is_used=far)  # for one hand it is not worth waking
        self._tracks: list[Track] = []
        self._numbers = itertools.count(1)
        self._size_wh = (0, 0)
        self._swept_at = self._read_at = -math.inf

    @property
    def wanted_fps(self) -> int:
        """The frames a second that are enough for now, or 0 for all that there are."""
        return (STILL_FPS if self._stillness.is_still else IDLE_FPS) if self._idles else 0

    def warm_up(self) -> None:
        """Opening the arbiter takes several frames' time, which must not fall on a throw."""
        self.detector.open_arbiter()

    def read(self, frame: Picture, captured_at: float) -> Observation:
        """For the game: lengths are in frame heights."""
        height, width = frame.shape[:2]
        hands = tuple(
            TrackedHand(
                number,
                tuple(edge / height for edge in h.box_xyxy.tolist()),
                tuple(h.probs),
                h.label,
                h.score,
            )
            for number, h in self.follow(frame, captured_at).items()
        )
        return Observation(captured_at, hands, width / height)

    def follow(self, frame: Picture, now: float) -> dict[int, Detection]:
        """The hands in this frame by their ids, the surest first."""
        self._resize_to((frame.shape[1], frame.shape[0]))
        if self._idles:
            self._stillness.see(frame, now)
        self._tracks = [
            track
            for track in self._tracks
            if now - track.seen_at <= REMEMBERED_SECONDS or track.missed_frames < REMEMBERED_FRAMES
        ]
        sweep = self._begin_sweep(frame, now) if self._is_sweep_due(now) else None
        self._refine_known(frame, now)
        self._look_for_more(frame, now, sweep)
        self._arbitration.settle_followed(frame, self._visible, now)
        for track in self._visible:
            track.sure_at = (
                now if track.hand.score >= self.detector.spec.threshold else track.sure_at
            )
        self._tracks = [
            track
            for track in self._tracks
            if track.missed_frames or now - track.sure_at <= UNSURE_SECONDS
        ]
        self._read_at = now
        least = self._least_followed
        found = sorted(self._visible, key=lambda track: -track.hand.score)[:MOST_HANDS]
        return {track.number: track.hand for track in found if track.hand.score >= least}

    @property
    def _visible(self) -> list[Track]:
        return [track for track in self._tracks if not track.missed_frames]

    @property
    def _least_followed(self) -> float:
        spec = self.detector.spec
        return min(spec.rule.follow_threshold, spec.threshold)

    @property
    def _least_proposed(self) -> float:
        """A faint proposal is enough where a hand was lost."""
        spec = self.detector.spec
        usual = spec.proposal_threshold
        return min(usual, FAINT_OBJECTNESS) if spec.refiner and self._tracks else usual

    def _resize_to(self, size_wh: tuple[int, int]) -> None:
        if size_wh != self._size_wh:
            for track in self._tracks:
                scale = np.tile(np.divide(size_wh, self._size_wh), 2)
                track.hand = replace(track.hand, box_xyxy=track.hand.box_xyxy * scale)
                track.missed_frames += 1
            self._size_wh = size_wh

    def _refine_known(self, frame: Picture, now: float) -> None:
        detector = self.detector
        found: list[tuple[Track, Detection]] = []
        tracks = self._visible if detector.networks.refiner else []
        hands = self._second_core.map(
            lambda track: detector.refine(frame, track.next_square_about(now), track.votes), tracks
        )
        for track, hand in zip(tracks, hands, strict=True):
            hand = track.without_stale_votes(hand, detector.spec)
            if hand.score >= self._least_followed:
                found.append((track, hand))
        for track in self._tracks:
            track.missed_frames += 1
        if len(found) > 1:  # of two tracks on one hand, the one that it fits best keeps it
            fits = np.array([-track.misfit(hand, frame, now) for track, hand in found])
            found = [found[i] for i in nms(boxes_of([hand for _, hand in found]), fits)]
        for track, hand in found:
            track.move_to(hand, now)

    def _begin_sweep(self, frame: Picture, now: float) -> Sweep:
        self._swept_at = now
        is_asleep = self._idles and self._stillness.is_still
        zooms = () if is_asleep else FAR_ZOOMS if self._is_far else (1,)
        propose = partial(self.detector.propose, frame, self._least_proposed)
        sweep = self._second_core.begin(propose, zooms)
        if self._is_far:
            self._scenery.remember(frame)
        return sweep

    def _look_for_more(self, frame: Picture, now: float, sweep: Sweep | None) -> None:
        just_lost = [
            track
            for track in self._tracks
            if track.missed_frames and now - track.sure_at <= SEARCHED_SECONDS
        ]
        if not sweep and self._needs_early_sweep(frame, now, has_lost=bool(just_lost)):
            sweep = self._begin_sweep(frame, now)
        if sweep and (found := sweep()):
            self._take_in(frame, [*itertools.chain(*found)], now, is_sweep=True)
            sort_out_crossings(self._tracks, frame)
        elif just_lost:
            search = partial(self.detector.propose_near, frame, least=self._least_proposed)
            boxes = [track.predicted_box(now) for track in just_lost[:MOST_SEARCHES]]
            proposals = [p for near in self._second_core.map(search, boxes) for p in near[:2]]
            self._take_in(frame, proposals, now, is_sweep=False)

    def _is_sweep_due(self, now: float) -> bool:
        is_dozing = self._idles and self._is_far and not self._tracks
        pause = DOZING_SECONDS if is_dozing else SWEEP_SECONDS
        return 2 * now - self._read_at - self._swept_at > pause  # by the next frame

    def _needs_early_sweep(self, frame: Picture, now: float, *, has_lost: bool) -> bool:
        is_blind = not (self._visible or self._idles)
        if self._is_far:  # such a sweep takes most of a frame's time
            if is_blind:
                self._stillness.see(frame, now)
            return is_blind and (has_lost or self._stillness.has_just_changed)
        return is_blind or has_lost or any(track.awaits_vote for track in self._visible)

    def _take_in(
        self, frame: Picture, proposals: list[Detection], now: float, *, is_sweep: bool
    ) -> None:
        detector, usual = self.detector, self.detector.spec.proposal_threshold
        for track in self._visible:
            if holds_two_hands(track.hand, proposals):
                track.missed_frames += 1
        lost, visible = [t for t in self._tracks if t.missed_frames], self._visible
        proposals.sort(key=lambda proposal: -proposal.objectness)
        iou, covered = overlaps(boxes_of([track.hand for track in visible]), boxes_of(proposals))
        for track, is_same in zip(visible, iou > SAME_HAND_IOU, strict=True):
            if is_sweep:
                self._renew(track, proposals[is_same.argmax()] if is_same.any() else None)
        is_known = np.asarray(are_one_hand(iou, covered).any(0))
        new = [
            proposal
            for proposal, known in zip(proposals, is_known, strict=True)
            if not known
            and (
                proposal.objectness >= usual
                or any(track.hands_away(proposal, now) < FARTHEST_MOVE for track in lost)
            )
        ]
        if new:
            known = [track.hand for track in visible]
            found = self._second_core.map(lambda one: detector.confirm(frame, [one])[0], new)
            found = self._without_scenery(frame, found)
            found = self._arbitration.settle_found(frame, found, known, now)
            self._adopt(frame, found, lost, now)

    def _without_scenery(self, frame: Picture, found: list[Detection]) -> list[Detection]:
        """A search for small hands finds many small things that pass for one."""
        is_doubtful = [FAINT_OBJECTNESS < hand.score < PLAIN_SCORE for hand in found]
        if not (self._is_far and any(is_doubtful)):
            return found
        is_scenery = np.array(is_doubtful)
        is_scenery[is_doubtful] = self._scenery.holds(frame, boxes_of(found)[is_doubtful])
        return list(itertools.compress(found, ~is_scenery))

    def _renew(self, track: Track, proposal: Detection | None) -> None:
        """A hand that the YOLO keeps missing fades, so that a false box cannot linger."""
        faded = max(UNSEEN_DECAY * track.votes.objectness, track.least_objectness)
        votes = replace(
            track.votes,
            objectness=max(faded, proposal.objectness) if proposal else faded,
            yolo=proposal.probs if proposal else UNIFORM,
        )
        track.revote(decide(track.hand.box_xyxy, votes, self.detector.spec))

    def _adopt(self, frame: Picture, found: list[Detection], lost: list[Track], now: float) -> None:
        """Each hand goes to the nearest lost track, or starts a new one if it is sure enough."""
        detector, known = self.detector, boxes_of([track.hand for track in self._visible])
        hands = detector.best(found, self._least_followed)
        is_double = np.asarray(are_one_hand(*overlaps(boxes_of(hands), known)).any(1))
        unclaimed = {i: hand for i, hand in enumerate(hands) if not is_double[i]}
        pairs = sorted(
            (track.misfit(hand, frame, now) + 0.1 * min(track.missed_frames, 3), index, place)
            for index, hand in unclaimed.items()
            for place, track in enumerate(lost)
            if track.hands_away(hand, now) < FARTHEST_MOVE
        )
        for _, index, place in pairs:
            if index in unclaimed and (track := lost[place]).missed_frames:
                track.rejoin(unclaimed.pop(index), now)
        for hand in unclaimed.values():
            if hand.score >= detector.spec.threshold:
                self._tracks.append(Track(next(self._numbers), hand, now))
