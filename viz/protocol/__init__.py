"""The requests that a page makes, and the host that answers them on a server or in the engine."""
