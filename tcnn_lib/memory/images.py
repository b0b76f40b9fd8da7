"""Photographs as patterns of -1 and +1."""

import io
import warnings
from functools import cache
from importlib.resources import files
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from tcnn_lib.core.validation import require_whole
from tcnn_lib.files.source import opened

SIDE, LONGEST_SIDE = 40, 70  # 70 x 70 is the most that a HopfieldMemory holds
FORMATS = ["JPEG", "PNG", "GIF", "BMP", "TIFF", "WEBP"]


def read_picture(path: str | Path, side: int = SIDE, *, content: bytes | None = None) -> NDArray[np.int64]:
    """The middle square of an image, shrunk to side x side pixels. Ink (+1) is whatever is darker than its mean.

    Pass `content` for an upload that is not on disk: `path` then only names it in messages.
    """
    require_whole("side", side, at_least=2, at_most=LONGEST_SIDE)
    with opened(path, content) as source, warnings.catch_warnings():
        warnings.simplefilter("error", Image.DecompressionBombWarning)
        try:
            with Image.open(io.BytesIO(source.data), formats=FORMATS) as image:
                image.draft(
                    "L", (8 * side, 8 * side)
                )  # a JPEG can then be decoded small, which is far quicker
                return _pattern(ImageOps.exif_transpose(image), side)
        except (Image.DecompressionBombWarning, Image.DecompressionBombError):
            raise ValueError(
                f"the image is too large: the limit is {Image.MAX_IMAGE_PIXELS:,} pixels"
            ) from None
        except (OSError, SyntaxError):
            kinds = ", ".join(FORMATS)
            raise ValueError(
                f"it is damaged, or none of {kinds}. Export a phone's HEIC photograph as JPEG"
            ) from None


def photographs(count: int, rng: np.random.Generator, side: int = SIDE) -> NDArray[np.int64]:
    """Random square cuttings from the two photographs that come with scikit-learn: a palace, and a flower."""
    require_whole("count", count, at_least=1)
    require_whole("side", side, at_least=2, at_most=LONGEST_SIDE)
    cuttings = []
    for number in range(count):
        whole = _sample(("china.jpg", "flower.jpg")[number % 2])
        size = rng.integers(whole.height // 4, whole.height // 2)
        left, top = rng.integers(np.subtract(whole.size, size))
        cuttings.append(_pattern(whole.crop((left, top, left + size, top + size)), side))
    return np.array(cuttings)


@cache
def _sample(name: str) -> Image.Image:
    return Image.open(io.BytesIO(files("sklearn.datasets.images").joinpath(name).read_bytes())).convert("L")


def _pattern(image: Image.Image, side: int) -> NDArray[np.int64]:
    if image.has_transparency_data:  # as it looks on a white page
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    grey = np.asarray(ImageOps.fit(image.convert("F"), (side, side), Image.Resampling.BOX))
    if np.ptp(grey) <= 1e-4 * np.abs(grey).max():
        raise ValueError("the middle square of the image is all one shade")
    return np.where(grey < grey.mean(), 1, -1)
