"""A made-up language: all that `lsqlab words` writes, in Cyrillic letters. Any Latin word left is English."""

import re
import string

from lsqlab.viz.cli import main
from lsqlab.viz.course.delimiters import PLACE, take_formulas
from lsqlab.viz.wording import words_file

CYRILLIC = str.maketrans(
    string.ascii_letters, "".join(chr(start + i) for start in (0x430, 0x410) for i in range(26))
)
MARKUP = re.compile(r"(\{\w+\}|@\w+@|\]\([^)]*\)|\\\w+(?:\{\w+\})?)")


def in_words(text):
    return "".join(part if i % 2 else part.translate(CYRILLIC) for i, part in enumerate(MARKUP.split(text)))


def in_tex(tex):
    return re.sub(r"(?<=\\text\{)[^{}]*", lambda found: in_words(found[0]), tex)


def translated(text):
    rest, formulas = take_formulas(text, True)
    return PLACE.sub(lambda place: in_tex(formulas[int(place[1])].typed), in_words(rest))


def write(path):
    assert main(["words", "-o", str(path)]) == 0
    english = words_file.read(path)
    texts = {
        key: (in_tex if key[-1] in ("tex", "numbers") else translated)(text)
        for key, text in english.texts.items()
    }
    phrases = {key: in_words(text) for key, text in english.phrases.items()}
    path.write_text(words_file.written(words_file.WordsFile("zxx", texts, phrases), ""), "utf-8")
    return path


def english_in(texts, allowed=()):
    """Those that hold a word, other than the name of the program or of a function."""
    known = {
        "lsqlab",
        "lsq",
        "lab",
        "https",
        "sign",
        "sin",
        "cos",
        "exp",
        "log",
        "det",
        "min",
        "max",
        *allowed,
    }
    return sorted({text for text in texts if set(re.findall(r"[A-Za-z]{2,}", MARKUP.sub("", text))) - known})
