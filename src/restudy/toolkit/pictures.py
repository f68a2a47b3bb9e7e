"""A user's photograph or drawing, upright and in plain colours."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from restudy.errors import InputError

__all__ = ["read_picture"]

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tif", ".tiff", ".webp")
MAX_PIXELS = 120_000_000
# Named, because Pillow hands some other formats to outside programs.
_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "TIFF", "WEBP")


def read_picture(path: str | Path, *, at_least: int | None = None) -> Image.Image:
    """Read a picture as RGB, turned as its camera noted, with white where it is transparent.

    With ``at_least``, a large JPEG is decoded at a fraction of its size, but no smaller than that.
    """
    path = Path(path)
    try:
        with Image.open(path, formats=_FORMATS) as file:
            if file.width * file.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            if at_least:
                file.draft(None, (2 * at_least, 2 * at_least))
            picture = ImageOps.exif_transpose(file)
    except Image.DecompressionBombError:
        raise InputError(f"{path.name} is over the limit of {MAX_PIXELS:,} pixels. Shrink it.") from None
    except (OSError, SyntaxError, ValueError):
        raise InputError(f"{path.name} is not a whole picture in {', '.join(_FORMATS)}.") from None
    if picture.mode.startswith("I"):  # Pillow would clip sixteen bits to eight
        picture = Image.fromarray((np.asarray(picture) // 257).clip(0, 255).astype(np.uint8))
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return picture.convert("RGB")
