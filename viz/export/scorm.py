"""A SCORM 1.2 package: one exported page, and the manifest that a course site asks for."""

import io
import re
import zipfile
from typing import Any
from xml.sax.saxutils import escape

from lsqlab.core.errors import InputError
from lsqlab.viz import bundle
from lsqlab.viz.lessons.kit.step import Answer

MOST_QUESTIONS = 80
_ROOM = 4000
"""Of the 4,096 characters that `cmi.suspend_data` holds. A question takes 50, or more with ticks."""
_LONGEST_TITLE = 200


def check(asked: list[Answer]) -> None:
    count = len(asked)
    if not 1 <= count <= MOST_QUESTIONS:
        raise InputError(f"--scorm needs a --lecture with from 1 to {MOST_QUESTIONS} questions, not {count}.")
    if sum(22 + 7 * len(each.choices) if isinstance(each.right, list) else 50 for each in asked) > _ROOM:
        raise InputError("A course site has no room for so many ticked choices. Split the homework in two.")


def package(page: str, lecture: dict[str, Any]) -> bytes:
    title = escape(re.sub(r"[\x00-\x1f]", " ", lecture["title"])[:_LONGEST_TITLE])
    manifest = bundle.asset("standalone/imsmanifest.xml").format(sheet=lecture["sheet"], title=title)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("imsmanifest.xml", manifest)
        archive.writestr("index.html", page)
    return buffer.getvalue()
