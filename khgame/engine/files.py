"""Read text as people save it, write it so that a crash loses nothing, and say where files live."""

import codecs
import os
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from khgame.engine.errors import DataError, KhgameError, SaveError, Unwritable
from khgame.engine.saving import atomic

MEGABYTE = 1024 * 1024
LARGEST_DATA_FILE = 1 * MEGABYTE
#: What word processors and web pages put in place of quotes and spaces.
_TYPOGRAPHY = str.maketrans("“”\u00a0", '"" ', "\u200b\ufeff")

_PACKAGE = Path(__file__).resolve().parent.parent
_INSTALLED = (_PACKAGE / "data").is_dir()
#: A wheel carries data/ inside the package; a checkout has it alongside.
DATA = _PACKAGE / "data" if _INSTALLED else _PACKAGE.parent / "data"


def user_path(given: str | os.PathLike[str], error: type[KhgameError] = KhgameError) -> Path:
    """A path as a user gave it, in an argument, a variable, a form or a call, with `~` and `~name` expanded."""
    text = os.fspath(given)
    if not text:
        raise error("the path is empty")
    if "\0" in text:
        raise error(f"{text!r}: a path cannot hold a null character")
    expanded = os.path.expanduser(text)
    path = Path(expanded)
    if expanded.startswith("~") and not os.path.lexists(path.parts[0]):
        name = path.parts[0][1:]
        if not name:
            raise error(f"{text}: your home folder is not known: set HOME, or give the whole path")
        raise error(f"{text}: there is no user called {name}. A path in your own home folder starts with ~/")
    # Path drops the dot of ./~name, which must not be taken for a home folder if it is read again.
    return path.absolute() if str(path).startswith("~") else path


def path_from_environment(variable: str, error: type[KhgameError]) -> Path | None:
    if not (given := os.environ.get(variable)):
        return None
    try:
        return user_path(given)
    except KhgameError as cause:
        raise error(f"{variable}: {cause}") from None


def saves_folder() -> Path:
    if folder := path_from_environment("KHGAME_SAVES", SaveError):
        return folder
    return user_data_path("khgame") / "saves" if _INSTALLED else _PACKAGE.parent / "saves"


def scenarios_folder() -> Path:
    """Where the menu looks for a user's own scenarios, besides the working folder."""
    return saves_folder() / "scenarios"


def read_text(path: Path, largest: int, error: type[KhgameError], otherwise: str | None = None) -> str:
    """A file's text, whether UTF-8 or UTF-16, with or without a byte-order mark or Windows line ends."""
    return decode(read_bytes(path, largest, error), path, error, otherwise)


def read_bytes(path: Path, largest: int, error: type[KhgameError]) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise error(f"{path}: not a file")
        with path.open("rb") as file:
            raw = file.read(largest + 1)
    except FileNotFoundError:
        raise error(f"{path}: no such file") from None
    except (OSError, ValueError) as cause:
        raise error(f"{path}: cannot be read: {getattr(cause, 'strerror', cause)}") from None
    if len(raw) > largest:
        raise error(f"{path}: larger than the limit of {largest // MEGABYTE} MB")
    return raw


def decode(raw: bytes, path: Path, error: type[KhgameError], otherwise: str | None = None) -> str:
    try:
        text = raw.decode(_encoding(raw))
    except UnicodeDecodeError as cause:
        # With any UTF-8 in it, the file is damaged or mixed, and another reading would garble that.
        if otherwise is None or b"\0" in raw or not raw.decode("utf-8", "ignore").isascii():
            line = raw.count(b"\n", 0, cause.start) + 1
            raise error(f"{path}: line {line} is not UTF-8 text: save the file as UTF-8") from None
        text = raw.decode(otherwise, "replace")
    if not text.strip():
        raise error(f"{path}: the file is empty")
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _encoding(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if raw[:4].count(0) == 2:
        return "utf-16-be" if raw[0] == 0 else "utf-16-le"
    return "utf-8-sig"


def read_typed(path: Path) -> str:
    """A file that somebody typed, perhaps in an editor that still writes Windows' western code page."""
    text = read_text(path, LARGEST_DATA_FILE, DataError, "cp1252")
    # An example may have been pasted with its Markdown fence. The fence goes, but its line is still counted.
    return re.sub(r"(?m)^```\w*[ \t]*$", "", text) if text.lstrip().startswith("```") else text


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_typed(path), path)


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except ValueError as cause:
        with suppress(ValueError, RecursionError):
            return tomllib.loads(text.translate(_TYPOGRAPHY))
        line = re.search(r"at line (\d+)", str(cause))
        where = f"{path}:{line[1] if line else text.count(chr(10)) + 1}"
        hint = '. Text needs "quotes", and true and false are in lower case' * str(cause).startswith("Invalid value")
        raise DataError(f"{where}: not valid TOML: {cause}{hint}") from None
    except RecursionError:
        raise DataError(f"{path}: nested too deeply") from None


def is_taken(path: Path) -> bool:
    """Whether writing to `path` would replace something."""
    return os.path.exists(path) and not atomic.is_stream(path)


def refuse_to_overwrite(path: Path, remedy: str = "choose another name, or add --force") -> None:
    if is_taken(path):
        raise KhgameError(f"{path} already exists: {remedy}")


def write_text(path: Path, text: str, first: Callable[[], object] | None = None) -> None:
    """Write what may hold a secret: a new file is for its owner alone.

    The file is always the old one or the new one, whole. `first` may look at the old one, and refuse.
    """
    _write(path, text, atomic.PRIVATE, first)


def export_text(path: Path, text: str) -> None:
    """As `write_text`, for what is meant to be shared: a new file follows the umask."""
    _write(path, text, atomic.PUBLIC, None)


def _write(path: Path, text: str, mode: int, first: Callable[[], object] | None) -> None:
    try:
        with suppress(FileExistsError):  # Writing in it will say that it is no folder.
            path.parent.mkdir(parents=True, exist_ok=True)
        atomic.replace(path, text.encode(), first, mode)
    except (OSError, ValueError) as cause:
        raise Unwritable(path, str(getattr(cause, "strerror", cause))) from None
