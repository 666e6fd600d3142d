"""How much input is accepted."""

from lsqlab.core.errors import InputError

BROWSER_LIMIT = 10 * 2**20
COMMAND_LIMIT = 200 * 2**20
COLUMN_LIMIT = 500


class Refused(InputError):
    """A sentence for the user, as opposed to a ValueError from inside a library."""


def check_size(size: int, limit: int, what: str = "the file") -> None:
    if size > limit:
        raise Refused(f"{what} is larger than the limit of {limit / 2**20:g} MB.")


def check_width(columns: int) -> None:
    if columns > COLUMN_LIMIT:
        raise Refused(f"the table has more than the limit of {COLUMN_LIMIT} columns.")
