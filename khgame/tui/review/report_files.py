"""Writing a report's files, over those of an earlier report and nobody else's."""

import os
import re
from collections.abc import Mapping
from hashlib import sha256
from itertools import count
from pathlib import Path
from urllib.parse import quote

from khgame.engine.errors import KhgameError
from khgame.engine.files import MEGABYTE, export_text, is_taken, read_text
from khgame.engine.record.replay import Replay
from khgame.review.findings import Review
from khgame.tui.review import formats
from khgame.tui.review.story import Story, tell

#: Each file ends with a comment that holds its checksum. Before there was one, they had these shapes.
_REPORT = re.compile(
    r"# .+\n\n.+\n\n\*\*.+\*\*\n(?:(?:#+ .*|- .*|  - .*|!\[The map afterwards\]\(.*\))?\n)*"
    r"---\n\n.+\n*"
)
_MAP = re.compile(r'<svg xmlns="[^"]*" width="\d+" height="\d+">\n.*DejaVu Sans Mono, Menlo.*', re.DOTALL)


def _signed(text: str) -> str:
    return f"{text}<!-- khgame {sha256(text.encode()).hexdigest()[:16]} -->\n"


def _is_ours(path: Path) -> bool:
    """A report with a paragraph of somebody's own is theirs."""
    try:
        text = read_text(path, 64 * MEGABYTE, KhgameError)
    except KhgameError:
        return False
    shape = _MAP if path.suffix == ".svg" else _REPORT
    return text == _signed(text.rpartition("<!-- khgame ")[0]) or bool(shape.fullmatch(text))


def _files(story: Story, path: Path) -> dict[Path, str]:
    """A Markdown report has its pictures in a folder beside it."""
    if path.suffix != ".md":
        return {path: formats.html(story)}
    folder = path.with_name(f"{path.stem}-maps")
    text, pictures = formats.markdown(story, quote(os.fsencode(folder.name)))
    return {**{folder / name: each for name, each in pictures.items()}, path: text + "\n"}


def _in_the_way(files: Mapping[Path, str]) -> Path | None:
    """The first file that would be replaced, and that is no part of an earlier report."""
    folders = (each.parent for each in files if each.suffix == ".svg")
    blocked = (each for each in folders if os.path.lexists(each) and not os.path.isdir(each))
    return next(blocked, None) or next(
        (each for each in reversed([*files]) if is_taken(each) and not _is_ours(each)), None
    )


def _write(files: Mapping[Path, str]) -> None:
    for path, text in files.items():
        export_text(path, _signed(text))


def write_report(replay: Replay, path: Path, review: Review, *, force: bool = False) -> Path:
    """As Markdown if the name ends in .md, and else as HTML. Only `force` replaces any file but an earlier report's."""
    files = _files(tell(replay, review), path)
    if not force and (taken := _in_the_way(files)):
        raise KhgameError(f"{taken} already exists, and khgame did not write it: choose another name, or add --force")
    _write(files)
    return path


def write_report_beside(replay: Replay, save: Path, review: Review) -> list[Path]:
    """For a screen: both kinds take the save's name, with a number after it if somebody's file has that."""
    story = tell(replay, review)
    for number in count(1):
        paths = [save.with_name(f"{save.stem}{f'-{number}' * (number > 1)}{kind}") for kind in (".md", ".html")]
        # A pipe with no reader would stop the screen.
        if all(os.path.isfile(path) or not os.path.exists(path) for path in paths):
            files = _files(story, paths[0]) | _files(story, paths[1])
            if not _in_the_way(files):
                break
    _write(files)
    return paths
