"""The page as a Panel component, for a server, a notebook or someone's own app."""
