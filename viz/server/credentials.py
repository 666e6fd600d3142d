"""Keeps a visitor's cookies and headers out of the session's token, which any script on the page can read."""

import logging
import time
from typing import Any

from bokeh.util.token import generate_jwt_token, get_session_id, get_token_payload


def without_credentials(token: str) -> str:
    payload: dict[str, Any] = get_token_payload(token) | {"cookies": {}, "headers": {}}
    life = payload.pop("session_expiry") - int(time.time())
    return generate_jwt_token(
        get_session_id(token), signed="." in token, extra_payload=payload, expiration=life
    )


def withhold_from_session(context: Any) -> None:
    """Clean the token of the session that is being made, for autoload.js, which has no template.

    Bokeh makes the token before it runs an app, and has no public way to change it. This is tried on every
    version, since to leave it out is never the safer choice.
    """
    attach = getattr(context, "_set_session", None)
    if attach is None:
        return _warn()

    def attach_cleaned(session: Any) -> None:
        token = session._token = without_credentials(session.token)
        if session.token != token:
            _warn()
        attach(session)

    context._set_session = attach_cleaned


def _warn() -> None:
    logging.getLogger("lsqlab").warning(
        "With this Bokeh, autoload.js may show a visitor's cookies to scripts. Use `lsqlab serve`."
    )
