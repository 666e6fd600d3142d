"""Puts files on disk only once all of them are made."""

import secrets
from collections.abc import Mapping
from pathlib import Path


def write(files: Mapping[str, str | bytes], folder: Path) -> None:
    """Write every file in full before replacing any. Other files in the folder are left alone.

    The drafts lie beside their targets: on Windows a file keeps the rights of the folder that it was made in.
    """
    folder.mkdir(parents=True, exist_ok=True)
    drafts = {name: folder / f".lsqlab-{secrets.token_hex(8)}" for name in files}
    try:
        for name, content in files.items():
            drafts[name].write_bytes(content.encode() if isinstance(content, str) else content)
        for name, draft in drafts.items():
            draft.replace(folder / name)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
