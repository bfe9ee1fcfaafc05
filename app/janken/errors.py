import shlex
import sys


def _python() -> str:
    """As it is typed in a shell; on Windows that is PowerShell."""
    if getattr(sys, "frozen", False):  # a bundle has no pip: this is for a clone
        return "python"
    if sys.platform == "win32":
        return f'& "{sys.executable}"' if set(sys.executable) & set(" &()';,") else sys.executable
    return shlex.quote(sys.executable)


NEEDS_TRAINING = (
    "this needs the train extra (torch); in Janken's folder, run: "
    f'{_python()} -m pip install -e ".[train]"'
)


class InputError(Exception):
    """A fault that the user can put right. Its message is the one line that they see."""


def missing_runtime(error: ImportError) -> str | None:
    """What to install, if the cause is a part of Windows that does not always come with it."""
    if "DLL load failed" not in str(error):
        return None
    if error.name == "cv2":
        return "OpenCV needs the Media Feature Pack: add it in Settings, under Optional features"
    return "install Microsoft's Visual C++ runtime: winget install Microsoft.VCRedist.2015+.x64"
