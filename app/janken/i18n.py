"""The game's words. A language is one file in `assets/languages/`."""

import tomllib
from functools import cache
from typing import Any

from janken.paths import LANGUAGE_FILES

FALLBACK = "en"


@cache
def language_file(language: str) -> dict[str, Any]:
    return tomllib.loads((LANGUAGE_FILES / f"{language}.toml").read_text(encoding="utf-8"))


def say(language: str, key: str, *values: object) -> str:
    """Words that a language lacks are given in English, and failing that by their key."""
    text = language_file(language)["words"].get(key) or language_file(FALLBACK)["words"].get(
        key, key
    )
    return str(text).format(*values)
