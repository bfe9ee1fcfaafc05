"""What a bundle starts. Where nobody sees a terminal, its last words go in a dialog."""

import io
import os
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout

from janken import cli

LAST_LINES = 30


def in_dialog(words: list[str]) -> int:
    said = io.StringIO()
    with redirect_stdout(said), redirect_stderr(said):
        try:
            status = cli.main(words)
        except SystemExit as stop:
            status = int(stop.code or 0)
        except Exception:
            traceback.print_exc()
            status = 1
        if said.getvalue() and (status or words):
            import pygame

            text = "\n".join(said.getvalue().splitlines()[-LAST_LINES:])
            pygame.display.message_box("Janken", text, "error" if status else "info")
    return status


def main(words: list[str]) -> int:
    if words[:1] == ["--camera-driver"]:
        from janken.vision.capture.driver_process import serve

        serve(words[1])
    if sys.stderr is None:  # a Windows program without a console; `hush` needs the descriptor
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    is_unseen = sys.stdout is None or sys.stderr is None or not (words or sys.stderr.isatty())
    return in_dialog(words) if is_unseen else cli.main(words)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
