"""Settings of other libraries. The program makes them; the library leaves them to its user."""

import ctypes
import os
import sys
import warnings


def configure_libraries() -> None:
    """Call it before they are imported: they read their environment only then."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    if sys.platform == "win32":
        # OpenCV's FFmpeg uses an older C runtime, which keeps its own copy of the environment.
        level = os.environ["OPENCV_FFMPEG_LOGLEVEL"]
        ctypes.cdll.msvcrt._wputenv(f"OPENCV_FFMPEG_LOGLEVEL={level}")
    # Our matrices are tiny, and its threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The detector needs the GIL back dozens of times a frame, and would wait 5 ms for each.
    sys.setswitchinterval(0.0003)
    # The error that follows this warning says the same in one line.
    warnings.filterwarnings("ignore", "Please install the .* Visual C")
    warnings.filterwarnings("ignore", module="PIL")  # many cameras write flawed EXIF data
    from PIL import Image

    Image.MAX_IMAGE_PIXELS = None  # the photo loader has a limit of its own, and a plainer message
