"""What a game supplies for one kind of `khgame odds`."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable
from typing import Any

from khgame.engine.frozen import frozen


@frozen
class OddsCommand:
    name: str
    about: str
    add_arguments: Callable[[ArgumentParser], None]
    #: The figures, as JSON data, from the arguments and a scenario's content.
    work_out: Callable[[Namespace, Any], dict[str, Any]]
    #: Those figures as lines of text.
    describe: Callable[[dict[str, Any]], Iterable[str]]


def add_number(parser: ArgumentParser, flag: str, least: int, most: int, about: str, **more: Any) -> None:
    def read(text: str) -> int:
        try:
            if least <= int(text) <= most:
                return int(text)
        except ValueError:
            pass
        raise ArgumentTypeError(f"expected a whole number from {least} to {most}, not {text!r}")

    parser.add_argument(f"--{flag}", type=read, metavar="N", help=about, **more)
