"""The shipped weights from a fine-tune: python -m tools.assemble_weights BASE TUNED OUT

They lie between the two, which reads strangers better than the fine-tune alone, and carry the
recipe's thresholds.
"""

import sys
from dataclasses import replace
from pathlib import Path

from janken.training.model import Model
from janken.training.recipe import Shipped


def main(base_file: Path, tuned_file: Path, out: Path) -> None:
    base, model = Model.load(base_file).state_dict(), Model.load(tuned_file)
    for name, tensor in model.state_dict().items():
        if tensor.is_floating_point():
            tensor.lerp_(base[name], 1 - Shipped.tuned_share[name.partition(".")[0]])
    model.spec = replace(
        model.spec, threshold=Shipped.threshold, rule=Shipped.rule, arbiter=Shipped.arbiter
    )
    model.save(out)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
