"""A game written up as Markdown, with a map for each chapter. It tells only what a spectator saw."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from khgame.engine.files import export_text
from khgame.engine.log import Line
from khgame.engine.record.replay import Replay
from khgame.tui.games import GAMES, presenter_for
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.svg import svg
from khgame.tui.kit.text import printable
from khgame.tui.kit.theme import Theme


def write_report(replay: Replay, path: Path) -> Path:
    """Write the report to `path`, and its pictures to a folder beside it."""
    theme = Theme()
    presenter = presenter_for(replay.rules.id, replay.content, theme)
    picture = presenter.picture(True)
    synopsis = replay.rules.synopsis(replay.content)
    folder = path.with_name(f"{path.stem}-maps")
    lines = replay.view(replay.last).lines()
    seats = (f"{seat.title()}: {replay.players.get(seat, 'human')}" for seat in replay.seats)
    parts = [
        f"# {_escaped(f'{replay.rules.title}. {synopsis.id}: {synopsis.title}')}",
        _escaped(f"{synopsis.period}. {', '.join(seats)}."),
        f"**{_escaped(replay.result.reason if replay.result else 'The game is not over.')}**",
    ]
    # A chapter's text runs from its heading to the next one, and its map is the first position after it.
    starts = [index for index, line in enumerate(lines) if line.heading == 1] or [0]
    ends = [*starts[1:], len(lines)]
    positions = [(replay.view(index), index) for index in (*replay.chapters, replay.last)]
    parts += _told(lines[: starts[0]])
    for number, (start, end) in enumerate(zip(starts, ends, strict=True), 1):
        view = next(view for view, index in positions if view.logged > end or index == replay.last)
        rows = picture.rows(view.position, Marks(), picture.size.region)
        export_text(folder / f"{number}.svg", svg(rows, picture.size.width, theme))
        parts += [*_told(lines[start:end]), f"![The map afterwards]({quote(folder.name)}/{number}.svg)"]
    parts += ["---", _escaped(GAMES[replay.rules.id].credit)]
    export_text(path, "\n\n".join(parts) + "\n")
    return path


def _told(lines: Sequence[Line]) -> Iterator[str]:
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
