"""A batch as CSV, a row a game."""

import csv
import io
from collections.abc import Mapping

from khgame.lab.results import BatchResults, GameRow

_NO_WINNER = ("draw", "defeat", "error")


def _text(value: str) -> str:
    """A spreadsheet would run a cell that starts like a formula, and these words come from users' files."""
    value = " ".join(value.split())
    return f"'{value}" if value.startswith(("=", "+", "-", "@")) else value


def _result(row: GameRow) -> str:
    """The winners, or why there are none. A seat that is named like one of those words is marked as a seat."""
    if row.result is None:
        return "error"
    winners = (f"seat:{seat}" if seat in _NO_WINNER else seat for seat in row.result.winners)
    return " ".join(winners) or ("defeat" if row.result.defeat else "draw")


def games_csv(by_source: Mapping[str, BatchResults]) -> str:
    """`by_source` is keyed by what was played. The byte-order mark tells a spreadsheet that this is UTF-8."""
    seats = list(next(iter(by_source.values())).spec.players)
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    ranked = seats if len(seats) > 2 else []
    columns = ["scenario", "seed", "result", "ending", *(f"{seat}_vp" for seat in seats), "decisions", "error"]
    writer.writerow(map(_text, [*columns, *(f"{seat}_place" for seat in ranked)]))
    for source, batch in by_source.items():
        for row in batch.rows:
            scores = (f"{row.scores[seat]:g}" if seat in row.scores else "" for seat in seats)
            places = (row.result.ranks[seat] if row.result else "" for seat in ranked)
            about = _text(source), row.seed, _text(_result(row)), _text(row.ending)
            writer.writerow([*about, *scores, row.decisions, _text(row.error or ""), *places])
    return "\ufeff" + out.getvalue()
