"""Bytes to text, for data files and lecture files alike."""

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]


def decode(content: bytes) -> str:
    from charset_normalizer import from_bytes

    # A table has too few words to tell code pages apart, and judged as prose, sound UTF-8 with a σ or a −
    # in it loses to them. So next to nothing is judged, and the first encoding that fits the bytes wins.
    best = from_bytes(content, cp_isolation=ENCODINGS, steps=1, chunk_size=1, threshold=10).best()
    return str(best or "").removeprefix("\ufeff")
