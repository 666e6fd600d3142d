"""How much input is accepted."""

BROWSER_LIMIT = 10 * 2**20
COMMAND_LIMIT = 200 * 2**20
COLUMN_LIMIT = 500


def check_size(size: int, limit: int, what: str = "the file") -> None:
    if size > limit:
        raise ValueError(f"{what} is larger than the limit of {limit / 2**20:g} MB.")


def check_width(columns: int) -> None:
    if columns > COLUMN_LIMIT:
        raise ValueError(f"the table has more than the limit of {COLUMN_LIMIT} columns.")
