"""Records the spoken lines: python -m tools.make_voice VOICES [LANGUAGE/KEY...]

VOICES is the `voices` folder of the npm package `kokoro-js`. The speech is by Kokoro-82M. Whisper
then listens to each recording, and one that it mishears is made again at another speed.
A chant that is cut into beats is heard as it is played, on the beat.
Without keys, it makes the recordings that are missing.
It needs `transformers soundfile fugashi unidic-lite`.
"""

import json
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import fugashi
import numpy as np
import onnx
import onnxruntime
import soundfile
import torch
from huggingface_hub import hf_hub_download
from scipy.signal import resample_poly
from transformers import WhisperForConditionalGeneration, WhisperProcessor

from janken.game.pace import BEAT_SECONDS
from janken.i18n import language_file, say
from janken.paths import LANGUAGES, VOICE
from janken.vision.arrays import Floats

KOKORO, WHISPERS = (
    "onnx-community/Kokoro-82M-v1.0-ONNX",
    ("openai/whisper-base", "openai/whisper-small"),
)
RATE = 24_000
SPEEDS, CUT_SPEEDS = (1.0, 0.85), (1.0, 0.8)
SILENCE = 0.02  # of the peak
DURATIONS, FRAME_SAMPLES = "/encoder/Clip_output_0", 600  # frames for each phoneme
BEAT_SAMPLES = round(BEAT_SECONDS["normal"] * RATE)


def trimmed(samples: Floats) -> Floats:
    loud = np.flatnonzero(np.abs(samples) > SILENCE)
    kept = samples[max(0, loud[0] - RATE // 200) : loud[-1] + RATE // 50]
    edge = np.minimum(np.arange(len(kept)) / (RATE / 300), np.arange(len(kept))[::-1] / (RATE / 50))
    return np.asarray(kept * edge.clip(max=1))


def speaker(voices: Path) -> Callable[[str, str, float], list[Floats]]:
    graph = onnx.load(hf_hub_download(KOKORO, "onnx/model.onnx"))
    graph.graph.output.append(onnx.helper.make_empty_tensor_value_info(DURATIONS))
    session = onnxruntime.InferenceSession(graph.SerializeToString())
    tokenizer = Path(hf_hub_download(KOKORO, "tokenizer.json")).read_text(encoding="utf-8")
    vocabulary = json.loads(tokenizer)["model"]["vocab"]

    def speak(phonemes: str, voice: str, speed: float) -> list[Floats]:
        parts = phonemes.split("/")
        tokens = [vocabulary[sound] for sound in "".join(parts)]
        style = np.fromfile(voices / f"{voice}.bin", np.float32).reshape(-1, 256)[len(tokens)]
        pace = np.array([speed], np.float32)
        outputs = session.run(
            None, {"input_ids": [[0, *tokens, 0]], "style": [style], "speed": pace}
        )
        samples = outputs[0].ravel() * 0.9 / np.abs(outputs[0]).max()
        ends = (outputs[1].ravel().cumsum() * FRAME_SAMPLES).astype(int)
        # Speech runs ahead of its frames, so each cut is at the quietest place just before.
        level = np.convolve(samples**2, np.ones(FRAME_SAMPLES // 2), "same")
        starts = ends[np.cumsum([len(part) for part in parts[:-1]], dtype=int)] - 4 * FRAME_SAMPLES
        cuts = [start + int(level[start : start + 5 * FRAME_SAMPLES].argmin()) for start in starts]
        return [trimmed(piece) for piece in np.split(samples, cuts)]

    return speak


def listener(name: str) -> Callable[[Floats, str], str]:
    processor = WhisperProcessor.from_pretrained(name)
    model = WhisperForConditionalGeneration.from_pretrained(name)

    def transcribe(recording: Floats, language: str) -> str:
        samples = np.pad(resample_poly(recording, 2, 3), 4000)
        features = processor(samples, sampling_rate=16_000, return_tensors="pt").input_features
        with torch.inference_mode():
            tokens = model.generate(features, language=language, max_new_tokens=40)
        return str(processor.batch_decode(tokens, skip_special_tokens=True)[0])

    return transcribe


def as_pronounced(text: str) -> str:
    """So that kanji and kana compare as equal, however long a sound or a rest is held."""
    text = text.lower().replace("1", "一").replace("i'm", "i am").replace("it's", "it is")
    sounds = "".join(word.feature.pron or word.surface for word in fugashi.Tagger()(text))
    katakana = re.sub("[ぁ-ゖ]", lambda kana: chr(ord(kana[0]) + ord("ァ") - ord("ぁ")), sounds)
    return re.sub(r"[\Wーッ]", "", katakana)


def lines() -> Iterator[tuple[str, str, str, str]]:
    for language in LANGUAGES:
        for voice, phonemes in language_file(language).get("speech", {}).items():
            yield from ((language, key, voice, sounds) for key, sounds in phonemes.items())


def main(voices: Path, wanted: list[str]) -> int:
    speak, listeners, misheard = speaker(voices), [*map(listener, WHISPERS)], 0
    for language, name, voice, phonemes in lines():
        keys = name.split("+")
        files = [VOICE / language / f"{key}.ogg" for key in keys]
        if f"{language}/{keys[0]}" not in wanted and (wanted or files[0].exists()):
            continue
        files[0].parent.mkdir(parents=True, exist_ok=True)
        words, heard = "".join(say(language, key) for key in keys), []
        speeds = CUT_SPEEDS if len(keys) > 1 else SPEEDS
        for transcribe, speed in [*((listeners[0], s) for s in speeds), (listeners[1], speeds[0])]:
            for file, samples in zip(files, speak(phonemes, voice, speed), strict=True):
                soundfile.write(file, samples, RATE)
            *beats, last = (soundfile.read(file)[0] for file in files)
            played = [np.pad(beat, (0, BEAT_SAMPLES))[:BEAT_SAMPLES] for beat in beats]
            heard.append(transcribe(np.concatenate([*played, last]), language))
            if as_pronounced(heard[-1]) == as_pronounced(words):
                print(f"ok {language}/{name}: {heard[-1]}", flush=True)
                break
        else:
            misheard += 1
            print(f"MISHEARD {language}/{name}: {words} as {heard}", flush=True)
    return int(misheard > 0)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
