"""Tables of frames, which both exports and served pages answer from."""
