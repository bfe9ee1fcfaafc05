"""Unpacks a zip, whichever system packed it."""

import zipfile
import zlib
from pathlib import Path

from janken.datasets.text import decoded
from janken.errors import InputError

MOST_ARCHIVE_BYTES = 50_000_000_000  # unpacked
MOST_ARCHIVE_FILES = 1_000_000
NAME_IS_UTF8 = 0x800  # a member's flag


def _encoding_of_names(archive: Path) -> str | None:
    """Without the flag a name should be cp437, but macOS writes UTF-8 and Windows its own."""
    with zipfile.ZipFile(archive) as packed:
        names = [m.orig_filename for m in packed.infolist() if not m.flag_bits & NAME_IS_UTF8]
    match = decoded("\n".join(names).encode("cp437"), "cp932")
    return match.encoding if match else None


def unpack(archive: Path, into: Path) -> None:
    try:
        with zipfile.ZipFile(archive, metadata_encoding=_encoding_of_names(archive)) as packed:
            members = packed.infolist()
            if (
                len(members) > MOST_ARCHIVE_FILES
                or sum(m.file_size for m in members) > MOST_ARCHIVE_BYTES
            ):
                limits = f"{MOST_ARCHIVE_BYTES // 10**9} GB or {MOST_ARCHIVE_FILES:,} files"
                raise InputError(f"{archive}: unpacks to over the limit of {limits}")
            for member in members:
                member.filename = member.filename.replace("\\", "/")  # as PowerShell 5 packs them
            into.mkdir()
            packed.extractall(into, members)  # it drops "..", drives and leading slashes from names
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, UnicodeError) as error:
        raise InputError(f"{archive}: cannot be unpacked: {error}") from error
