"""Standard output whose failures, such as a full disk, are told apart from faults in khgame."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any, TextIO, cast

from khgame.engine.errors import KhgameError
from khgame.engine.text import printable_lines


class OutputClosed(BaseException):
    """The reader has gone, as with `| head`. Like an interrupt, it ends the command in silence."""


class _CheckedStream:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._checked():
            return self._stream.write(text)

    def flush(self) -> None:
        with self._checked():
            self._stream.flush()

    @contextmanager
    def _checked(self) -> Iterator[None]:
        try:
            yield
        except OSError as cause:
            # Python would complain again when it flushes at exit.
            with suppress(OSError), open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
            if isinstance(cause, BrokenPipeError):
                raise OutputClosed from None
            raise KhgameError(f"standard output cannot be written: {cause.strerror}") from None


@contextmanager
def checked_stdout(*, required: bool) -> Iterator[None]:
    """Within this, a failure to print raises `KhgameError` or `OutputClosed`."""
    if sys.stdout is None:
        if required:
            raise KhgameError("standard output is closed. To discard the output, send it to /dev/null")
        yield
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    stream = _CheckedStream(sys.stdout)
    with redirect_stdout(cast(TextIO, stream)):
        try:
            yield
        except SystemExit:  # after --help
            stream.flush()
            raise
        stream.flush()


def complain(message: str) -> None:
    """Print to standard error, if that can be done."""
    if sys.stderr is not None:
        with suppress(OSError):
            print(printable_lines(message), file=sys.stderr)
