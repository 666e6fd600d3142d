"""The form of a table, and of every part of an export: a JSON header and some bytes, gzipped, as base64."""

import gzip
from base64 import b64encode
from typing import Any

from lsqlab.viz.protocol.wire import dumps


def pack(header: Any, body: bytes = b"") -> str:
    """`unpack` in assets/tables/container.js reverses this."""
    head = dumps(header).encode()
    return b64encode(gzip.compress(len(head).to_bytes(4, "little") + head + body, 6, mtime=0)).decode()


def pack_files(files: dict[str, bytes], **header: Any) -> str:
    """Files end to end, with their sizes by name in the header."""
    return pack(
        header | {"sizes": {name: len(content) for name, content in files.items()}}, b"".join(files.values())
    )
