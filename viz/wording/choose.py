"""Turns the options `notation`, `language` and `words` into a Wording, and checks them."""

import re
from collections.abc import Callable, Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from lsqlab.assets import ASSETS
from lsqlab.core.errors import InputError
from lsqlab.viz.course import describe, routes
from lsqlab.viz.course.words import Words
from lsqlab.viz.lessons import NAMES
from lsqlab.viz.lessons.kit.schema import mistake, within
from lsqlab.viz.wording import english, words_file
from lsqlab.viz.wording.extract import PLACEHOLDER
from lsqlab.viz.wording.keys import Key
from lsqlab.viz.wording.notation import Notation
from lsqlab.viz.wording.overlay import USUAL, Wording
from lsqlab.viz.wording.words_file import WordsFile, dotted

LANGUAGES = sorted(path.stem for path in (ASSETS / "languages").glob("*.toml"))
_MARKUP = re.compile(r"[$\\{@\[]")


@cache
def catalogue(language: str) -> dict[str, str]:
    """The phrases that we ship. Those of `de` serve `de-CH` too."""
    name = language.partition("-")[0].lower()
    return words_file.read(ASSETS / "languages" / f"{name}.toml").phrases if name in LANGUAGES else {}


def check_language(language: str) -> None:
    if not (isinstance(language, str) and re.fullmatch("[a-z]{2,3}(-[a-zA-Z0-9]{1,8}){0,4}", language)):
        raise InputError(f"language must be a code such as de or pt-BR, not {language!r:.40}.")


def choose(
    notation: str | Mapping[str, str] | None,
    language: str | None,
    words: str | Path | None,
    warn: Callable[[str], None],
) -> Wording:
    if not (notation or language or words):
        return USUAL
    with within("notation"):
        symbols = Notation(notation or {})
    for clash in symbols.clashes():
        warn(f"notation: {clash}")
    own = words_file.read(Path(words)) if words else WordsFile()
    language = language or own.language or "en"
    check_language(language)
    shipped = catalogue(language)
    if not (words or shipped or language.partition("-")[0] == "en"):
        raise InputError(
            f"lsqlab comes in en, {', '.join(LANGUAGES)}. For {language!r}, give a words file too: "
            "`lsqlab words` writes one to translate."
        )
    if not words:
        return Wording(symbols, language, {}, shipped, bool(shipped))
    name = Path(words).name
    written = english.guide_texts() | {
        key: text for each in NAMES for key, text in english.lesson_texts(each).items()
    }
    texts, phrases = _changes(own, written, lambda sentence: warn(f"{name}: {sentence}"))
    wording = Wording(symbols, language, texts, shipped | phrases, bool(shipped))
    with within(name):
        _try_out(texts | {key: phrases[text] for key, text in written.items() if text in phrases}, wording)
    return wording


def _changes(
    own: WordsFile, written: dict[Key, str], warn: Callable[[str], None]
) -> tuple[dict[Key, str], dict[str, str]]:
    """What differs from the English. An entry that cannot be used is warned of, and left out."""
    unknown = set(own.phrases) - set(written.values())
    known = list[str]()
    for found in _phrases() if unknown else ():
        known += found
        if not (unknown := unknown - set(found)):
            break
    for key in [key for key in own.texts if key not in written]:
        siblings = [dotted(each) for each in written if each[:2] == key[:2]] or map(dotted, written)
        warn(
            f"key {dotted(key):.120} no longer exists, so it is not used.{_nearest(dotted(key), [*siblings])}"
        )
    phrases = {}
    for source, text in own.phrases.items():
        if source in unknown:
            warn(f"the phrase “{source:.80}” no longer exists, so it is not used.{_nearest(source, known)}")
        elif extra := set(PLACEHOLDER.findall(text)) - set(PLACEHOLDER.findall(source)):
            warn(f"the phrase “{source:.80}” has no {min(extra):.40} to give, so it stays as it was.")
        elif text != source:
            phrases[source] = text
    return {key: text for key, text in own.texts.items() if written.get(key, text) != text}, phrases


def _phrases() -> Iterator[list[str]]:
    """A lesson must be built to list its phrases, so they come only as they are needed."""
    yield english.of_page()
    yield from map(english.of_lesson, NAMES)


def _nearest(text: str, known: list[str]) -> str:
    return "".join(f" The nearest is “{each}”." for each in get_close_matches(text[:300], known, 1, 0.75))


def _try_out(changed: dict[Key, str], wording: Wording) -> None:
    """A slip in a formula or a slot is reported now, and not in front of a class."""
    marked_up = {key: text for key, text in changed.items() if _MARKUP.search(text)}
    for key, text in marked_up.items():
        words = Words()
        words.blocks(f"$${text}$$" if key[-1] in ("tex", "numbers") else text)
        for warning in words.warnings:
            raise mistake(dotted(key), warning)
    for name in dict.fromkeys(key[1] for key in marked_up if key[0] == "lessons"):
        describe.describe(name, wording)
        describe.article(name, wording)
    routes.endings({key[1] for key in marked_up if key[0] == "routes"}, wording)
    if any(key[0] == "contents" for key in marked_up):
        describe.contents(*NAMES, wording=wording)
