"""The player's preferences, from a TOML file that docs/terminals.md describes."""

import os
import re
from collections.abc import Mapping
from typing import Literal

from attrs import Factory

from khgame.engine.errors import DataError
from khgame.engine.files import config_path, read_toml
from khgame.engine.frozen import frozen
from khgame.engine.loading import strict
from khgame.engine.match_settings import Mode
from khgame.match.pace import Pace
from khgame.tui.kit.actions import Keymap
from khgame.tui.kit.theme import Colours, Theme

_MONOCHROME = re.compile(r"(vt\d+(-.*)?|dumb|.*-(m|mono))")
_FEW_COLOURS = re.compile(r"(linux|ansi|pcansi|cygwin|cons25|sun|rxvt|eterm)|linux-.*|.*-(8|16|88)?color")


def colour_depth(environ: Mapping[str, str]) -> Colours:
    """Nearly every terminal in use has 256 colours, whatever it is called, so only the exceptions are listed."""
    term = environ.get("TERM", "").lower()
    if environ.get("NO_COLOR"):
        return "none"
    if environ.get("COLORTERM", "").lower() in ("truecolor", "24bit") or re.search("-(direct|truecolor)", term):
        return "full"
    if "256" in term:
        return "256"
    return "none" if _MONOCHROME.fullmatch(term) else "16" if _FEW_COLOURS.fullmatch(term) else "256"


@frozen
class Preferences:
    colours: Literal["auto", "full", "256", "16", "none"] = "auto"
    background: Literal["auto", "dark", "light"] = "auto"
    symbols: Literal["auto", "unicode", "ascii"] = "auto"
    side_letters: bool = False
    table: Mode = "shared"
    pace: Pace = "normal"
    keys: Mapping[str, tuple[str, ...]] = Factory(dict)

    def theme(self, environ: Mapping[str, str], encoding: str) -> Theme:
        """Settle whatever is "auto" from what the terminal says of itself."""
        colours = colour_depth(environ) if self.colours == "auto" else self.colours
        light = self.background == "light"
        if self.background == "auto":
            light = environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
        ascii = self.symbols == "ascii" or (self.symbols == "auto" and "utf" not in encoding.lower())
        return Theme(colours, light, ascii, self.side_letters)

    def binds(self, key: str) -> bool:
        """Whether the player has given this key to an action."""
        return any(key in keys for keys in self.keys.values())


def read_preferences() -> Preferences:
    """The preferences on file, or the usual ones if there is no file. Raises `DataError`."""
    path = config_path()
    if not os.path.exists(path) or not os.path.getsize(path):
        return Preferences()
    data = {key: value.strip().lower() if isinstance(value, str) else value for key, value in read_toml(path).items()}
    data.pop("errata", None)  # The command line reads it, for commands with no screen as well.
    if isinstance(keys := data.get("keys"), dict):
        data["keys"] = {id: [key] if isinstance(key, str) else key for id, key in keys.items()}
    preferences = strict.structure(strict.make_converter(), data, Preferences, str(path), DataError)
    Keymap(preferences.keys, f"{path}: keys")
    return preferences
