"""Answers the page's requests. The server and the in-browser engine both run this."""

from collections.abc import Callable
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz import bugs, data
from lsqlab.viz.lessons import package
from lsqlab.viz.lessons.kit.controls import BadValue
from lsqlab.viz.lessons.kit.lesson import Lesson
from lsqlab.viz.lessons.kit.log_axes import positioned
from lsqlab.viz.protocol import wire
from lsqlab.viz.protocol.requests import check, parse
from lsqlab.viz.protocol.source import Source, lesson_with, summary
from lsqlab.viz.protocol.uploads import UnknownTable, Uploads

Message = dict[str, Any]


def dumps(reply: Message) -> str:
    """The reply as JSON. One that cannot be written is a bug, and the page is told so in its place."""
    try:
        return wire.dumps(reply)
    except (ValueError, TypeError, AttributeError) as error:
        bugs.log(error)
        return wire.dumps({"error": bugs.SENTENCE} | ({"id": reply["id"]} if "id" in reply else {}))


class Host:
    """One visitor's lessons and data. Every request gets a reply: an answer, or `error` with a sentence."""

    def __init__(self, given: Source | None = None) -> None:
        self.uploads = Uploads(given)
        self.lessons: dict[str, Lesson] = {}
        self.operations: dict[str, Callable[[Message], Message]] = {
            "frame": self._frame,
            **self.uploads.operations,
            "csv": lambda r: {"text": data.write_csv(self._apply(r).columns())},
            "python": self._python,
        }

    def lesson(self, name: str) -> Lesson:
        package(name)
        if name not in self.lessons:
            self.lessons[name] = lesson_with(self.uploads.given, name)
        return self.lessons[name]

    def answer(self, request: Message) -> Message:
        def work() -> Message:
            check(request, self.operations)
            return self.operations[request["op"]](request)

        reply = self.attempt(work)
        ticket = request.get("id")
        return reply | {"id": ticket if isinstance(ticket, int) else 0}

    def answer_text(self, request: str) -> str:
        return dumps(self.answer(parse(request)))

    @staticmethod
    def attempt(work: Callable[[], Message]) -> Message:
        try:
            return work()
        except UnknownTable as error:
            return {"error": str(error), "resend": True}
        except BadValue as error:
            return {"error": str(error), "control": error.control}
        except InputError as error:
            return {"error": str(error)}
        except Exception as error:  # the page waits for a reply, whatever went wrong
            bugs.log(error)
            return {"error": bugs.SENTENCE}

    def picture(self, lesson: Lesson, known_scene: Any = None, marks: Any = None) -> Message:
        """The lesson as it stands, with its scene unless the page already has it."""
        frame = positioned(lesson, lesson.frame())
        scene = lesson.memoize(
            "wire", (lesson.preset, lesson.own_data, lesson.cached_scene()), lambda: wire.scene(lesson)
        )
        with bugs.noting_state(lesson):  # some marks are worked out only now
            packed = wire.frame(frame, marks)
        return {
            "lesson": lesson.slug,
            "preset": lesson.preset,
            "values": lesson.values() | frame.adopted,
            "source": lesson.own_data and summary(lesson.own_data, lesson.rows_fitted()) + lesson.remark(),
            "frame": packed,
            **({} if scene["key"] == known_scene else {"scene": scene}),
        }

    def _frame(self, request: Message) -> Message:
        """A request with no `values` asks for the state that Python holds."""
        lesson = self._apply(request) if "values" in request else self.lesson(request["lesson"])
        return self.picture(lesson, request.get("scene"), request.get("marks"))

    def _python(self, request: Message) -> Message:
        lesson = self._apply(request)
        points = lesson.values().get("points")
        changes = self.uploads.changes(request.get("data"), points) if lesson.own_data else []
        return {"text": "".join(f"# {sentence}\n" for sentence in changes) + lesson.recipe()}

    def _apply(self, request: Message) -> Lesson:
        lesson = self.lesson(request["lesson"])
        source = self.uploads.source(request.get("data"))
        dataset = source.dataset(lesson.slug) if source else None
        if dataset is not lesson.data:
            lesson.use(dataset)
        lesson.apply(request.get("preset"), request["values"])
        return lesson
