"""`run.json`: what a run was started with, so that only the same run resumes its checkpoints."""

import ast
import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from janken.datasets.outputs import RUN_RECORD
from janken.datasets.records import LabelledPhoto
from janken.errors import InputError
from janken.files import write_atomically
from janken.training.model import Model

FORMAT = 2
# Those that shape the training. A run may be resumed under another threshold.
MODEL_FIELDS = (
    *("arch", "classes", "anchors", "strides", "input_wh", "mean", "std"),
    *("box_encoding", "class_activation"),
)
REFINER_FIELDS = ("side", "margin")


@dataclass(frozen=True)
class RunRecord:
    model: dict[str, Any]
    options: dict[str, Any]
    labels: str  # a digest of the training photos' names and labels
    weights: str | None  # a digest of the tensors that a fine-tune starts from
    keeps_copies_together: bool  # when it picks its own held-out photos

    def difference_from(self, earlier: RunRecord) -> str | None:
        for now, then in ((self.model, earlier.model), (self.options, earlier.options)):
            if changed := [name for name in then if now.get(name) != then[name]]:
                return ", ".join(changed)
        if self.weights and earlier.weights and self.weights != earlier.weights:
            return "the --weights that it started from"
        return "the photos or their labels" if self.labels != earlier.labels else None

    def write(self, folder: Path) -> None:
        fields = {"format": FORMAT} | asdict(self)
        write_atomically(folder / RUN_RECORD, json.dumps(fields, indent=1).encode())


def _plain(fields: Mapping[str, Any]) -> dict[str, Any]:
    """As JSON gives them back: with lists for tuples."""
    return json.loads(json.dumps(fields))


def _model_fields(spec: Mapping[str, Any], refiner: Mapping[str, Any] | None) -> dict[str, Any]:
    kept = refiner and {name: refiner[name] for name in REFINER_FIELDS}
    return _plain({name: spec[name] for name in MODEL_FIELDS} | {"refiner": kept})


def digest_of_weights(model: Model) -> str:
    digest = hashlib.sha256()
    for tensor in model.state_dict().values():
        digest.update(tensor.cpu().numpy().tobytes())
    return digest.hexdigest()


def record_of(
    model: Model,
    options: Mapping[str, Any],
    archives: Sequence[Sequence[LabelledPhoto]],
    weights: str | None,
    keeps_copies_together: bool,
) -> RunRecord:
    spec = asdict(model.spec)
    labels = [(p.path.name, p.labels, p.boxes_xyxy) for photos in archives for p in photos]
    digest = hashlib.sha256(repr(labels).encode()).hexdigest()
    fields = _model_fields(spec, spec["refiner"])
    return RunRecord(fields, _plain(options), digest, weights, keeps_copies_together)


def _from_repr(node: ast.expr) -> Any:
    if isinstance(node, ast.Call):
        return {field.arg: _from_repr(field.value) for field in node.keywords}
    return ast.literal_eval(node)


def _from_format_1(stored: Mapping[str, str]) -> RunRecord:
    """It held the repr() of two dataclasses, which are parsed here and never run."""
    spec, options = (
        _from_repr(ast.parse(stored[k], mode="eval").body) for k in ("model", "recipe")
    )
    model = _model_fields(spec, spec.get("second_look") or spec.get("refiner"))
    return RunRecord(model, _plain(options), stored["labels"], None, keeps_copies_together=False)


def resumable_record(folder: Path) -> RunRecord | None:
    """That of the run whose checkpoints are in the folder, if there are any."""
    if not any(folder.glob("*.checkpoint")):
        return None
    file = folder / RUN_RECORD
    try:
        stored = json.loads(file.read_bytes())
        if (version := stored.pop("format", 1)) > FORMAT:
            raise InputError(f"{file}: written by a newer Janken; upgrade, or name another --out")
        record = _from_format_1(stored) if version == 1 else RunRecord(**stored)
        return replace(record, model=dict(record.model), options=dict(record.options))
    except (
        FileNotFoundError,
        ValueError,
        SyntaxError,
        KeyError,
        TypeError,
        AttributeError,
    ) as error:
        raise InputError(f"{file}: missing or damaged; add --force to start over") from error
