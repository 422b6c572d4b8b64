"""From a file to pixels."""

import os
import re
import warnings
from io import BytesIO

from PIL import Image, ImageOps, features

from minelab.errors import MinelabError, quote
from minelab.notation.files import opened

Source = str | os.PathLike[str] | bytes | Image.Image

MAX_BYTES = 50_000_000
MAX_PIXELS = 25_000_000  # a 6K screen has 20 million
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
_SIGNATURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0|II\*\0|MM\0\*", re.S
)
_AS_PNG = "Save the screenshot again as a PNG."
_TOO_LARGE = "The picture is over the limit of {}. Take a screenshot of the board alone."


def is_picture(data: bytes) -> bool:
    """Does a file that begins with these bytes hold a picture? Sixteen bytes are enough."""
    return _SIGNATURE.match(data) is not None


def open_picture(source: Source) -> Image.Image:
    """The picture in RGB, the right way up, and on white where it is transparent."""
    image = source if isinstance(source, Image.Image) else _decoded(_contents(source))
    if image.mode == "RGB":
        return image
    page = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(page, image.convert("RGBA")).convert("RGB")


def _contents(source: object) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if not isinstance(source, str | os.PathLike):
        raise MinelabError(f"A screenshot is a path or a file's bytes, not {quote(source)}.")
    with opened(source) as file:
        return file.read(MAX_BYTES + 1)


def _decoded(data: bytes) -> Image.Image:
    if not is_picture(data):
        raise MinelabError("The file is not a PNG, JPEG, GIF, WebP, BMP or TIFF picture.")
    if len(data) > MAX_BYTES:
        raise MinelabError(_TOO_LARGE.format(f"{MAX_BYTES // 10**6} MB"))
    if data.startswith(b"\xff") and not features.check_codec("jpg"):
        raise MinelabError(f"This Python cannot decode JPEG. {_AS_PNG}")
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of what is refused below
            image = Image.open(BytesIO(data), formats=_FORMATS)
            if image.width * image.height <= MAX_PIXELS:
                return ImageOps.exif_transpose(image) or image
    except Image.DecompressionBombError:
        pass
    except (OSError, SyntaxError, ValueError, KeyError):
        raise MinelabError(f"The picture is damaged, or of an unusual kind. {_AS_PNG}") from None
    raise MinelabError(_TOO_LARGE.format(f"{MAX_PIXELS // 10**6} million pixels"))
