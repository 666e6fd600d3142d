"""Browser scripts, styles, page templates and sample data."""

from pathlib import Path

ASSETS = Path(__file__).parent
