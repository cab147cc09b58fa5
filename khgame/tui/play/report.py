"""A game written up as Markdown, with a map for each chapter. It tells only what a spectator saw."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from urllib.parse import quote

from khgame.engine.errors import KhgameError
from khgame.engine.files import MEGABYTE, export_text, is_taken, read_text
from khgame.engine.log import Line
from khgame.engine.record.replay import Replay
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.svg import svg
from khgame.tui.kit.text import printable
from khgame.tui.kit.theme import Theme
from khgame.tui.play.presenter import presenter_for

#: What khgame writes, and has always written. A report with a paragraph of somebody's own no longer matches.
_REPORT = re.compile(
    r"# .+\n\n.+\n\n\*\*.+\*\*\n(?:(?:#+ .*|- .*|  - .*|!\[The map afterwards\]\(.*\))?\n)*"
    r"---\n\n.+\n*"
)
_MAP = re.compile(r'<svg xmlns="[^"]*" width="\d+" height="\d+">\n.*DejaVu Sans Mono, Menlo.*', re.DOTALL)


def write_report(replay: Replay, path: Path, *, force: bool = False) -> Path:
    """Write the report to `path`, and its maps to a folder beside it. Only `force` replaces any but an earlier one."""
    text, maps = _report(replay, path)
    if not force and (taken := _in_the_way(path, len(maps))):
        raise KhgameError(f"{taken} already exists, and khgame did not write it: choose another name, or add --force")
    for number, picture in enumerate(maps, 1):
        export_text(_maps_folder(path) / f"{number}.svg", picture)
    export_text(path, text)
    return path


def write_report_beside(replay: Replay, save: Path) -> Path:
    """For a screen: the report takes the save's name, with a number after it if somebody's file has that."""
    paths = (save.with_name(f"{save.stem}{f'-{number}' * (number > 1)}.md") for number in count(1))
    presenter, last = presenter_for(replay.rules.id, replay.content, Theme()), replay.view(replay.last)
    presenter.follow(last)
    maps = len(_chapter_starts(last.lines())) * len(presenter.boards)
    # A pipe with no reader would stop the screen.
    usable = (path for path in paths if os.path.isfile(path) or not os.path.exists(path))
    return write_report(replay, next(path for path in usable if not _in_the_way(path, maps)))


def _maps_folder(path: Path) -> Path:
    return path.with_name(f"{path.stem}-maps")


def _in_the_way(path: Path, maps: int) -> Path | None:
    """The first file that a report would replace, and that is no part of an earlier one."""
    folder = _maps_folder(path)
    if os.path.lexists(folder) and not os.path.isdir(folder):
        return folder
    wanted = {path: _REPORT} | {folder / f"{number}.svg": _MAP for number in range(1, maps + 1)}
    return next((file for file, shape in wanted.items() if is_taken(file) and not _matches(file, shape)), None)


def _matches(path: Path, shape: re.Pattern[str]) -> bool:
    try:
        return bool(shape.fullmatch(read_text(path, 64 * MEGABYTE, KhgameError)))
    except KhgameError:
        return False


def _chapter_starts(lines: Sequence[Line]) -> list[int]:
    return [index for index, line in enumerate(lines) if line.heading == 1] or [0]


def _report(replay: Replay, path: Path) -> tuple[str, list[str]]:
    """The Markdown, and each map as SVG."""
    theme = Theme()
    presenter = presenter_for(replay.rules.id, replay.content, theme)
    synopsis = replay.rules.synopsis(replay.content)
    folder, maps = _maps_folder(path), []
    lines = replay.view(replay.last).lines()
    seats = (f"{seat.title()}: {replay.players.get(seat, 'human')}" for seat in replay.seats)
    parts = [
        f"# {_escaped(f'{replay.rules.title}. {synopsis.id}: {synopsis.title}')}",
        _escaped(f"{synopsis.period}. {', '.join(seats)}."),
        f"**{_escaped(replay.result.reason if replay.result else 'The game is not over.')}**",
    ]
    # A chapter's text runs from its heading to the next one, and its map is the first position after it.
    starts = _chapter_starts(lines)
    ends = [*starts[1:], len(lines)]
    positions = [(replay.view(index), index) for index in (*replay.chapters, replay.last)]
    parts += _paragraphs(lines[: starts[0]])
    for start, end in zip(starts, ends, strict=True):
        view = next(view for view, index in positions if view.logged > end or index == replay.last)
        parts += _paragraphs(lines[start:end])
        presenter.follow(view)
        for picture in (board.picture(True) for board in presenter.boards):
            maps.append(svg(picture.rows(view.position, Marks(), picture.size.region), picture.size.width, theme))
            parts.append(f"![The map afterwards]({quote(os.fsencode(folder.name))}/{len(maps)}.svg)")
    parts += ["---", _escaped(replay.rules.info.credit)]
    return "\n\n".join(parts) + "\n", maps


def _paragraphs(lines: Sequence[Line]) -> Iterator[str]:
    points: list[str] = []
    for line in lines:
        if line.heading:
            if points:
                yield "\n".join(points)
            points = []
            yield f"{'#' * (line.heading + 1)} {_escaped(line.text)}"
        else:
            who = f"**{line.seat.title()}:** " if line.seat and line.seat.title() not in line.text else ""
            points += [
                f"- {who}{_escaped(line.text)}",
                *(f"  - {_escaped(detail)}" for detail in line.details),
            ]
    if points:
        yield "\n".join(points)


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#|&~]|^[-+])", r"\\\1", printable(text))
