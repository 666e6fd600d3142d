"""The notices of the libraries that an export carries."""

import re
from importlib.metadata import distribution

from lsqlab.assets import ASSETS


def is_notice(name: str) -> bool:
    return bool(re.search(r"\.dist-info/(licenses/.*[^/]|LICEN[CS]E[^/]*)$", name))


def bundled(name: str) -> str:
    """Notices for the code that a library holds but that its own licence file leaves out."""
    path = ASSETS / "notices" / f"{name}.txt"
    return path.read_text(encoding="utf-8") if path.exists() else ""


def in_every_page() -> str:
    return f"{notices('lsqlab', 'bokeh')}\n\n{bundled('stix-two-math')}"


def notices(*packages: str) -> str:
    """Each installed package's own licence files."""
    parts = []
    for name in packages:
        found = distribution(name)
        texts = [path.read_text(encoding="utf-8") for path in found.files or () if is_notice(path.as_posix())]
        stated = found.metadata.json.get("license_expression") or found.metadata.json.get("license")
        parts.append(f"=== {name} {found.version} ===\n\n" + ("\n\n".join(texts) or f"Licence: {stated}"))
        parts += filter(None, [bundled(name)])
    return "\n\n".join(parts)
