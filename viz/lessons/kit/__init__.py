"""What the lessons are built from."""
