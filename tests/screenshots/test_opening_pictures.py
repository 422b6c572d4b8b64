"""Files and arguments that `read_screenshot` takes or refuses."""

import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image
from skins import saved

from minelab import MinelabError
from minelab.screenshots import MAX_BYTES, is_picture, open_picture, read_screenshot

WHITE = Image.new("RGB", (200, 100), "white")


def claiming(width, height):
    """A tiny PNG whose header gives this size."""
    png = saved(WHITE)
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize("kind", ["png", "jpeg", "gif", "webp", "bmp", "tiff"])
def test_a_picture_is_known_by_its_first_bytes_and_not_its_name(kind, tmp_path):
    path = tmp_path / "shot.txt"
    WHITE.save(path, kind)
    assert is_picture(path.read_bytes()[:16])
    assert open_picture(str(path)).getpixel((199, 99)) == (255, 255, 255)


@pytest.mark.parametrize("data", [b"", b"??1/122", b"BM is my name", b"%PDF-1.7", b"<svg/>"])
def test_a_file_that_is_no_picture_is_refused(data):
    assert not is_picture(data)
    with pytest.raises(MinelabError, match="not a PNG"):
        read_screenshot(data)


def test_what_is_transparent_is_white():
    assert open_picture(saved(Image.new("RGBA", (4, 4)))).getpixel((0, 0)) == (255, 255, 255)


def test_a_picture_is_turned_as_its_viewer_would_turn_it():
    file, exif = BytesIO(), Image.Exif()
    exif[0x0112] = 6
    WHITE.save(file, "jpeg", exif=exif)
    assert open_picture(file.getvalue()).size == (100, 200)


@pytest.mark.parametrize("side", [5_001, 10_000, 60_000])
def test_too_many_pixels_are_refused_before_they_are_decoded(side):
    with pytest.raises(MinelabError, match="25 million pixels"):
        read_screenshot(claiming(side, side))


def test_too_many_bytes_are_refused():
    with pytest.raises(MinelabError, match="50 MB"):
        read_screenshot(saved(WHITE).ljust(MAX_BYTES + 1))


@pytest.mark.parametrize("length", [10, 30, 100])
@pytest.mark.parametrize("quality", [None, 80])
def test_a_damaged_picture_is_refused(length, quality):
    with pytest.raises(MinelabError, match="damaged"):
        read_screenshot(saved(WHITE, quality)[:length])


def test_a_python_without_jpeg_says_so(monkeypatch):
    data = saved(WHITE, 80)
    monkeypatch.delattr(Image.core, "jpeg_decoder")
    monkeypatch.delattr(Image.core, "jpeg_encoder")
    with pytest.raises(MinelabError, match="cannot decode JPEG.* as a PNG"):
        read_screenshot(data)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(MinelabError, match="shot.png"):
        read_screenshot(tmp_path / "shot.png")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"source": 7}, "a path or a file's bytes"),
        ({"box": (0, 0, 50)}, "four numbers"),
        ({"box": "1234"}, "four numbers"),
        ({"box": (50, 0, 10, 50)}, "inside the picture"),
        ({"box": (0, 0, 900, 50)}, "200 pixels wide"),
        ({"box": (0, 0, float("nan"), 50)}, "inside the picture"),
        ({"box": (0, 0, 0.2, 50)}, "under 8 pixels"),
        ({"rows": 0}, "rows must be 1 or more"),
        ({"cols": 2.5}, "columns must be a whole number"),
        ({"mines": -1}, "total must be 0 or more"),
        ({"box": (0, 0, 200, 100), "rows": 50, "cols": 50}, "under 8 pixels"),
        ({"box": (0, 0, 200, 100), "rows": 500, "cols": 500}, "at most 5,000 cells"),
    ],
)
def test_a_bad_argument_is_named(arguments, cause):
    with pytest.raises(MinelabError, match=cause):
        read_screenshot(**{"source": WHITE, **arguments})
