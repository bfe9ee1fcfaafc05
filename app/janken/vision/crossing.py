"""Two hands that have crossed may have come out with each other's ids. Their colours tell."""

import itertools
from collections.abc import Sequence

import numpy as np

from janken.vision.arrays import Picture
from janken.vision.boxes import SAME_HAND_COVER, SAME_HAND_IOU, nms, overlaps
from janken.vision.detection import Detection, boxes_of
from janken.vision.track import Track

PLAIN_OBJECTNESS = 0.55
TOUCHING_IOU = 0.02
BESIDE = 1.3  # hand sizes. Two hands that were lost farther apart have not crossed
CLEAR_LEAD = 0.08  # by which the swapped colours must fit, beyond twice as well


def holds_two_hands(box: Detection, proposals: Sequence[Detection]) -> bool:
    """As they part, the refiner's box can grow to hold both."""
    plain = [proposal for proposal in proposals if proposal.objectness >= PLAIN_OBJECTNESS]
    if len(plain) < 2:
        return False
    (iou,), (covered,) = overlaps(box.box_xyxy[None], boxes_of(plain))
    inside = boxes_of(plain)[(covered > SAME_HAND_COVER) & (iou < SAME_HAND_IOU)]
    return len(nms(inside, np.zeros(len(inside)))) > 1


def sort_out_crossings(tracks: Sequence[Track], frame: Picture) -> None:
    """Also notes the colour of each hand that is clear of the others, for the next time."""
    if len(tracks) < 2:
        return
    boxes = boxes_of([track.hand for track in tracks])
    touching = np.count_nonzero(overlaps(boxes, boxes)[0] > TOUCHING_IOU, axis=1)
    clear = [t for t, n in zip(tracks, touching, strict=True) if n == 1 and not t.missed_frames]
    for a, b in itertools.combinations(clear, 2):
        if b.number not in a.hidden_beside and a.number not in b.hidden_beside:
            continue
        own = a.colour_change(a.hand, frame) + b.colour_change(b.hand, frame)
        swapped = a.colour_change(b.hand, frame) + b.colour_change(a.hand, frame)
        if own > 2 * swapped + CLEAR_LEAD and a.colour and b.colour:
            a.number, b.number, a.colour, b.colour = b.number, a.number, b.colour, a.colour
    for track in tracks:
        if track in clear:
            track.hidden_beside.clear()
            track.note_colour(frame)
        else:
            near = [t for t in tracks if track.hands_away(t.hand, track.seen_at) < BESIDE]
            track.hidden_beside |= {other.number for other in near}
