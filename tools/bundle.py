"""Builds a folder to double-click, for the system that it runs on, and plays the demo from it.

uv run --isolated --no-project --with-editable ".[bundle]" python -m tools.bundle
"""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).parents[1]
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
NAME = f"Janken-{SYSTEM}-{platform.machine().lower()}"
FOLDER = ROOT / "dist" / NAME
PROGRAM = {"windows": "Janken.exe", "macos": "Janken.app/Contents/MacOS/Janken"}.get(
    SYSTEM, "Janken"
)
OWN_TERMS = ("LICENSE", "models/*.md", "assets/**/*.md", "assets/**/*.txt")
LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice|lgpl", re.IGNORECASE)


def build() -> None:
    work = ROOT / "build" / NAME
    places = ["--workpath", str(work), "--distpath", str(work / "dist")]
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", *places]
    subprocess.run([*command, str(ROOT / "tools" / "bundle.spec")], check=True)
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    made = work / "dist"
    for item in [made / "Janken.app"] if SYSTEM == "macos" else (made / "Janken").iterdir():
        item.rename(FOLDER / item.name)
    if SYSTEM == "windows":
        (FOLDER / "Doctor.cmd").write_text('@start "" "%~dp0Janken.exe" doctor\n')


def dependencies(requirements: list[str]) -> set[str]:
    """Those that are installed, and theirs."""
    installed = {package.name.lower().replace("_", "-") for package in metadata.distributions()}
    names = {re.split(r"[^\w.-]", line)[0].lower() for line in requirements if "extra" not in line}
    names &= installed
    return names.union(*(dependencies(metadata.requires(name) or []) for name in names))


def add_licences() -> None:
    files = {Path("janken", f.relative_to(ROOT)): f for glob in OWN_TERMS for f in ROOT.glob(glob)}
    for folder in (sys.base_prefix, sysconfig.get_path("stdlib")):
        files |= {Path("python", f.name): f for f in Path(folder).glob("LICENSE*.txt")}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for name in dependencies(project["dependencies"]):
        for file in metadata.files(name) or []:
            if LICENCE_NAME.search(file.name) or file.name == "METADATA":
                files[Path(name, *file.parts[1:])] = Path(file.locate())
    for place, source in files.items():
        (FOLDER / "licences" / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, FOLDER / "licences" / place)


def play() -> None:
    """Away from the checkout, and with no Python on the path."""
    env = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "WINEPATH"))}
    env |= {"PATH": "", "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    with tempfile.TemporaryDirectory() as home:

        def janken(*words: str) -> subprocess.CompletedProcess[str]:
            command = [str(FOLDER / PROGRAM), *words]
            return subprocess.run(
                command, cwd=home, env=env, input="", capture_output=True, text=True, timeout=120
            )

        env["JANKEN_HOME"] = home
        demo = janken("--demo", "--rounds", "1", "--seed", "1", "--log", "log")
        log = Path(home, "log")
        if demo.returncode or json.loads(log.read_text())["result"] == "void":
            sys.exit(f"the bundle did not play its demo\n{demo.stderr}")
        if '"missing"' not in (said := camera_driver_report(env)):
            sys.exit(f"the bundle's camera process does not work\n{said}")
        print(janken("doctor").stdout, log.read_text(), sep="", end="")


def camera_driver_report(env: dict[str, str]) -> str:
    command = [str(FOLDER / PROGRAM), "--camera-driver", '{"index": 99}']
    pipe = subprocess.PIPE
    with subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe, stderr=pipe) as driver:
        assert driver.stdout
        return driver.stdout.readline().decode()


def pack() -> Path:
    if SYSTEM == "windows":
        return Path(shutil.make_archive(str(FOLDER), "zip", FOLDER.parent, NAME))
    archive = FOLDER.with_name(f"{NAME}.tar.xz")  # Python's zip would not keep links
    with tarfile.open(archive, "w:xz", preset=2) as tar:
        tar.add(FOLDER, NAME)
    return archive


if __name__ == "__main__":
    build()
    add_licences()
    play()
    packed = pack()
    print(f"{packed.relative_to(ROOT)}: {packed.stat().st_size / 1e6:.0f} MB")
