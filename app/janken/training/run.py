"""A whole training run: its folder, its stages in turn, and its report."""

import shutil
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from tqdm import tqdm

from janken.datasets import report
from janken.datasets.evaluation import evaluate
from janken.datasets.records import LabelledPhoto, thinned
from janken.datasets.scratch import remove_leftovers, scratch_folder
from janken.errors import InputError
from janken.training.curves import TITLES, Curves
from janken.training.data.corpus import Corpus, load_corpus
from janken.training.data.mining import with_hard_negatives
from janken.training.data.store import Example
from janken.training.export import playable
from janken.training.hardware import Hardware
from janken.training.loop import Trainer
from janken.training.losses import ClassicWeights
from janken.training.model import Model
from janken.training.recipe import Schedule
from janken.training.record import RunRecord
from janken.training.stages import Stage, refiner_stage, yolo_stage
from janken.vision.detector import CascadeDetector

MOST_SEEN_REPORTED = 300
MOST_PLOTTED = 200  # held-out photos
TRAINING_PER_MEASURING = 15  # in time, at least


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
    def __init__(
        self,
        model: Model,
        options: RunOptions,
        folder: Path,
        hardware: Hardware,
        held_out: Sequence[LabelledPhoto],
    ) -> None:
        self._model, self._options, self._folder, self._hardware = model, options, folder, hardware
        self._held_out, self._curves, self._plot_due = held_out, Curves(folder), 0.0

    def claim_folder(self, record: RunRecord, earlier: RunRecord | None) -> None:
        """With no `earlier` run to resume, it starts over."""
        if earlier and (difference := record.difference_from(earlier)):
            raise InputError(
                f"{self._folder}: holds a run with other data or settings ({difference}); to carry "
                "it on, repeat its command; else name another --out, or add --force to start over"
            )
        self._hardware.wait_for_all()  # so that each has read the earlier record
        if self._hardware.rank == 0:
            for checkpoint in [] if earlier else list(self._folder.glob("*.checkpoint")):
                checkpoint.unlink()
            weights = record.weights or (earlier.weights if earlier else None)
            replace(record, weights=weights).write(self._folder)
            self._remove_leftovers()
        self._hardware.wait_for_all()

    def _remove_leftovers(self) -> None:
        for folder in self._folder.parent.glob("*-run/"):
            remove_leftovers(folder)
        for photos in self._folder.glob(".photos-*"):  # as earlier versions named them
            shutil.rmtree(photos, ignore_errors=True)
        for unfinished in self._folder.glob(".*.part.*"):
            unfinished.unlink()

    def train(self, archives: Sequence[Sequence[LabelledPhoto]], epochs: int) -> None:
        model, options = self._model, self._options
        if options.freezes_trunk:
            model.freeze_trunk()
        # In the run's folder, because a temporary one is often held in memory.
        with scratch_folder(self._folder) as scratch:
            corpus = load_corpus(archives, self._rendered(), scratch)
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
            title = TITLES.get(stage.name, stage.name)
            print(f"resuming {title} from step {trainer.step}", file=sys.stderr)
        self._curves.follow(stage.name, trainer.losses, trainer.step)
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
            desc=TITLES.get(stage.name, stage.name),
            total=steps,
            initial=trainer.step,
            disable=quiet,
            mininterval=interval,
        ) as bar:
            try:
                for row in trainer.run(steps, checkpoint, until):
                    bar.set_postfix({k: v for k, v in row.items() if k != "step"}, refresh=False)
                    bar.update()
                    is_due = (
                        trainer.step % (steps // epochs) == 0 and time.monotonic() > self._plot_due
                    )
                    if not quiet and (is_due or trainer.step == steps):
                        self._plot(stage, trainer.step)
            except KeyboardInterrupt, SystemExit:
                trainer.save(checkpoint)
                raise

    def _plot(self, stage: Stage, step: int) -> None:
        started = time.monotonic()
        if self._held_out:
            with torch.random.fork_rng(devices=[]):  # measuring must not change the training
                networks = playable(self._model)
            if stage.net is self._model.yolo:  # alone, since the refiner may know nothing yet
                networks = replace(
                    networks, spec=replace(networks.spec, refiner=None), refiner=None
                )
            result = evaluate(networks, thinned(self._held_out, MOST_PLOTTED))
            self._curves.add(stage.name, step, result.figures())
        self._curves.plot()
        self._plot_due = time.monotonic() + TRAINING_PER_MEASURING * (time.monotonic() - started)

    def measure(self) -> str:
        return evaluate(playable(self._model), self._held_out).summary()

    def report(self, seen: Sequence[LabelledPhoto]) -> str:
        photos = self._held_out or thinned(seen, MOST_SEEN_REPORTED)
        if not photos:
            return "There are no whole photos to measure on."
        result = evaluate(playable(self._model), photos)
        report.write_report(result, self._folder)
        which = "held-out" if self._held_out else "its own training"
        return f"On {which} photos. {report.as_text(result)}"
