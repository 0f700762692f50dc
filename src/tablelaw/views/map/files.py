"""The map's drawing as a file to attach."""

import io
import re
import tempfile
import zlib
from functools import partial
from pathlib import Path

import resvg_py
from PIL import Image, ImageFont
from PIL.PngImagePlugin import PngInfo

from tablelaw.views.documents.saving import Kind, sealed_kind

MAX_SIDE = 5000  # pixels
MAX_PNG_BYTES = 8_000_000  # Discord takes no more
_SHARPNESS = 1.5  # pixels to a unit of the drawing


def _seal(image: Image.Image, for_gm: bool) -> str:
    return f"Tablelaw {zlib.crc32(image.tobytes()):08x}{' for the GM' * for_gm}"


def _is_our_png(for_gm: bool, path: Path) -> bool:
    """One that somebody has drawn on counts as their own."""
    try:
        with Image.open(path, formats=["PNG"]) as image:
            return max(image.size) <= MAX_SIDE and image.info.get("Software") == _seal(image, for_gm)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return False


def kinds(for_gm: bool) -> dict[str, Kind]:
    """The GM's map never takes the place of one that the players are sent."""
    whose = "the GM's" if for_gm else "the players'"
    return {
        "svg": sealed_kind(f"drawing of {whose} map"),
        "png": Kind(f"picture of {whose} map", partial(_is_our_png, for_gm)),
    }


def write_png(svg: str, for_gm: bool = False) -> bytes:
    size = re.search(r'width="(\d+)" height="(\d+)"', svg)
    assert size
    zoom = min(_SHARPNESS, (MAX_SIDE - 1) / max(map(int, size.groups())))
    with tempfile.TemporaryDirectory() as folder:
        lettering = ImageFont.load_default(10)  # Pillow's own, since a server may have no fonts
        assert isinstance(lettering, ImageFont.FreeTypeFont)
        (font := Path(folder, "lettering.otf")).write_bytes(lettering.font_bytes)
        drawn = resvg_py.svg_to_bytes(svg, zoom=zoom, font_files=[str(font)])
    image = Image.open(io.BytesIO(drawn)).convert("RGB")
    while len(png := _sealed(image, for_gm)) > MAX_PNG_BYTES:
        image = image.resize((image.width * 2 // 3, image.height * 2 // 3))
    return png


def _sealed(image: Image.Image, for_gm: bool) -> bytes:
    (about := PngInfo()).add_text("Software", _seal(image, for_gm))
    image.save(written := io.BytesIO(), "PNG", pnginfo=about)
    return written.getvalue()
