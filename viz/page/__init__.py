"""The page that every delivery shares, and the host that answers it."""
