"""The pictures of a lecture, from the lecture's own folder. The page shows each in an `<img>`, where an SVG
runs no script and makes no request.
"""

import hashlib
import io
import re
import warnings
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

from PIL import ExifTags, Image

from lsqlab.core.errors import InputError
from lsqlab.viz.protocol.wire import data_url

MOST_BYTES = 5_000_000
MOST_BYTES_IN_ALL = 20_000_000
MOST_PIXELS = 50_000_000

_SVG = "image/svg+xml"
_WEB_ADDRESS = re.compile(r"[a-zA-Z][\w+.-]+:|//")
_NUMBER = r"\d*\.?\d+(?:e[-+]?\d+)?"
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_NO_PICTURE = "is not a PNG, JPEG, WebP or SVG picture, or it is damaged."


@dataclass(frozen=True)
class Picture:
    content: bytes
    media_type: str
    width: float
    height: float

    @property
    def address(self) -> str:
        return data_url(self.content, self.media_type)


def _svg_length(text: str) -> float:
    """In pixels. It is 0 where the length is missing, or depends on the page."""
    found = re.fullmatch(rf"({_NUMBER})([a-z]*)", text.strip())
    return float(found[1]) * _PIXELS_IN.get(found[2], 0) if found else 0


def _svg(content: bytes) -> Picture:
    try:
        root = ElementTree.fromstring(content)
    except (ElementTree.ParseError, LookupError, ValueError):
        raise InputError(_NO_PICTURE) from None
    if root.tag == "svg":
        raise InputError('needs xmlns="http://www.w3.org/2000/svg" in its <svg> tag, or no browser draws it.')
    if root.tag != "{http://www.w3.org/2000/svg}svg":
        raise InputError(_NO_PICTURE)
    stated = [_svg_length(root.get(side, "")) for side in ("width", "height")]
    box = [float(each) for each in re.findall(_NUMBER, root.get("viewBox", ""))[2:4]]
    sizes = (size for size in (stated, box) if len(size) == 2 and all(0 < side < 1e12 for side in size))
    return Picture(content, _SVG, *next(sizes, [300, 150]))  # the last is what a browser assumes


def _bitmap(content: bytes) -> Picture:
    """Only its heading and checksums are read, so a huge one is refused at once."""
    too_large = InputError(f"has more than {MOST_PIXELS // 10**6} million pixels. Make it smaller.")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "WEBP"])
            is_jpeg = image.format in ("JPEG", "MPO")
            on_its_side = is_jpeg and image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
            image.verify()
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError, IndexError):  # what Pillow raises for a damaged file
        raise InputError(_NO_PICTURE) from None
    if image.width * image.height > MOST_PIXELS:
        raise too_large
    width, height = image.size[::-1] if on_its_side else image.size
    return Picture(content, "image/jpeg" if is_jpeg else f"image/{image.format}".lower(), width, height)


class Pictures:
    """`found` holds each picture once, under a hash of its content. `files` are all that were asked for."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        self.found: dict[str, Picture] = {}
        self.files: set[Path] = set()
        self._keys: dict[str, str] = {}

    def __call__(self, address: str) -> dict[str, str]:
        """The attributes of its `<img>`. The style lets the page make room for it before it has loaded."""
        name = unquote(address).replace("\\", "/")
        if name not in self._keys:
            try:
                self._keys[name] = self._add(self._read(name))
            except InputError as error:
                raise InputError(f"the picture {name!r:.80} {error}") from None
        picture = self.found[self._keys[name]]
        style = f"--ratio: {picture.width / picture.height:.5g}"
        style += "" if picture.media_type == _SVG else f"; --pixels: {picture.width}"
        return {"data-picture": self._keys[name], "style": style}

    def _read(self, name: str) -> bytes:
        if _WEB_ADDRESS.match(name):
            raise InputError("is a web address. Save it in the lecture's folder, and give its name.")
        try:
            path = (self._folder / name).resolve()
            if not path.is_relative_to(self._folder):
                raise InputError("is outside the lecture's folder. Copy it into that folder.")
            self.files.add(self._folder / name)
            if not path.is_file():
                raise InputError("is not in the lecture's folder. For one in a subfolder, give its path.")
            if path.stat().st_size > MOST_BYTES:
                raise InputError(f"is larger than {MOST_BYTES // 10**6} MB. Make it smaller.")
            return path.read_bytes()
        except InputError:
            raise
        except (OSError, RuntimeError, ValueError):  # no permission, a loop of links, or an impossible name
            raise InputError("cannot be read.") from None

    def _add(self, content: bytes) -> str:
        key = hashlib.sha256(content).hexdigest()[:20]
        if key not in self.found:
            if len(content) + sum(len(each.content) for each in self.found.values()) > MOST_BYTES_IN_ALL:
                raise InputError(f"takes the lecture's pictures past {MOST_BYTES_IN_ALL // 10**6} MB in all.")
            is_xml = content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"<", b"\xff\xfe", b"\xfe\xff"))
            self.found[key] = _svg(content) if is_xml else _bitmap(content)
        return key
