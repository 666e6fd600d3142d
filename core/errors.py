"""The one exception that is not the caller's mistake."""


class NoAnswer(ValueError):
    """The input is valid, but the problem has no answer, or no unique one.

    The message says why and what would fix it. `reason` is a short code for programs.
    """

    def __init__(self, message: str, reason: str = "no_answer") -> None:
        super().__init__(message)
        self.reason = reason
