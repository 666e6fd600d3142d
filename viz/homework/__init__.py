"""Students' hand-in files, and their marking."""
