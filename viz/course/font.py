"""The font of the formulas: STIX Two Math, from ziamath's wheel, cut down to the characters in use."""

import io
import string
import unicodedata
from base64 import b64encode
from collections.abc import Iterator
from functools import lru_cache
from importlib.metadata import distribution
from typing import Any

from lsqlab.viz import cache

USUAL = frozenset(
    string.ascii_letters
    + string.punctuation
    + "αβγδεζηθικλμνξπρστυφχψωϵϕ∂ΓΔΘΛΣΦΨΩ×÷±≤≥≈≠≪≫∝∼→⇒⟺\u2061·⋅∗…⋮⋯⋱‖∣∑∇∈⊤′°ˆ¯˜’“”ℝ"
    + "ΠΞ∓≡≅≃∘∙∥⊥∏∫∉⊂⊆∪∩∀∃←↦⟶⇔⟹⟨⟩⌊⌋⌈⌉⏞⏟†ℓ˙‾½–𝔼𝒩𝟎𝟏"
)
"""What the built-in lessons may draw on. A served page gets these, so it reads no lesson early."""

ITALICS = {
    chr(int(unicodedata.decomposition(chr(code)).split()[1], 16)): chr(code)
    for code in (*range(0x1D434, 0x1D468), 0x210E, *range(0x1D6E2, 0x1D71C), 0x1D6A4, 0x1D6A5)
    if unicodedata.decomposition(chr(code))
}
"""A browser draws a letter that stands alone with this other character."""

_IN_LABELS = frozenset(ITALICS[each] for each in string.ascii_letters + "αβγδεηθκλμρστφω") | {
    *"\u0302‖₀₁₂₃₄₅₆₇₈₉"
}
"""A label outside TeX writes its symbols with these, such as 𝑥̂₁."""

_ALWAYS = _IN_LABELS | frozenset(string.digits + " \u00a0.,+−-e%?—∞×√⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
"""Labels, a slot's number and the sign of a root are in no formula's tree."""

_PRIMES = "′″‴⁗"


def characters(value: Any, inside: bool = False) -> Iterator[str]:
    """Those of every formula in a message."""
    if isinstance(value, str):
        yield from value if inside else ()
    elif isinstance(value, dict):
        for each in value.values():
            yield from characters(each)
    elif isinstance(value, list) and value:
        formula = inside or value[0] == "math" or value[:2] == ["span", {"class": "math"}]
        for each in value[2:] if formula else value:
            yield from characters(each, formula)


@lru_cache(16)
def font(used: frozenset[str]) -> dict[str, str]:
    """A WOFF2 file in base64, and a family name that no other cut has. Cuts are kept in the user's cache."""
    text = "".join(sorted(used | _ALWAYS | {ITALICS[each] for each in used & ITALICS.keys()}))
    file = cache.find("fonts", text) or cache.keep("fonts", text, b64encode(_cut(text)).decode())
    in_labels = ",".join(f"U+{ord(each):X}" for each in sorted(_IN_LABELS | _styled(used)))
    return {"family": f"lsqlab-{cache.digest(file.encode())[:16]}", "file": file, "inLabels": in_labels}


def _styled(used: frozenset[str]) -> set[str]:
    """The bold and italic letters, which a notation may put in labels."""
    return {each for each in used if 0x1D400 <= ord(each) <= 0x1D7FF}


def _cut(text: str) -> bytes:
    from fontTools import subset, ttLib  # only when nothing is cached, since it is slow to import

    path = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    whole = ttLib.TTFont(str(path), recalcTimestamp=False)
    # The plain prime is already small and raised. Only Firefox would pick the one that is meant for a script.
    primes = {code: f"{whole.getBestCmap()[code]}.ssty" for code in map(ord, _PRIMES)}
    for table in whole["cmap"].tables:
        table.cmap.update({code: name for code, name in primes.items() if code in table.cmap})
    # TeX lowers no subscript for a letter's tail. A browser does, and would set β₁ and y₁ lower than x₁.
    whole["MATH"].table.MathConstants.SubscriptBaselineDropMin.Value = 0
    for bar in "|‖":
        _add_sizes(whole, whole.getBestCmap()[ord(bar)])
    options = subset.Options(
        hinting=False, layout_features=[], notdef_outline=True, name_IDs=[0, 1, 2, 13, 14]
    )
    cutter = subset.Subsetter(options)
    cutter.populate(text=text)
    cutter.subset(whole)
    whole.flavor = "woff2"
    whole.save(file := io.BytesIO())
    return file.getvalue()


def _add_sizes(whole: Any, bar: str) -> None:
    """The font has one size of this bar, and browsers cannot piece together one less than twice as tall."""
    from fontTools.pens.ttGlyphPen import TTGlyphPen
    from fontTools.ttLib.tables.otTables import MathGlyphVariantRecord

    variants, glyphs = whole["MATH"].table.MathVariants, whole["glyf"]
    construction = variants.VertGlyphConstruction[variants.VertGlyphCoverage.glyphs.index(bar)]
    sizes, middle = construction.MathGlyphVariantRecord, (glyphs[bar].yMin + glyphs[bar].yMax) / 2
    for scale in (1.3, 1.55, 1.76, 1.99):
        size, pen = MathGlyphVariantRecord(), TTGlyphPen(glyphs)
        size.VariantGlyph, size.AdvanceMeasurement = (
            f"{bar}.{scale}",
            round(scale * sizes[0].AdvanceMeasurement),
        )
        pen.addComponent(bar, (1, 0, 0, scale, 0, round(middle * (1 - scale))))
        glyphs[size.VariantGlyph], whole["hmtx"][size.VariantGlyph] = pen.glyph(), whole["hmtx"][bar]
        sizes.append(size)
    whole.setGlyphOrder(glyphs.glyphOrder)
