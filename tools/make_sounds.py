"""Synthesise every sound: python -m tools.make_sounds"""

import wave

import numpy as np

from janken.paths import ASSETS
from janken.vision.arrays import Floats

RATE = 22050


def struck(hertz: float, seconds: float, overtones: dict[float, float], drop: float = 0) -> Floats:
    """Something hit once. `drop` is how far above its pitch it starts, as a drum skin does."""
    t = np.arange(int(seconds * RATE)) / RATE
    phase = 2 * np.pi * np.cumsum(hertz * (1 + drop * np.exp(-30 * t))) / RATE
    partials = [
        level * np.sin(ratio * phase) * np.exp(-6 * ratio**0.5 * t / seconds)
        for ratio, level in {1: 1, **overtones}.items()
    ]
    return np.asarray(np.sum(partials, 0) * np.minimum(t / 0.002, 1))


def tune(semitones: list[int], gap: float) -> Floats:
    notes = [struck(440 * 2 ** (note / 12), 0.6, {2: 0.4, 3: 0.2, 4: 0.1}) for note in semitones]
    step = int(gap * RATE)
    return np.asarray(
        np.sum(
            [np.pad(note, (i * step, (len(notes) - i) * step)) for i, note in enumerate(notes)], 0
        )
    )


SOUNDS = {
    "beat": (struck(720, 0.12, {2.4: 0.5, 3.9: 0.2}), 0.6),
    "pon": (struck(130, 0.5, {1.6: 0.6, 2.3: 0.5, 4.1: 0.4, 7.3: 0.3}, drop=1.2), 0.9),
    "move": (struck(1100, 0.05, {2: 0.2}), 0.25),
    "win": (tune([3, 7, 10, 15], 0.07), 0.55),
    "lose": (tune([-2, -5, -9], 0.12), 0.5),
    "draw": (tune([3, 3], 0.11), 0.45),
    "void": (tune([-11, -11], 0.16), 0.4),
    "fanfare": (tune([3, 5, 7, 10, 12, 10, 15, 15], 0.11), 0.6),
}

if __name__ == "__main__":
    (ASSETS / "sounds").mkdir(exist_ok=True)
    for name, (samples, loudness) in SOUNDS.items():
        with wave.open(str(ASSETS / "sounds" / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(
                (samples / np.abs(samples).max() * loudness * 32767).astype("<i2").tobytes()
            )
