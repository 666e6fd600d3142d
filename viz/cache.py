"""Where lsqlab keeps what it can make or fetch again."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_root() -> Path:
    return Path(os.environ.get("LSQLAB_CACHE") or user_cache_path("lsqlab"))
