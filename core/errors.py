"""The exceptions that come with a sentence for the user. Any other exception is a bug."""


class InputError(ValueError):
    """A mistake in what the user gave. The message says what is wrong, and what would mend it."""


class NoAnswer(InputError):
    """The input is valid, but the problem has no answer, or no unique one.

    The message says why and what would fix it. `reason` is a short code for programs.
    """

    def __init__(self, message: str, reason: str = "no_answer") -> None:
        super().__init__(message)
        self.reason = reason
