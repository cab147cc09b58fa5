"""The flags that every command with a screen takes. Each overrides the config file."""

import argparse
from typing import TYPE_CHECKING

from attrs import evolve

if TYPE_CHECKING:
    from khgame.tui.kit.config import Preferences

_FLAGS = {
    "colours": (("full", "256", "16", "none"), "how many colours to use"),
    "background": (("dark", "light"), "the colour of the terminal's background"),
    "symbols": (("unicode", "ascii"), "the characters to draw with"),
    "table": (("open", "shared", "strict"), "how hands are kept apart at one keyboard"),
    "pace": (("step", "slow", "normal", "fast", "instant"), "how fast a bot's moves are shown"),
}


def add_screen_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the screen")
    for name, (choices, about) in _FLAGS.items():
        group.add_argument(f"--{name}", choices=choices, help=about)


def preferences(args: argparse.Namespace) -> "Preferences":
    from khgame.tui.kit.config import read_preferences

    given = {name: value for name in _FLAGS if (value := getattr(args, name, None))}
    return evolve(read_preferences(), **given)
