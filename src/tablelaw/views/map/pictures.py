"""The GM's own picture: taking it in, and cutting from it what a viewer may see."""

import io
import math
import re
import warnings
from functools import lru_cache

from PIL import Image, ImageOps

from tablelaw.campaign.storage import pictures
from tablelaw.campaign.storage.store import Store
from tablelaw.engine.state.grid import MASKED, Grid, Picture
from tablelaw.errors import Refusal
from tablelaw.views.projection import Viewer

MAX_BYTES = 15_000_000
MAX_PIXELS = 40_000_000
MAX_SHOWN = 3000  # pixels along a side, as it is drawn
FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


def take_in(sent: bytes, name: str) -> tuple[bytes, tuple[int, int]]:
    """Its pixels alone, the right way up, and its size."""
    too_many = Refusal(f"{name} is over the limit of {MAX_PIXELS:,} pixels. Scale it down.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(sent), formats=FORMATS) as opened:
            if opened.width * opened.height > MAX_PIXELS:
                raise too_many
            lossless, upright = opened.format in ("PNG", "GIF"), ImageOps.exif_transpose(opened)
            if upright.mode == "I;16":
                upright = upright.point(lambda grey: grey / 256)
            pixels, upright = Image.new("RGB", upright.size, "white"), upright.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_many from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refusal(f"{name} is not a whole picture in PNG, JPEG, WebP or GIF.") from None
    pixels.paste(upright, mask=upright)
    if lossless and len(body := _saved(pixels, "PNG")) <= MAX_BYTES:
        return body, pixels.size
    return _saved(pixels, "JPEG"), pixels.size


def _saved(image: Image.Image, format: str) -> bytes:
    image.save(written := io.BytesIO(), format, quality=88, compress_level=3)
    return written.getvalue()


def backdrop(store: Store, grid: Grid, viewer: Viewer) -> bytes | None:
    """A JPEG of just what lies under the grid. A player's has no pixel of a masked square."""
    if grid.picture is None:
        return None
    return _cut(store, grid.picture, () if viewer is None else grid.masks)


@lru_cache(maxsize=4)
def _cut(store: Store, picture: Picture, masks: tuple[str, ...]) -> bytes:
    with store.transaction():
        whole = Image.open(io.BytesIO(pictures.read(store.db, picture.hash)), formats=FORMATS)
    image = whole.crop((picture.left, picture.top, whole.width - picture.right, whole.height - picture.bottom))
    for y, row in enumerate(masks):  # before any scaling, which would blur them into their neighbours
        across, down = image.width / len(row), image.height / len(masks)
        for run in re.finditer(f"[{MASKED}]+", row):
            near = math.floor(run.start() * across), math.floor(y * down)
            image.paste("black", (*near, math.ceil(run.end() * across), math.ceil((y + 1) * down)))
    image.thumbnail((MAX_SHOWN, MAX_SHOWN))
    return _saved(image, "JPEG")
