"""One choice of words, notation and language."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, wraps
from hashlib import sha256
from inspect import signature
from typing import Any, ParamSpec, TypeVar

from lsqlab.viz.course.delimiters import take_formulas
from lsqlab.viz.course.mathml import Node
from lsqlab.viz.lessons import NAMES
from lsqlab.viz.lessons.kit import guide
from lsqlab.viz.lessons.kit.script import Script, script
from lsqlab.viz.wording.extract import has_words
from lsqlab.viz.wording.keys import Key, reword, texts
from lsqlab.viz.wording.notation import Notation

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

IN_TEX = re.compile(r"(?<=\\text\{)( *)([^{}]*?[a-zA-Z]{2}[^{}]*?)( *)(?=\})")
"""The words of an equation, between their spaces."""


@dataclass(frozen=True, eq=False)
class Wording:
    """`texts` go by their key, and `phrases` by their English. A text with neither stays English.

    Both are written in the course's own symbols, and the notation is applied to them last.
    """

    notation: Notation = field(default_factory=lambda: Notation({}))
    language: str = "en"
    texts: dict[Key, str] = field(default_factory=dict)
    phrases: dict[str, str] = field(default_factory=dict)
    by_model: bool = False
    """Whether it rests on one of our catalogues, which a language model translated."""

    def text(self, key: Key, english: str) -> str:
        if key in self.texts:
            return self.texts[key]
        if "equations" in key[2:3]:
            return IN_TEX.sub(lambda found: found[1] + self.phrase(found[2]) + found[3], english)
        return self.phrase(english)

    def phrase(self, english: str) -> str:
        return self.phrases.get(english, english)

    def label(self, english: str) -> str:
        """Plain text from code."""
        return self.notation.text(self.phrase(english))

    def script(self, name: str) -> Script:
        return reword(script(name), ("lessons", name), self.text) if self._supplied else script(name)

    def glossary(self) -> guide.Glossary:
        """A term keeps its English `name`, which is its key. The words file may add spellings to `also`."""
        written = reword(guide.glossary(), ("glossary",), self.text)
        terms = []
        for term in written.terms:
            more = [
                each.strip()
                for each in self.texts.get(("glossary", "terms", term.name, "also"), "").split(",")
            ]
            terms.append(replace(term, also=[*filter(None, more), *term.also]))
        return replace(written, terms=terms)

    def headword(self, name: str) -> str:
        return self.texts.get(("glossary", "terms", name, "name"), name)

    def contents(self) -> guide.Contents:
        return reword(guide.contents(), ("contents",), self.text)

    def route(self, name: str) -> guide.Route:
        return reword(guide.route(name), ("routes", name), self.text)

    @cached_property
    def fingerprint(self) -> str:
        """The same for the same words and symbols, in any process."""
        return sha256(repr(self).encode()).hexdigest()

    @cached_property
    def _supplied(self) -> set[str]:
        return {*self.texts.values(), *self.phrases.values()}

    def finished(self, text: str, nodes: list[Node]) -> list[Node]:
        """The tree of one of the course's texts in this notation, and marked if it was left in English."""
        nodes = [self.notation.tree(node) for node in nodes] if self.notation else nodes
        is_english = self.language.partition("-")[0] == "en"
        if is_english or text in self._supplied or not has_words(take_formulas(text, True)[0]):
            return nodes
        lang = {"lang": "en"}
        return [["span", lang, n] if isinstance(n, str) else [n[0], n[1] | lang, *n[2:]] for n in nodes]

    @cached_property
    def for_page(self) -> dict[str, Any]:
        """What assets/page/say.js needs, for the page's own words and those that come with frames.

        Captions arrive finished, so their phrases are left out.
        """
        prose = {
            text
            for name in NAMES
            if self.phrases
            for text in texts(script(name), ()).values()
            if len(text) > 50
        }
        phrases = {english: text for english, text in self.phrases.items() if english not in prose}
        tables = {"phrases": phrases, "symbols": self.notation.labels}
        key = sha256(repr(tables).encode()).hexdigest()[:12] if any(tables.values()) else ""
        return {"language": self.language, "byModel": self.by_model, "key": key, **tables}


USUAL = Wording()


def cached(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Like `lru_cache`, but leaving the wording out is the same call as giving the usual one."""
    kept, parameters = lru_cache(256)(function), signature(function)

    @wraps(function)
    def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        bound = parameters.bind(*args, **kwargs)
        bound.apply_defaults()
        return kept(*bound.args, **bound.kwargs)

    call.cache_clear = kept.cache_clear  # type: ignore[attr-defined]
    return call
