# PyInstaller's recipe. `tools/bundle.py` runs it.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

ROOT = Path(SPECPATH).parent
sys.path.insert(0, str(ROOT / "app"))

from janken import __version__
from janken.cli import TRAINING_PACKAGES

ICON = str(ROOT / "assets" / "art" / "icon-scissors.webp")
LEFT_OUT = (
    *("practice-hands.npz", "hand-mesh.npz"),  # for training
    "cv2/data/*.xml",  # face models
    *("libonnxruntime.*", "onnxruntime.dll"),  # its Python module has all of it again
    *("libstdc++.so.*", "libgcc_s.so.*"),  # a newer Linux's graphics drivers need their own
)

shipped = [*(ROOT / "assets").rglob("*.*"), *(ROOT / "models").glob("*.onnx")]
found = Analysis(
    [str(ROOT / "tools" / "bundle_main.py")],
    pathex=[str(ROOT / "app")],
    datas=[(str(file), str("janken" / file.parent.relative_to(ROOT))) for file in shipped],
    # Commands and the public names are imported by name.
    hiddenimports=collect_submodules("janken", lambda name: ".training" not in name),
    excludes=[*TRAINING_PACKAGES, "ml_dtypes", "pkg_resources", "readline", "setuptools", "tkinter"],
)
files = [f for f in found.binaries + found.datas if not any(map(Path(f[0]).match, LEFT_OUT))]
program = EXE(
    PYZ(found.pure),
    found.scripts,
    exclude_binaries=True,
    name="Janken",
    console=False,
    icon=None if sys.platform == "linux" else ICON,
)
folder = COLLECT(program, files, name="Janken")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Janken.app",
        icon=ICON,
        version=__version__,
        bundle_identifier="app.janken.Janken",
        info_plist={
            "NSCameraUsageDescription": "Janken reads your hand. No picture leaves this Mac.",
            "NSCameraUseContinuityCameraDeviceType": True,
            "NSHighResolutionCapable": True,
        },
    )
