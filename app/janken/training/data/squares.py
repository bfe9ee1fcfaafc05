"""Training pictures for the refiner: a square about a hand, or about something else."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from janken.hands import CLASSES
from janken.training.data import collage, pasting
from janken.training.data.camera_effects import camera_effects
from janken.training.data.corpus import Corpus, Hands
from janken.training.data.scenes import plain_room, some_room, vacated, view_of, wide_turn_chance
from janken.training.data.store import boxes_around
from janken.training.recipe import Augment, Mix
from janken.vision.arrays import Floats, Picture
from janken.vision.boxes import areas, clip_to
from janken.vision.framing import expose_for_middle
from janken.vision.spec import RefinerSpec

ROCK, PAPER, NO_HAND = CLASSES.index("rock"), CLASSES.index("paper"), len(CLASSES)
POOLS = ("rendered", "crops", "scene_hands", "cutouts")


@dataclass
class Square:
    picture: Picture
    label: int
    box: Floats | None = None
    joints: Floats | None = None


class Squares:
    def __init__(self, corpus: Corpus, spec: RefinerSpec) -> None:
        self._corpus, self._side, self._margin = corpus, spec.side, spec.margin
        self._pools: list[Hands] = [getattr(corpus, name) for name in POOLS]
        shares = np.array([getattr(Mix, name) * bool(getattr(corpus, name)) for name in POOLS])
        self._cumulative = np.cumsum(shares / shares.sum() * (1 - Mix.no_hand))
        self._hard_negatives = [
            (scene, box)
            for scene in corpus.scenes
            if scene.hard_negatives is not None
            for box in scene.hard_negatives
        ]

    def draw(self, rng: Generator) -> Square:
        pool = int(self._cumulative.searchsorted(rng.random()))
        square = self._hand(rng, self._pools[pool]) if pool < len(POOLS) else self._no_hand(rng)
        if rng.random() < Augment.low_resolution_chance:
            small = (round(self._side * rng.uniform(0.33, 0.7)),) * 2
            square.picture = cv2.resize(cv2.resize(square.picture, small), (self._side,) * 2)
        square.picture = camera_effects(rng, square.picture, self._side / self._margin)
        if rng.random() < Augment.cut_by_edge_chance:
            self._cut_by_frame_edge(rng, square)
        square.picture = expose_for_middle(square.picture)
        return square

    def _cut_by_frame_edge(self, rng: Generator, square: Square) -> None:
        box = np.array([0.12, 0.12, 0.88, 0.88]) * self._side if square.box is None else square.box
        for edge in rng.choice(4, 1 + (rng.random() < 0.25), p=[0.22, 0.16, 0.22, 0.4]):
            at = box[edge] + (box[(edge + 2) % 4] - box[edge]) * (rng.random() ** 1.5 * 0.42 - 0.1)
            box = collage.cut_by_frame_edge(square.picture, box, int(edge), at)
        square.box = None if square.box is None else box

    def _framing(
        self, rng: Generator, turn: Floats, outline: Floats, *, with_forearm: float
    ) -> tuple[Floats, float]:
        """As well centred as the YOLO's box, or at times as badly as last frame's."""
        error = 0.13 if rng.random() < Augment.loose_framing_chance else 0.045
        size = self._side / self._margin * min(np.exp(rng.normal(0, 2 * error)), 1.4)
        spot = self._side * (0.5 + rng.normal(0, error, 2).clip(-0.24, 0.24))
        if rng.random() < with_forearm:  # the box took in too much, and has to shrink
            size *= rng.uniform(0.4, 0.65)
            spot = rng.uniform(0.6 * size, self._side - 0.6 * size, 2)
        return collage.fitting(turn, outline, size, spot), size

    def _background(self, rng: Generator) -> Picture:
        for _ in range(20):
            view = some_room(rng, self._corpus, self._side, (0.2, 1))
            if not self._shows_a_hand(view.boxes):
                return view.picture
        return plain_room(rng, self._side).picture

    def _person(self, rng: Generator, size: float) -> Picture:
        if not self._corpus.scene_hands:
            return self._background(rng)
        spot = self._side / 2 + size * rng.normal([0, -0.1], 0.2)
        return vacated(rng, self._corpus, self._side, size * rng.uniform(0.7, 1.2), spot).picture

    def _skin(self, rng: Generator) -> Picture | None:
        real = self._corpus.crops or self._corpus.scene_hands
        return pasting.skin_of(*real.pick(rng)) if real else None

    def _shows_a_hand(self, boxes: Floats) -> bool:
        seen = areas(clip_to(boxes, (self._side, self._side)))
        return bool(((seen > 0.3 * areas(boxes)) & (seen > 0.03 * self._side**2)).any())

    def _hand(self, rng: Generator, pool: Hands) -> Square:
        is_level = pool is self._corpus.rendered and rng.random() < 0.18
        example, hand = pool.pick_level(rng) if is_level else pool.pick(rng)
        label = int(example.labels[hand])
        if example.joints is None:
            turn = collage.random_turn(
                rng, wide_turn_chance(label), 0.35 if label == PAPER else 0.15
            )
            if label == PAPER and rng.random() < 0.2:
                turn = collage.flattened(rng, example.outlines[hand])
        else:
            turn = collage.random_turn(rng, 0.06)
        matrix, size = self._framing(
            rng, turn, example.outlines[hand], with_forearm=0.2 if is_level else 0.05
        )
        square = Square(example.stored.read(), label)
        square.box = boxes_around(collage.moved(example.outlines[hand], matrix))
        if pool is self._corpus.crops:
            square.picture = self._set_into_room(rng, square.picture, matrix)
        elif pool is self._corpus.scene_hands:
            square.picture = collage.warp(square.picture, matrix, self._side)
        else:
            on_a_person = rng.random() < (0.4 if label == ROCK else 0.1)
            room = self._person(rng, size) if on_a_person else self._background(rng)
            square.picture = pasting.paste_hand(
                rng, room, square.picture, matrix, size, self._skin(rng)
            )
        if example.joints is not None:
            square.joints = collage.moved(example.joints, matrix)
        return square

    def _set_into_room(self, rng: Generator, crop: Picture, matrix: Floats) -> Picture:
        """A crop has no margin, so its edge fades into a room of the same colour."""
        size = (self._side, self._side)
        smeared = cv2.warpAffine(crop, matrix, size, borderMode=cv2.BORDER_REPLICATE)
        inside = cv2.warpAffine(np.full(crop.shape[:2], 255, np.uint8), matrix, size)
        room, detail = self._background(rng), rng.uniform(0.2, 0.9)
        room = cv2.addWeighted(room, detail, cv2.blur(room, (31, 31)), -detail, 128)
        around = cv2.addWeighted(cv2.blur(smeared, (21, 21)), 1, room, 1, -128)
        weight = (cv2.blur(inside, (9, 9)) * np.float32(2 / 255)).clip(0, 1)
        return cv2.blendLinear(smeared, around, weight, 1 - weight)

    def _no_hand(self, rng: Generator) -> Square:
        chance = rng.random()
        if 0.9 < chance <= 0.95 and self._corpus.scene_hands:
            return Square(self._part_of_a_hand(rng), NO_HAND)
        if 0.83 < chance <= 0.9:
            picture = self._person(rng, self._side * rng.uniform(0.5, 0.9))
        elif chance < Mix.mined and self._hard_negatives:
            picture = self._hard_negative(rng)
        else:
            picture = self._background(rng)
        if chance > 0.95 and self._corpus.rendered:
            example, _ = self._corpus.rendered.pick(rng)
            arm = pasting.without_hand(example.stored.read(), example.outlines[0])
            middle = np.array(arm.shape[1::-1]) / 2
            linear = collage.random_turn(rng, 1) * rng.uniform(0.7, 1.8)
            matrix = collage.placing(linear, middle, np.full(2, self._side / 2))
            picture = pasting.paste_hand(rng, picture, arm, matrix, self._side, self._skin(rng))
        elif rng.random() < 0.2 and self._corpus.crops:  # the same seam must not mean "a hand"
            width, height = (self._side * rng.uniform(0.45, 0.85, 2)).astype(int)
            patch = cv2.getRectSubPix(picture, (width, height), (self._side / 2,) * 2)
            middle = np.array([width, height]) / 2
            matrix = collage.placing(
                collage.random_turn(rng, 0.5), middle, np.full(2, self._side / 2)
            )
            picture = self._set_into_room(rng, patch, matrix)
        return Square(picture, NO_HAND)

    def _part_of_a_hand(self, rng: Generator) -> Picture:
        """So that a finger or a knuckle does not get a box of its own."""
        example, hand = self._corpus.scene_hands.pick(rng)
        outline = example.outlines[hand]
        spot = outline.mean(0) + (rng.choice(outline) - outline.mean(0)) * rng.uniform(0.7, 1.1)
        zoom = self._side / np.ptp(outline, axis=0).max() * rng.uniform(2.4, 3.6)
        matrix = collage.placing(
            collage.random_turn(rng, 0.5) * zoom, spot, np.full(2, self._side / 2)
        )
        return collage.warp(example.stored.read(), matrix, self._side)

    def _hard_negative(self, rng: Generator) -> Picture:
        example, box = self._hard_negatives[rng.integers(len(self._hard_negatives))]
        corners = box[[0, 1, 2, 1, 2, 3, 0, 3]]
        matrix, _ = self._framing(
            rng, collage.random_turn(rng, 0.25), corners.reshape(4, 2), with_forearm=0
        )
        view = view_of(example, matrix, self._side)
        return self._background(rng) if self._shows_a_hand(view.boxes) else view.picture
