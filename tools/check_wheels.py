"""Checks that playing installs from wheels alone, on every system that is claimed.

python -m tools.check_wheels
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
PYTHON = PROJECT.with_name(".python-version").read_text().strip()
CLAIMED = (  # a platform, and the oldest version of macOS
    ("x86_64-pc-windows-msvc", ""),
    ("x86_64-manylinux_2_28", ""),
    ("aarch64-manylinux_2_28", ""),
    ("aarch64-apple-darwin", "15.0"),
)


def fault(platform: str, macos: str) -> str | None:
    def uv_pip(*words: str) -> set[str]:
        target = ["--python-platform", platform, "--python-version", PYTHON]
        command = [sys.executable, "-m", "uv", "pip", *words, *target, "--quiet"]
        env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": macos or "15.0"}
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
    faults = [fault(*system) for system in CLAIMED]
    for (platform, macos), found in zip(CLAIMED, faults, strict=True):
        print(f"{platform:24} {macos:5} {found or 'wheels only'}")
    sys.exit(any(faults))
