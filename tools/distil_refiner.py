"""Gives a model a smaller refiner: python -m tools.distil_refiner DATA... --weights FILE ..."""

from janken.training.distilling import distilling_stage, student_of
from janken.training.hardware import find_hardware
from janken.training.loop import Trainer
from janken.training.model import Model
from tools.square_training import mined_corpus, parser_for, train


def main() -> None:
    arguments = parser_for(__doc__).parse_args()
    hardware, teacher = find_hardware(), Model.load(arguments.weights)
    student = student_of(teacher)
    with mined_corpus(arguments, teacher) as corpus:
        stage = distilling_stage(teacher, student, corpus)
        trainer = Trainer(
            stage, hardware, arguments.seed, stage.learning_rate, fixed_statistics=True
        )
        train(trainer, arguments)
    student.save(arguments.out)


if __name__ == "__main__":
    main()
