"""Checks that playing installs from wheels alone, on every system and Python that is claimed.

python -m tools.check_wheels
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
UP_TO_3_13 = ("3.11", "3.12", "3.13")
UP_TO_3_14 = (*UP_TO_3_13, "3.14")
CLAIMED = {  # by platform and version of macOS
    ("x86_64-pc-windows-msvc", ""): UP_TO_3_14,
    ("x86_64-manylinux_2_28", ""): UP_TO_3_14,
    ("aarch64-manylinux_2_28", ""): UP_TO_3_14,
    ("x86_64-apple-darwin", "13.0"): UP_TO_3_13,
    ("x86_64-apple-darwin", "14.0"): UP_TO_3_13,
    ("x86_64-apple-darwin", "15.0"): UP_TO_3_13,
    ("aarch64-apple-darwin", "13.0"): UP_TO_3_13,
    ("aarch64-apple-darwin", "14.0"): UP_TO_3_13,
    ("aarch64-apple-darwin", "15.0"): UP_TO_3_14,
}


def fault(platform: str, macos: str, python: str) -> str | None:
    def uv_pip(*words: str) -> set[str]:
        target = ["--python-platform", platform, "--python-version", python]
        command = [sys.executable, "-m", "uv", "pip", *words, *target, "--quiet"]
        env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": macos or "13.0"}
        done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
        return set(done.stdout.split())

    resolve = ("compile", str(PROJECT), "--no-header", "--no-annotate")
    try:
        wheels = uv_pip(*resolve, "--only-binary", ":all:")
        # Left to itself, pip takes the newest release even when it has to compile it.
        if compiled := uv_pip(*resolve) - wheels:
            return f"pip would compile {', '.join(sorted(compiled))}"
        if macos:
            (opencv,) = (pin for pin in wheels if pin.startswith("opencv"))
            with tempfile.TemporaryDirectory() as folder:
                uv_pip("install", opencv, "--no-deps", "--target", folder)
                if any(Path(folder).rglob("libSDL2*")):
                    return f"{opencv} brings an SDL2 that clashes with pygame's"
    except subprocess.CalledProcessError as error:
        return " ".join(error.stderr.split())
    return None


if __name__ == "__main__":
    targets = [(*system, python) for system, pythons in CLAIMED.items() for python in pythons]
    with ThreadPoolExecutor(8) as pool:  # the time goes in waiting for the index
        faults = list(pool.map(lambda target: fault(*target), targets))
    for (platform, macos, python), found in zip(targets, faults, strict=True):
        print(f"{platform:24} {macos:5} {python}  {found or 'wheels only'}")
    sys.exit(any(faults))
