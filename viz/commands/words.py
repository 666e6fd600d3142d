"""`lsqlab words`."""

import argparse
from pathlib import Path
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz import lessons
from lsqlab.viz.commands import content

_COMMENT = """Change what you like, and delete the rest. Give the file to serve or export with --words.
A phrase is known by its English, left of the = sign. Keep each {name} or {0}: a value is put there.
Write lsqlab's own symbols, such as A, b and λ. A notation replaces them afterwards."""


def register(commands: Any) -> None:
    parser = commands.add_parser("words", help="write the words to edit or translate")
    parser.add_argument(
        "lessons", nargs="*", metavar="LESSON", help="default: all, with the glossary, contents and routes"
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE.toml", help="a new file; default: print them"
    )
    parser.add_argument("--language", metavar="CODE", help="start from this language, such as de or es")
    parser.add_argument("--missing", action="store_true", help="only what that language's catalogue lacks")
    content.add_lesson_dir(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from lsqlab.viz.files import write
    from lsqlab.viz.wording import english
    from lsqlab.viz.wording.choose import catalogue, check_language
    from lsqlab.viz.wording.extract import has_words
    from lsqlab.viz.wording.words_file import WordsFile, written

    if options.output and options.output.exists():
        raise InputError(f"{options.output} exists, and may hold your words. Choose another name.")
    if options.missing and not options.language:
        raise InputError("--missing needs a --language.")
    check_language(options.language or "en")
    content.add_lessons(options)
    names, shipped = options.lessons or lessons.NAMES, catalogue(options.language or "en")
    texts = {key: text for name in names for key, text in english.lesson_texts(name).items()}
    texts |= {} if options.lessons else english.guide_texts()
    phrases = [*(each for name in names for each in english.of_lesson(name)), *english.of_page()]
    if options.missing:
        phrases += [text for key, text in texts.items() if english.is_shipped(key) and has_words(text)]
        texts, phrases = {}, [each for each in phrases if each not in shipped]
    words = WordsFile(
        options.language or "",
        {key: shipped.get(text, text) for key, text in texts.items()},
        {each: shipped.get(each, each) for each in phrases},
    )
    text = written(words, _COMMENT + "\nA language model made the translations here." * bool(shipped))
    if options.output:
        write({options.output.name: text}, options.output.parent)
        print(f"Wrote {options.output}, with {len(words.texts) + len(words.phrases)} entries.")
    else:
        print(text, end="")
