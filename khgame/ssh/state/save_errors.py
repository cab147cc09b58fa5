"""Errors that name the server's files go to the host's log, and not to a player."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from khgame.engine.errors import KhgameError, SaveError

log = logging.getLogger(__name__)
CANNOT_WRITE = "The server cannot write to its disk."


@contextmanager
def logging_save_errors(failure: str) -> Iterator[None]:
    try:
        yield
    except SaveError as error:
        # Later lines say what is wrong with a position, and could name a card.
        log.error("%s", str(error).splitlines()[0])
        raise KhgameError(f"{failure} The host's log says why.") from None
