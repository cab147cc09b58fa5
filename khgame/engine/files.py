"""Read users' paths and text files, write files so that a crash loses nothing, and find khgame's folders."""

import os
import re
import stat
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any

from platformdirs import user_config_path, user_data_path

from khgame.engine.errors import DataError, KhgameError, SaveError, Unwritable
from khgame.engine.loading.toml_text import parse_toml
from khgame.engine.saving import atomic

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

MEGABYTE = 1024 * 1024
LARGEST_DATA_FILE = 1 * MEGABYTE
#: Latin-1 is for a file with one of the five bytes that Windows-1252 leaves undefined.
_NOT_UNICODE = {"cp1252": "Windows-1252", "latin_1": "Latin-1"}
#: With ASCII in the list, the library stops at UTF-8 if that reads well.
ENCODINGS = ("ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", *_NOT_UNICODE)
#: For text such as a password, which is too short and odd to be recognised: UTF-16 must have its byte-order mark.
UNMISTAKABLE_ENCODINGS = ("utf_8", "utf_16")

_PACKAGE = Path(__file__).resolve().parent.parent
_INSTALLED = (_PACKAGE / "data").is_dir()
#: A wheel carries data/ inside the package; a checkout has it alongside.
DATA = _PACKAGE / "data" if _INSTALLED else _PACKAGE.parent / "data"


def is_shipped(path: Path | str) -> bool:
    """Whether this is one of the data files that come with khgame."""
    return str(path).startswith(f"{DATA}{os.sep}")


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


def config_path() -> Path:
    return path_from_environment("KHGAME_CONFIG", DataError) or user_config_path("khgame") / "config.toml"


def scenarios_folder() -> Path:
    """Where the menu looks for a user's own scenarios, besides the working folder."""
    return saves_folder() / "scenarios"


def read_text(path: Path, largest: int, error: type[KhgameError], encodings: Sequence[str] = ENCODINGS) -> str:
    """A file's text, with or without a byte-order mark or Windows line ends."""
    return decode(read_bytes(path, largest, error), path, error, encodings)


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


def _best_reading(raw: bytes, encodings: Sequence[str]) -> "CharsetMatch | None":
    from charset_normalizer import from_bytes

    # A map or a row of signs is no mess here, so no reading is dropped as one. Only the start is sampled: enough to
    # get past a banner of signs, and no more, since a save may have anything further on.
    readings = from_bytes(
        raw, steps=1, chunk_size=2048, threshold=inf, cp_isolation=list(encodings), preemptive_behaviour=False
    )
    # Any bytes can be read in a code page, and the library takes rare letters for a worse mess than that makes.
    is_utf_8 = any(each.encoding == "utf_8" for each in readings)
    return next((each for each in readings if not (is_utf_8 and each.encoding in _NOT_UNICODE)), None)


def decode(raw: bytes, path: Path, error: type[KhgameError], encodings: Sequence[str] = ENCODINGS) -> str:
    if (reading := _best_reading(raw, encodings)) is None:
        raise error(f"{path}: not UTF-8 text: save the file as plain text, in UTF-8")
    text = str(reading).lstrip("\ufeff")
    if not text.strip():
        raise error(f"{path}: the file is empty")
    return text.rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def encoding_warning(path: Path, largest: int) -> str | None:
    """What to tell the author of a file that is not in Unicode, whose letters may have been misread."""
    reading = _best_reading(read_bytes(path, largest, KhgameError), ENCODINGS)
    if reading is None or reading.encoding not in _NOT_UNICODE:
        return None
    line = re.split("[^\0-\x7f]", str(reading), maxsplit=1)[0].count("\n") + 1
    return f"{path}:{line}: the file is not Unicode, and was read as {_NOT_UNICODE[reading.encoding]}: save it as UTF-8"


def read_typed(path: Path) -> str:
    """The text of a TOML file that somebody typed."""
    if is_shipped(path):  # known to be UTF-8, so starting a game need not wait for the library
        return read_bytes(path, LARGEST_DATA_FILE, DataError).decode("utf-8-sig", "replace").replace("\r\n", "\n")
    text = read_text(path, LARGEST_DATA_FILE, DataError)
    # An example may have been pasted with its Markdown fence. The fence goes, but its line is still counted.
    return re.sub(r"(?m)^```\w*[ \t]*$", "", text) if text.lstrip().startswith("```") else text


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_typed(path), path)


def is_taken(path: Path) -> bool:
    """Whether writing to `path` would replace something."""
    return os.path.exists(path) and not atomic.is_stream(path)


def refuse_to_overwrite(path: Path, remedy: str = "choose another name, or add --force") -> None:
    if os.path.isdir(path):
        raise KhgameError(f"{path} is a folder: name a file")
    if is_taken(path):
        raise KhgameError(f"{path} already exists: {remedy}")


def check_writable(path: Path) -> None:
    """Raise now if it is plain that a later write would fail."""
    try:
        with suppress(FileNotFoundError):
            if stat.S_ISDIR(path.stat().st_mode):
                raise Unwritable(path, "it is a folder")
    except OSError as cause:
        raise Unwritable(path, str(cause.strerror)) from None
    folder = os.path.dirname(os.path.realpath(path))
    if not (atomic.is_stream(path) or os.access(folder, os.W_OK)):
        raise Unwritable(path, "its folder is read-only" if os.path.isdir(folder) else "its folder does not exist")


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
