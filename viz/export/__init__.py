"""Pages that need no server: frame tables, the single file, the small site and the engine."""
