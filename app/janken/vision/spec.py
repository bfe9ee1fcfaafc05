"""What a weights file says about itself. `docs/weights.md` describes each field."""

import json
import math
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Literal

from janken.errors import InputError
from janken.hands import CLASSES

FORMAT_VERSION = 3
METADATA_KEY = "janken"
REFINER_FIELD = "second_look"  # the refiner's name in stored files
REFINER_KEY = f"{METADATA_KEY}.{REFINER_FIELD}"


@dataclass(frozen=True)
class RefinerSpec:
    side: int  # of its square input
    margin: float  # that square's side in the frame, over the box's longer side
    proposal_threshold: float  # the objectness that earns a box a refiner


@dataclass(frozen=True)
class LabelRule:
    """How scores become a label. The defaults are what format 1 meant."""

    clear_prob: float = 0.6  # a hand whose likeliest class is under this is `other`
    yolo_vote: float = 0.4  # the weight of the YOLO's log-probabilities, beside the refiner's 1
    objectness_weight: float = 0.35  # the power to which objectness enters the score
    follow_threshold: float = 0.5  # the least score of a hand that is already followed


@dataclass(frozen=True)
class ArbiterSpec:
    file: str  # its name, beside these weights or among the shipped ones
    side: int  # of its square input
    # It is asked about a box that scores `least_score`, unless the box scores `sure_score` and one
    # throw has `sure_prob`.
    least_score: float
    sure_score: float
    sure_prob: float
    # Once it has answered: the weight of its log-probabilities, and the power of objectness.
    vote: float
    objectness_weight: float


@dataclass(frozen=True)
class ModelSpec:
    arch: str
    classes: tuple[str, ...]
    anchors: tuple[tuple[tuple[float, float], ...], ...]  # per scale, width and height in pixels
    strides: tuple[int, ...]
    input_wh: tuple[int, int]
    mean: tuple[float, float, float]  # of RGB in 0..255
    std: tuple[float, float, float]
    box_encoding: Literal["classic", "scaled"]
    class_activation: Literal["sigmoid", "softmax"]
    threshold: float
    refiner: RefinerSpec | None = None
    rule: LabelRule = LabelRule()
    arbiter: ArbiterSpec | None = None

    @property
    def proposal_threshold(self) -> float:
        return self.refiner.proposal_threshold if self.refiner else self.threshold

    def at_size(self, input_wh: tuple[int, int]) -> ModelSpec:
        """For training at another input size: the anchors grow with the hands."""
        k = math.sqrt(math.prod(input_wh) / math.prod(self.input_wh))
        anchors = tuple(tuple((w * k, h * k) for w, h in scale) for scale in self.anchors)
        return replace(self, input_wh=input_wh, anchors=anchors)

    def to_metadata(self) -> dict[str, str]:
        fields = asdict(self)
        fields[REFINER_FIELD] = fields.pop("refiner")
        return {METADATA_KEY: json.dumps({"format": FORMAT_VERSION} | fields)}

    @staticmethod
    def from_metadata(metadata: dict[str, str], file: Path) -> ModelSpec:
        if METADATA_KEY not in metadata:
            raise InputError(f"{file}: not Janken weights: it has no '{METADATA_KEY}' metadata")
        try:
            fields = json.loads(metadata[METADATA_KEY])
            if (version := fields.pop("format")) > FORMAT_VERSION:
                raise InputError(
                    f"{file}: weights format {version} is newer than this Janken reads "
                    f"({FORMAT_VERSION}); upgrade Janken"
                )
            refiner = fields.pop(REFINER_FIELD)
            rule, arbiter = fields.pop("rule", {}), fields.pop("arbiter", None)
            tuples = {name: _frozen(value) for name, value in fields.items()}
            spec = ModelSpec(
                **tuples,
                refiner=refiner and RefinerSpec(**refiner),
                rule=LabelRule(**rule),
                arbiter=arbiter and ArbiterSpec(**arbiter),
            )
            if unknown := set(spec.classes) - set(CLASSES):
                raise ValueError(f"unknown classes {sorted(unknown)}")
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{file}: its metadata is damaged: {error}") from error
        return spec


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
