"""A Hero Lab portfolio is a zip file, which keeps a stat block of each of its characters."""

import zipfile
import zlib
from typing import IO

from tablelaw.errors import Refusal
from tablelaw.text import MAX_FILE_BYTES, decode

MAX_BYTES = 64_000_000  # with its portraits, which are not unpacked


def blocks_in(file: IO[bytes]) -> str:
    """As if they had been pasted one after another."""
    if file.seek(0, 2) > MAX_BYTES:
        raise Refusal(f"The portfolio is over the limit of {MAX_BYTES:,} bytes.")
    try:
        with zipfile.ZipFile(file) as portfolio:
            members = [each for each in portfolio.infolist() if _is_block(each.filename.lower())]
            if sum(each.file_size for each in members) > MAX_FILE_BYTES:
                raise Refusal(f"The portfolio's stat blocks unpack to over the limit of {MAX_FILE_BYTES:,} bytes.")
            if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in members):
                raise Refusal("This zip file is not packed as Hero Lab packs a portfolio.")
            # Asking for the stated size keeps a member that lies about it from unpacking further.
            blocks = [decode(portfolio.open(each).read(each.file_size)) for each in members]
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise Refusal(f"The portfolio is damaged or locked: {error}.") from None
    if not blocks:
        raise Refusal("This zip file holds no Hero Lab stat blocks. If it is a portfolio, save it again in Hero Lab.")
    return "\n\n".join(blocks)


def _is_block(name: str) -> bool:
    return name.startswith(("statblocks_text/", "statblocks_text\\")) and name.endswith(".txt")
