"""Parse TOML that a person typed, and name the line and the cause if it is not valid."""

import re
import tomllib
from pathlib import Path
from typing import Any

from khgame.engine.errors import DataError
from khgame.engine.loading import punctuation

#: How the files of word processors and spreadsheets begin: RTF, and the zip archive of .docx and .odt.
_DOCUMENTS = ("{\\rtf", "PK\x03\x04")


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    failures = []
    for version in dict.fromkeys((text, text.translate(punctuation.ACCEPTED))):
        try:
            return tomllib.loads(version)
        except ValueError as cause:
            line = re.search(r"at line (\d+)", str(cause))
            failures.append((int(line[1]) if line else text.count("\n") + 1, version, str(cause)))
        except RecursionError:
            raise DataError(f"{path}: nested too deeply") from None
    if text.startswith(_DOCUMENTS):
        raise DataError(f"{path}:1: this is a word processor's document: save it as plain text")
    if "\0" in text or not (text.isascii() or "=" in text):
        remedy = "save it as plain text, in UTF-8, and with a byte-order mark if it is largely signs"
        raise DataError(f"{path}:1: not TOML in an encoding that khgame could tell: {remedy}")
    # The version that was read furthest has passed over what is accepted, and stopped at the real mistake.
    number, version, why = max(reversed(failures), key=lambda failure: failure[0])
    raise DataError(f"{path}:{_cause(text, version, number, why)}")


def _cause(typed: str, version: str, number: int, why: str) -> str:
    # A quote that is never closed is noticed only later, so the lines before are searched too.
    for earlier, line in enumerate(punctuation.syntax_lines(version)[:number], 1):
        if found := punctuation.explain(line):
            return f"{earlier}: not valid TOML: {found}"
    if re.search("“[^”]*“", typed.split("\n")[number - 1]):
        return f"{number}: not valid TOML: a word processor's “ ” are nested here: type straight quotes (\") outermost"
    hint = '. Text needs "quotes", and true and false are in lower case' * why.startswith("Invalid value")
    return f"{number}: not valid TOML: {why}{hint}"
