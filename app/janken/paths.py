"""Where the shipped files are: at the top of a checkout, or in the package of a wheel or bundle."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parents[1]

ASSETS = _ROOT / "assets"
PLAYABLE_WEIGHTS = _ROOT / "models" / "janken.onnx"
TRAINABLE_WEIGHTS = _ROOT / "models" / "janken.safetensors"
LANGUAGE_FILES = ASSETS / "languages"
LANGUAGES = tuple(sorted(file.stem for file in LANGUAGE_FILES.glob("*.toml")))
VOICE = ASSETS / "voice"
