"""How an error that nobody expected is written in the host's log."""

import logging
import traceback

log = logging.getLogger(__name__)


def log_fault(error: Exception, where: str) -> None:
    """Only the kind of error and the lines of code are told: its message might name a card."""
    log.error("%s in %s\n%s", type(error).__name__, where, "".join(traceback.format_tb(error.__traceback__)))
