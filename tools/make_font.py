"""Subset M PLUS 2 Bold to the glyphs in use: python -m tools.make_font Mplus2-Bold.otf

Debian's `fonts-mplus` has the file. Latin-1 and all kana are kept too, for names of cameras.
"""

import sys

from fontTools import subset

from janken.i18n import language_file
from janken.paths import LANGUAGES
from janken.ui.canvas import FONT_FILE

if __name__ == "__main__":
    files = [language_file(language) for language in LANGUAGES]
    text = "".join(text for file in files for text in (file["name"], *file["words"].values()))
    ranges = "--unicodes=20-7e,a0-ff,2013,3041-30ff"
    subset.main(
        [sys.argv[1], f"--text={text}", ranges, "--name-IDs=*", f"--output-file={FONT_FILE}"]
    )
