"""A whole training run: its folder, its stages in turn, and its report."""

import hashlib
import json
import re
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from tqdm import tqdm

from janken.datasets import report
from janken.datasets.evaluation import evaluate
from janken.datasets.opening import thinned
from janken.datasets.records import LabelledPhoto
from janken.errors import InputError
from janken.training.data.corpus import Corpus, load_corpus
from janken.training.data.mining import with_hard_negatives
from janken.training.data.store import Example
from janken.training.export import playable
from janken.training.hardware import Hardware
from janken.training.loop import LossRow, Trainer
from janken.training.losses import ClassicWeights
from janken.training.model import Model
from janken.training.recipe import Schedule
from janken.training.stages import Stage, refiner_stage, yolo_stage
from janken.vision.detector import CascadeDetector

MOST_SEEN_REPORTED = 300
THRESHOLD = re.compile(r" threshold=[\d.]+")  # in a spec; a run may be resumed under another


@dataclass(frozen=True)
class RunOptions:
    batch: int
    rendered: int = 0
    seed: int = 0
    classic: ClassicWeights | None = None
    learning_rate: float | None = None
    is_fine_tuning: bool = False
    augments: bool = True
    freezes_trunk: bool = False


class Run:
    def __init__(self, model: Model, options: RunOptions, folder: Path, hardware: Hardware) -> None:
        self._model, self._options, self._folder, self._hardware = model, options, folder, hardware
        self._losses: dict[str, list[LossRow]] = {}

    def claim_folder(self, archives: Sequence[Sequence[LabelledPhoto]], start_over: bool) -> None:
        """Checkpoints are resumed only by a run of the same model, options and labels."""
        labels = [(p.path.name, p.labels, p.boxes_xyxy) for photos in archives for p in photos]
        identity = {
            "model": repr(self._model.spec),
            "recipe": repr(self._options),
            "labels": hashlib.sha256(repr(labels).encode()).hexdigest(),
        }
        file, checkpoints = self._folder / "run.json", list(self._folder.glob("*.checkpoint"))
        if checkpoints and not start_over:
            earlier = file.read_text(encoding="utf-8") if file.exists() else ""
            if THRESHOLD.sub("", earlier) != THRESHOLD.sub("", json.dumps(identity)):
                raise InputError(
                    f"{self._folder}: holds a run with other data or settings; to carry it on, "
                    "repeat its command; else name another --out, or add --force to start over"
                )
        elif self._hardware.rank == 0:
            self._folder.mkdir(parents=True, exist_ok=True)
            for checkpoint in checkpoints:
                checkpoint.unlink()
            file.write_text(json.dumps(identity), encoding="utf-8")
        self._hardware.wait_for_all()

    def train(self, archives: Sequence[Sequence[LabelledPhoto]], epochs: int) -> None:
        model, options = self._model, self._options
        if options.freezes_trunk:
            model.freeze_trunk()
        # In the run's folder, because a temporary one is often held in memory.
        with tempfile.TemporaryDirectory(prefix=".photos-", dir=self._folder) as scratch:
            corpus = load_corpus(archives, self._rendered(), Path(scratch))
            if not (corpus.scene_hands or corpus.cutouts or corpus.rendered):
                raise InputError(
                    "there is no boxed hand to train on: add photos with boxes, or --rendered"
                )
            yolo = yolo_stage(model, corpus, options.batch, options.classic, options.augments)
            self._fit(self._trainer(yolo), epochs, epochs)
            if model.refiner:
                self._train_refiner(corpus, epochs)

    def _train_refiner(self, corpus: Corpus, epochs: int) -> None:
        model, batch = self._model, round(self._options.batch * Schedule.refiner_batch)
        trainer = self._trainer(refiner_stage(model, corpus, batch))
        for done in range(0, epochs, Schedule.mine_every):
            until = min(epochs, done + Schedule.mine_every)
            if trainer.step < self._steps(trainer.stage, until):
                mined = with_hard_negatives(corpus, CascadeDetector(playable(model)))
                trainer.stage = refiner_stage(model, mined, batch)
                self._fit(trainer, until, epochs)

    def _rendered(self) -> list[Example]:
        if not self._options.rendered:
            return []
        from janken.training.data.rendered import rendered_hands  # only this needs OpenGL

        if self._hardware.is_first_on_machine:
            rendered_hands(self._folder / "rendered", self._options.rendered)
        self._hardware.wait_for_all()
        return rendered_hands(self._folder / "rendered", self._options.rendered)

    def _trainer(self, stage: Stage) -> Trainer:
        options, hardware = self._options, self._hardware
        torch.manual_seed(options.seed + hardware.rank)
        rate = options.learning_rate or stage.learning_rate * (
            Schedule.fine_tuning_rate if options.is_fine_tuning else 1
        )
        trainer = Trainer(
            stage, hardware, options.seed, rate, fixed_statistics=options.is_fine_tuning
        )
        if self._checkpoint(stage).exists():
            trainer.resume(self._checkpoint(stage))
            print(f"resuming {stage.name} from step {trainer.step}", file=sys.stderr)
        self._losses[stage.name] = trainer.losses
        return trainer

    def _checkpoint(self, stage: Stage) -> Path:
        return self._folder / f"{stage.name}.checkpoint"

    def _steps(self, stage: Stage, epochs: int) -> int:
        return epochs * -(-stage.steps_per_epoch // self._hardware.processes)

    def _fit(self, trainer: Trainer, until_epoch: int, epochs: int) -> None:
        stage, checkpoint = trainer.stage, self._checkpoint(trainer.stage)
        steps, until = self._steps(stage, epochs), self._steps(stage, until_epoch)
        quiet, interval = self._hardware.rank > 0, 0.2 if sys.stderr.isatty() else 30
        with tqdm(
            desc=stage.name, total=steps, initial=trainer.step, disable=quiet, mininterval=interval
        ) as bar:
            try:
                for row in trainer.run(steps, checkpoint, until):
                    bar.set_postfix({k: v for k, v in row.items() if k != "step"}, refresh=False)
                    bar.update()
            except KeyboardInterrupt:
                trainer.save(checkpoint)
                raise

    def measure(self, held_out: Sequence[LabelledPhoto]) -> str:
        return evaluate(playable(self._model), held_out).summary()

    def report(self, held_out: Sequence[LabelledPhoto], seen: Sequence[LabelledPhoto]) -> str:
        report.plot_losses(self._losses, self._folder / "losses.png")
        photos = held_out or thinned(seen, MOST_SEEN_REPORTED)
        if not photos:
            return "There are no whole photos to measure on."
        result = evaluate(playable(self._model), photos)
        report.write_report(result, self._folder)
        return (
            f"On {'held-out' if held_out else 'its own training'} photos. {report.as_text(result)}"
        )
